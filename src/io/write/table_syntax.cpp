// The formats with a row for each edge and a column for each attribute.

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/text.hpp"
#include "graph/places.hpp"
#include "io/attributes/attribute_names.hpp"
#include "io/table/edge_list_header.hpp"
#include "io/table/fields.hpp"
#include "io/write/graph_syntax.hpp"
#include "io/write/link_values.hpp"

namespace topoforge {
namespace {

std::string between_blanks(std::string_view text) {
  return label_field(text);
}

std::string csv_cell(std::string_view text) {
  // Unquoted, an edge from `source` would repeat the header.
  return text == "source" ? in_quotes(text) : label_field(guarded_from_spreadsheets(text), ',');
}

/// Adds the line that names these columns to `head`.
std::vector<ValueSyntax> edge_list_columns(std::span<const Attribute> attributes, std::string line,
                                           std::string& head) {
  std::vector<ValueSyntax> values;
  for (const Attribute& attribute : attributes) {
    const bool is_text =
        attribute.type == AttributeType::text || attribute.name.ends_with(text_mark);
    line += " " + label_field(written_name(attribute.name, false).append(is_text ? text_mark : ""));
    values.push_back({&attribute, {between_blanks}, " ", "", is_text ? " \"\"" : " nan"});
  }
  if (!values.empty()) head += line + "\n";
  return values;
}

/// Whether a reader would take the column for Gephi's, which gives the direction.
bool is_like_direction(const Attribute& attribute, bool directed) {
  if (lower_case(attribute.name) != "type") return false;
  for (Count row = 0; row < attribute.texts.size() && !directed; ++row)
    directed = is_direction(attribute.texts[row]);
  return directed;
}

/// ns-3 takes any line for a link, so its formats have no comments.
void note_ns3_losses(const EdgeList& graph, const WriteOptions& options, GraphSyntax& syntax) {
  syntax.holds_blocks = false;
  if (!options.is_numbered() && syntax.names.size() < graph.node_count) {
    syntax.losses.push_back(fmt::format(
        "{} has no place for these labels, so the nodes are numbered from 0", options.format));
  }
  if (graph.directed) {
    syntax.losses.push_back(
        fmt::format("{} has no direction, so each arc is a link of its own", options.format));
  }
}

/// Longitude and latitude, or x and y, with none missing. Empty if there are no places.
Attributes inet_coordinates(const EdgeList& graph, const WriteOptions& options) {
  std::optional<Places> places = given_places(options.node_attributes);
  if (!places) return {};
  place_the_rest(*places, graph.edges);
  Attributes columns = attributes_of(*places);
  if (places->surface == Surface::plane) return columns;
  for (Attribute& column : columns) {
    for (double& degrees : column.numbers) degrees = std::round(degrees * 1e6) / 1e6;
  }
  std::swap(columns[0], columns[1]);
  return columns;
}

}  // namespace

GraphSyntax edge_list_syntax(const EdgeList& graph, const WriteOptions& options) {
  GraphSyntax syntax{.head = format_header({graph.directed, graph.node_count, graph.edges.size(),
                                            options.is_numbered()}) +
                             origin_comment(options, "#")};
  syntax.holds_blocks = false;
  syntax.spell_names(options.labels, between_blanks);
  syntax.edge_values = edge_list_columns(
      options.edge_attributes, std::string(edge_columns_mark) + "source target", syntax.head);
  syntax.node_values = edge_list_columns(options.node_attributes,
                                         std::string(node_columns_mark) + "node", syntax.head);
  if (!syntax.node_values.empty()) {
    syntax.add_node = [](const GraphSyntax& own, NodeId node, std::string& text) {
      own.append_name(text.append(node_mark), node);
      append_values(text, own.node_values, node);
      text += '\n';
    };
  } else if (options.labels != nullptr) {
    for (const NodeId node : isolated_nodes(graph)) {
      syntax.head.append(isolated_node_mark).append(syntax.names[node]).append("\n");
    }
  }
  return syntax;
}

/// It has no comments, which data frames and Gephi would stumble on. `type` is Gephi's column.
GraphSyntax csv_syntax(const EdgeList& graph, const WriteOptions& options) {
  using Subject = ValueSyntax::Subject;
  GraphSyntax syntax{
      .head = options.blocks.empty() ? "source,target" : "source,target,source_block,target_block",
      .edge = {"", ",", graph.directed ? ",Directed\n" : "\n"},
      .edge_blocks = options.blocks};
  syntax.spell_names(options.labels, csv_cell);
  const auto add_column = [&](const Attribute& attribute, const std::string& heading,
                              Subject subject) {
    syntax.head += "," + csv_cell(heading);
    syntax.edge_values.push_back({&attribute, {csv_cell}, ",", "", ",", subject});
  };
  for (const Attribute& attribute : options.edge_attributes) {
    const bool is_taken = attribute.name == "source" || attribute.name == "target" ||
                          is_like_direction(attribute, graph.directed);
    add_column(attribute, written_name(attribute.name, is_taken), Subject::item);
  }
  for (const Attribute& attribute : options.node_attributes) {
    const std::string name = written_name(attribute.name, attribute.name == "block");
    add_column(attribute, std::string(end_prefixes[0]) + name, Subject::source);
    add_column(attribute, std::string(end_prefixes[1]) + name, Subject::target);
  }
  syntax.head += graph.directed ? ",type\n" : "\n";
  note_isolated_nodes(graph, "CSV", syntax);
  return syntax;
}

/// Each node needs two coordinates, and each link one number: its latency in ms, or else its
/// weight.
GraphSyntax inet_syntax(const EdgeList& graph, const WriteOptions& options) {
  GraphSyntax syntax{.head = fmt::format("{} {}\n", graph.node_count, graph.edges.size())};
  const auto derive = [&](Attribute column) {
    return ValueSyntax{&syntax.derived.emplace_back(std::move(column)), {between_blanks}, " "};
  };
  for (Attribute& column : inet_coordinates(graph, options))
    syntax.node_values.push_back(derive(std::move(column)));
  const Attribute* weight = find_attribute(options.edge_attributes, "weight");
  if (auto latency = latency_column(graph, options, syntax.losses); count_missing(latency) == 0) {
    syntax.edge_values = {derive(std::move(latency))};
  } else if (weight != nullptr && weight->is_understood() && count_missing(*weight) == 0) {
    syntax.edge_values = {{weight, {between_blanks}, " "}};
  } else {
    syntax.edge.after = " 1\n";
    syntax.losses.emplace_back(
        "not all links have a latency, so all get the weight 1; --latency MS fills the gaps");
  }
  syntax.add_node = [](const GraphSyntax& own, NodeId node, std::string& text) {
    own.append_name(text, node);
    append_values(text, own.node_values, node);
    text += own.node_values.empty() ? " 0 0\n" : "\n";
  };
  note_ns3_losses(graph, options, syntax);
  return syntax;
}

GraphSyntax orbis_syntax(const EdgeList& graph, const WriteOptions& options) {
  const auto is_plain = [](unsigned char byte) {
    return std::isalnum(byte) != 0 || byte == '.' || byte == ':' || byte == '-' || byte == '_';
  };
  bool are_plain = options.labels != nullptr;
  for (NodeId node = 0; are_plain && node < graph.node_count; ++node) {
    are_plain = std::ranges::all_of((*options.labels)[node], is_plain);
  }
  GraphSyntax syntax;
  if (are_plain) syntax.names = *options.labels;
  note_isolated_nodes(graph, options.format, syntax);
  note_ns3_losses(graph, options, syntax);
  return syntax;
}

}  // namespace topoforge
