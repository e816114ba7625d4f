// The formats with a row for each edge and a column for each attribute.

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/text.hpp"
#include "io/attributes/attribute_names.hpp"
#include "io/table/edge_list_header.hpp"
#include "io/table/fields.hpp"
#include "io/write/graph_syntax.hpp"

namespace topoforge {
namespace {

std::vector<NodeId> isolated_nodes(const EdgeList& graph) {
  std::vector<char> has_edge(graph.node_count);
  for (const Edge edge : graph.edges) has_edge[edge.source] = has_edge[edge.target] = 1;
  std::vector<NodeId> nodes;
  for (NodeId node = 0; node < graph.node_count; ++node) {
    if (has_edge[node] == 0) nodes.push_back(node);
  }
  return nodes;
}

void note_isolated_nodes(const EdgeList& graph, std::string_view format, GraphSyntax& syntax) {
  if (const std::size_t count = isolated_nodes(graph).size(); count > 0) {
    syntax.losses.push_back(
        fmt::format("{} has no place for the {} without an edge", format, counted(count, "node")));
  }
}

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

/// Each node needs two coordinates and each link a weight, so it holds them only if none is
/// missing.
GraphSyntax inet_syntax(const EdgeList& graph, const WriteOptions& options) {
  const auto column = [](std::span<const Attribute> attributes, std::string_view name) {
    const Attribute* attribute = find_attribute(attributes, name);
    const auto is_missing = [](double value) { return std::isnan(value); };
    const bool is_whole = attribute != nullptr && attribute->is_understood() &&
                          std::ranges::none_of(attribute->numbers, is_missing);
    return ValueSyntax{is_whole ? attribute : nullptr, {between_blanks}, " "};
  };
  GraphSyntax syntax{
      .head = fmt::format("{} {}\n", graph.node_count, graph.edges.size()),
      .node_values = {column(options.node_attributes, "x"), column(options.node_attributes, "y")},
      .edge_values = {column(options.edge_attributes, "weight")}};
  for (auto* values : {&syntax.node_values, &syntax.edge_values}) {
    if (std::ranges::count(*values, nullptr, &ValueSyntax::attribute) > 0) values->clear();
  }
  syntax.add_node = [](const GraphSyntax& own, NodeId node, std::string& text) {
    own.append_name(text, node);
    append_values(text, own.node_values, node);
    text += own.node_values.empty() ? " 0 0\n" : "\n";
  };
  if (syntax.edge_values.empty()) syntax.edge.after = " 1\n";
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
