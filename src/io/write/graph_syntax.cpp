#include "io/write/graph_syntax.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace topoforge {

void GraphSyntax::append_name(std::string& text, NodeId node) const {
  text += names.size() > 0 ? names[node] : std::string_view(fmt::format_int(node).c_str());
}

void GraphSyntax::spell_names(const Labels* labels, std::string (*spell)(std::string_view)) {
  for (NodeId node = 0; labels != nullptr && node < labels->size(); ++node)
    names.add(spell((*labels)[node]));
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

std::string origin_comment(const WriteOptions& options, std::string_view open,
                           std::string_view close) {
  return options.origin.empty() ? "" : fmt::format("{} {}{}\n", open, options.origin, close);
}

}  // namespace topoforge
