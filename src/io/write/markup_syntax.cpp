// The formats that list nodes and edges as items with keys and values.

#include <fmt/compile.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "base/text.hpp"
#include "io/attributes/attribute_names.hpp"
#include "io/attributes/known_attributes.hpp"
#include "io/stream/markup.hpp"
#include "io/write/graph_syntax.hpp"

namespace topoforge {
namespace {

using Keys = std::initializer_list<std::string_view>;

/// `describe(attribute, key)` for each attribute, where the key avoids those that the format takes.
template <class Describe>
std::vector<ValueSyntax> keyed(std::span<const Attribute> attributes, Keys taken,
                               const Describe& describe) {
  std::vector<ValueSyntax> values;
  for (const Attribute& attribute : attributes) {
    const bool is_taken = std::ranges::count(taken, attribute.name) > 0;
    values.push_back(describe(attribute, written_name(attribute.name, is_taken)));
  }
  return values;
}

/// The word that tells our reader what the ids are, and so not to name the nodes by an attribute.
std::string_view id_mark(const WriteOptions& options) {
  const auto could_name = [](const Attribute& attribute) {
    return std::ranges::count(naming_keys, lower_case(attribute.name)) > 0;
  };
  if (options.is_numbered()) return "numbered";
  return std::ranges::any_of(options.node_attributes, could_name) ? "named" : "";
}

std::string_view graphml_type(const Attribute& attribute) {
  constexpr Names<AttributeType, 6> types{{{"double", AttributeType::quantity},
                                           {"string", AttributeType::relationship},
                                           {"long", AttributeType::integer},
                                           {"double", AttributeType::real},
                                           {"boolean", AttributeType::boolean},
                                           {"string", AttributeType::text}}};
  return name_of(types, attribute.type);
}

std::string gml_string(std::string_view text) {
  return '"' + escaped_ascii(text) + '"';
}

/// A GML key is an ASCII letter followed by letters, digits and underscores.
std::string gml_key(std::string key, std::set<std::string>& used, GraphSyntax& syntax) {
  const std::string wanted = key;
  std::ranges::replace_if(
      key, [](unsigned char byte) { return std::isalnum(byte) == 0; }, '_');
  const bool gains_meaning =
      key != wanted && (meaning_of_key(key, Owner::node, false).attribute != nullptr ||
                        meaning_of_key(key, Owner::edge, false).attribute != nullptr);
  if (gains_meaning || std::isalpha(static_cast<unsigned char>(key[0])) == 0) key.insert(0, "a");
  while (!used.insert(key).second) key += '2';
  if (key != wanted)
    syntax.losses.push_back(
        fmt::format("GML cannot spell the key {}, so it is {}", excerpt(wanted), key));
  return key;
}

/// Graphviz gives a meaning to backslashes and to character references.
std::string dot_string(std::string_view label) {
  std::string text = "\"";
  for (const char byte : as_text(label)) {
    if (byte == '"' || byte == '\\') text += '\\';
    text += byte;
    if (byte == '&') text += "amp;";
  }
  return text + '"';
}

}  // namespace

GraphSyntax graphml_syntax(const EdgeList& graph, const WriteOptions& options) {
  std::string keys =
      options.blocks.empty()
          ? ""
          : "<key id=\"block\" for=\"node\" attr.name=\"block\" attr.type=\"int\"/>\n";
  std::size_t count = 0;
  const auto data_for = [&](std::string_view owner) {
    return [&, owner](const Attribute& attribute, const std::string& name) {
      keys += fmt::format("<key id=\"d{}\" for=\"{}\" attr.name=\"{}\" attr.type=\"{}\"/>\n", count,
                          owner, escaped(name), graphml_type(attribute));
      return ValueSyntax{
          &attribute, {escaped}, fmt::format("<data key=\"d{}\">", count++), "</data>"};
    };
  };
  GraphSyntax syntax{
      .edge = {"<edge source=\"", "\" target=\"", "\"/>\n"},
      .tail = "</graph>\n</graphml>\n",
      // igraph keeps a node's id as the attribute of that name.
      .node_values = keyed(options.node_attributes, {"id", "block"}, data_for("node")),
      .edge_values = keyed(options.edge_attributes, {}, data_for("edge"))};
  if (!syntax.edge_values.empty()) {
    syntax.edge.before_values = "\">";
    syntax.edge.after = "</edge>\n";
  }
  const std::string_view mark = id_mark(options);
  syntax.head = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}<graphml "
      "xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n"
      "{}<graph{} edgedefault=\"{}directed\">\n",
      origin_comment(options, "<!--", " -->"), keys,
      mark.empty() ? "" : fmt::format(" id=\"{}\"", mark), graph.directed ? "" : "un");
  syntax.spell_names(options.labels, escaped);
  syntax.add_node = [blocks = options.blocks](const GraphSyntax& own, NodeId node,
                                              std::string& text) {
    own.append_name(text.append("<node id=\""), node);
    if (blocks.empty() && own.node_values.empty()) return void(text += "\"/>\n");
    text += "\">";
    if (!blocks.empty())
      text += fmt::format(FMT_COMPILE("<data key=\"block\">{}</data>"), blocks[node]);
    append_values(text, own.node_values, node);
    text += "</node>\n";
  };
  return syntax;
}

/// Every key has its own line, which some readers rely on.
GraphSyntax gml_syntax(const EdgeList& graph, const WriteOptions& options) {
  GraphSyntax syntax{
      .head = fmt::format("graph [\n{}  directed {:d}\n{}{}",
                          options.origin.empty() ? "" : "  comment \"" + options.origin + "\"\n",
                          graph.directed, options.is_multigraph ? "  multigraph 1\n" : "",
                          options.is_numbered() ? "  numbered 1\n" : ""),
      .edge = {"  edge [\n    source ", "\n    target ", "\n  ]\n"},
      .tail = "]\n"};
  std::set<std::string> used;
  const auto pair = [&](const Attribute& attribute, const std::string& name) {
    return ValueSyntax{
        &attribute, {gml_string, true}, "\n    " + gml_key(name, used, syntax) + " "};
  };
  syntax.node_values = keyed(options.node_attributes, {"id", "label", "block"}, pair);
  used.clear();
  syntax.edge_values = keyed(options.edge_attributes, {"source", "target"}, pair);
  syntax.add_node = [labels = options.labels, blocks = options.blocks](
                        const GraphSyntax& own, NodeId node, std::string& text) {
    text += fmt::format(FMT_COMPILE("  node [\n    id {}\n    label \"{}\""), node,
                        labels != nullptr ? escaped_ascii((*labels)[node]) : std::to_string(node));
    if (!blocks.empty()) text += fmt::format(FMT_COMPILE("\n    block {}"), blocks[node]);
    append_values(text, own.node_values, node);
    text += "\n  ]\n";
  };
  return syntax;
}

GraphSyntax node_link_syntax(const EdgeList& graph, const WriteOptions& options) {
  std::vector<std::string> marks;
  if (!options.origin.empty()) marks.push_back("\"origin\": " + json_string(options.origin));
  if (const auto mark = id_mark(options); !mark.empty())
    marks.push_back(json_string(mark) + ": true");
  const auto member = [](const Attribute& attribute, const std::string& name) {
    return ValueSyntax{&attribute, {json_string}, ", " + json_string(name) + ": "};
  };
  GraphSyntax syntax{.head = fmt::format(
                         "{{\"directed\": {}, \"multigraph\": {}, \"graph\": {{{}}},\n\"nodes\": [",
                         graph.directed, options.is_multigraph, fmt::join(marks, ", ")),
                     .middle = "\n],\n\"links\": [",
                     .edge = {",\n{\"source\": ", ", \"target\": ", "}"},
                     .tail = "\n]}\n",
                     .has_commas = true,
                     .node_values = keyed(options.node_attributes, {"id", "block"}, member),
                     .edge_values = keyed(options.edge_attributes, {"source", "target"}, member)};
  // A sample's numbers stay numbers on their way through a pipe.
  const auto number_or_string = [](std::string_view label) {
    const auto number = parse_unsigned(label);
    return number && std::to_string(*number) == label ? std::string(label) : json_string(label);
  };
  syntax.spell_names(options.labels, options.labels_are_numbers ? +number_or_string : json_string);
  syntax.add_node = [blocks = options.blocks](const GraphSyntax& own, NodeId node,
                                              std::string& text) {
    own.append_name(text.append(",\n{\"id\": "), node);
    if (!blocks.empty()) text += fmt::format(FMT_COMPILE(", \"block\": {}"), blocks[node]);
    append_values(text, own.node_values, node);
    text += '}';
  };
  return syntax;
}

GraphSyntax dot_syntax(const EdgeList& graph, const WriteOptions& options) {
  constexpr BlockId colours = 12;
  // Graphviz would act on these, by loading a file or making a link.
  const Keys active{"label",     "block",    "image",    "shapefile", "href",
                    "URL",       "edgehref", "edgeURL",  "headhref",  "headURL",
                    "labelhref", "labelURL", "tailhref", "tailURL"};
  const auto setting = [](const Attribute& attribute, const std::string& name) {
    // An exponent is no part of a bare number in DOT.
    const std::string quote =
        attribute.type == AttributeType::text || attribute.type == AttributeType::relationship
            ? ""
            : "\"";
    return ValueSyntax{
        &attribute, {dot_string}, " [" + dot_string(name) + "=" + quote, quote + "]"};
  };
  GraphSyntax syntax{
      .head = origin_comment(options, "//") + (graph.directed ? "digraph {\n" : "graph {\n") +
              (options.blocks.empty() ? "" : "  node [style=filled, colorscheme=set312];\n"),
      .edge = {"  ", graph.directed ? " -> " : " -- ", ";\n"},
      .tail = "}\n",
      .node_values = keyed(options.node_attributes, active, setting),
      .edge_values = keyed(options.edge_attributes, active, setting)};
  syntax.add_node = [labels = options.labels, blocks = options.blocks](
                        const GraphSyntax& own, NodeId node, std::string& text) {
    own.append_name(text.append("  "), node);
    if (labels != nullptr) text.append(" [label=").append(dot_string((*labels)[node])).append("]");
    if (!blocks.empty()) {
      text += fmt::format(FMT_COMPILE(" [block={}, fillcolor={}]"), blocks[node],
                          blocks[node] % colours + 1);
    }
    append_values(text, own.node_values, node);
    text += ";\n";
  };
  return syntax;
}

}  // namespace topoforge
