#include "io/graph_syntax.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <cctype>

#include "base/text.hpp"
#include "io/stream/markup.hpp"
#include "io/table/edge_list_header.hpp"
#include "io/table/fields.hpp"

namespace topoforge {
namespace {

template <class Spell>
Labels spelt(const Labels* labels, const Spell& spell) {
  Labels names;
  for (NodeId node = 0; labels != nullptr && node < labels->size(); ++node) {
    names.add(spell((*labels)[node]));
  }
  return names;
}

std::string name_or_number(const Labels& names, NodeId node) {
  return names.size() > 0 ? std::string(names[node]) : std::to_string(node);
}

std::string comment(const WriteOptions& options, std::string_view open,
                    std::string_view close = {}) {
  return options.origin.empty() ? "" : fmt::format("{} {}{}\n", open, options.origin, close);
}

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

GraphSyntax edge_list_syntax(const EdgeList& graph, const WriteOptions& options) {
  GraphSyntax syntax{
      .head = format_header(
                  {graph.directed, graph.node_count, graph.edges.size(), options.is_numbered()}) +
              comment(options, "#"),
      .names = spelt(options.labels, [](std::string_view label) { return label_field(label); })};
  if (options.labels == nullptr) return syntax;
  for (const NodeId node : isolated_nodes(graph)) {
    syntax.head.append(isolated_node_mark).append(syntax.names[node]).append("\n");
  }
  return syntax;
}

/// It has no comments, which data frames and Gephi would stumble on. `type` is Gephi's column.
GraphSyntax csv_syntax(const EdgeList& graph, const WriteOptions& options) {
  const auto cell = [](std::string_view label) {
    // Unquoted, an edge from `source` would repeat the header.
    return label == "source" ? in_quotes(label)
                             : label_field(guarded_from_spreadsheets(label), ',');
  };
  GraphSyntax syntax{.head = fmt::format("source,target{}{}\n",
                                         options.blocks.empty() ? "" : ",source_block,target_block",
                                         graph.directed ? ",type" : ""),
                     .edge = {"", ",", graph.directed ? ",Directed\n" : "\n"},
                     .names = spelt(options.labels, cell),
                     .edge_blocks = options.blocks};
  note_isolated_nodes(graph, "CSV", syntax);
  return syntax;
}

GraphSyntax graphml_syntax(const EdgeList& graph, const WriteOptions& options) {
  const auto add_node = [blocks = options.blocks](const GraphSyntax& syntax, NodeId node,
                                                  std::string& text) {
    text.append("<node id=\"").append(name_or_number(syntax.names, node));
    text += blocks.empty() ? "\"/>\n"
                           : fmt::format(FMT_COMPILE("\"><data key=\"block\">{}</data></node>\n"),
                                         blocks[node]);
  };
  return {
      .head =
          "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + comment(options, "<!--", " -->") +
          "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n" +
          (options.blocks.empty()
               ? ""
               : "<key id=\"block\" for=\"node\" attr.name=\"block\" attr.type=\"int\"/>\n") +
          fmt::format("<graph{} edgedefault=\"{}directed\">\n",
                      options.is_numbered() ? " id=\"numbered\"" : "", graph.directed ? "" : "un"),
      .add_node = add_node,
      .edge = {"<edge source=\"", "\" target=\"", "\"/>\n"},
      .tail = "</graph>\n</graphml>\n",
      .names = spelt(options.labels, escaped)};
}

/// Every key has its own line, which some readers rely on.
GraphSyntax gml_syntax(const EdgeList& graph, const WriteOptions& options) {
  const auto add_node = [labels = options.labels, blocks = options.blocks](
                            const GraphSyntax& /*syntax*/, NodeId node, std::string& text) {
    text += fmt::format(FMT_COMPILE("  node [\n    id {}\n    label \"{}\"\n"), node,
                        labels != nullptr ? escaped_ascii((*labels)[node]) : std::to_string(node));
    if (!blocks.empty()) text += fmt::format(FMT_COMPILE("    block {}\n"), blocks[node]);
    text += "  ]\n";
  };
  return {
      .head = fmt::format("graph [\n{}  directed {:d}\n{}{}",
                          options.origin.empty() ? "" : "  comment \"" + options.origin + "\"\n",
                          graph.directed, options.is_multigraph ? "  multigraph 1\n" : "",
                          options.is_numbered() ? "  numbered 1\n" : ""),
      .add_node = add_node,
      .edge = {"  edge [\n    source ", "\n    target ", "\n  ]\n"},
      .tail = "]\n"};
}

/// Graphviz gives a meaning to backslashes and to character references.
std::string dot_string(std::string_view label) {
  std::string text;
  for (const char byte : as_text(label)) {
    if (byte == '"' || byte == '\\') text += '\\';
    text += byte;
    if (byte == '&') text += "amp;";
  }
  return text;
}

GraphSyntax dot_syntax(const EdgeList& graph, const WriteOptions& options) {
  constexpr BlockId colours = 12;
  const auto add_node = [labels = options.labels, blocks = options.blocks](
                            const GraphSyntax& /*syntax*/, NodeId node, std::string& text) {
    text += fmt::format(FMT_COMPILE("  {}"), node);
    if (labels != nullptr)
      text.append(" [label=\"").append(dot_string((*labels)[node])).append("\"]");
    if (!blocks.empty()) {
      text += fmt::format(FMT_COMPILE(" [block={}, fillcolor={}]"), blocks[node],
                          blocks[node] % colours + 1);
    }
    text += ";\n";
  };
  return {.head = comment(options, "//") + (graph.directed ? "digraph {\n" : "graph {\n") +
                  (options.blocks.empty() ? "" : "  node [style=filled, colorscheme=set312];\n"),
          .add_node = add_node,
          .edge = {"  ", graph.directed ? " -> " : " -- ", ";\n"},
          .tail = "}\n"};
}

/// ns-3 takes any line for a link, so these have no comments.
GraphSyntax ns3_syntax(const EdgeList& graph, const WriteOptions& options) {
  const std::string_view format = name_of(output_format_names, options.format);
  GraphSyntax syntax;
  if (options.format == OutputFormat::inet) {
    syntax.head = fmt::format("{} {}\n", graph.node_count, graph.edges.size());
    syntax.add_node = [](const GraphSyntax& /*syntax*/, NodeId node, std::string& text) {
      text += fmt::format(FMT_COMPILE("{} 0 0\n"), node);
    };
    syntax.edge.after = " 1\n";
  } else {
    const auto is_plain = [](unsigned char byte) {
      return std::isalnum(byte) != 0 || byte == '.' || byte == ':' || byte == '-' || byte == '_';
    };
    bool are_plain = options.labels != nullptr;
    for (NodeId node = 0; are_plain && node < graph.node_count; ++node) {
      are_plain = std::ranges::all_of((*options.labels)[node], is_plain);
    }
    if (are_plain) syntax.names = *options.labels;
    note_isolated_nodes(graph, format, syntax);
  }
  if (!options.is_numbered() && syntax.names.size() < graph.node_count) {
    syntax.losses.push_back(
        fmt::format("{} has no place for these labels, so the nodes are numbered from 0", format));
  }
  if (graph.directed) {
    syntax.losses.push_back(
        fmt::format("{} has no direction, so each arc is a link of its own", format));
  }
  return syntax;
}

}  // namespace

GraphSyntax syntax_of(const EdgeList& graph, const WriteOptions& options) {
  switch (options.format) {
    case OutputFormat::edge_list:
      return edge_list_syntax(graph, options);
    case OutputFormat::csv:
      return csv_syntax(graph, options);
    case OutputFormat::graphml:
      return graphml_syntax(graph, options);
    case OutputFormat::gml:
      return gml_syntax(graph, options);
    case OutputFormat::dot:
      return dot_syntax(graph, options);
    default:
      return ns3_syntax(graph, options);
  }
}

}  // namespace topoforge
