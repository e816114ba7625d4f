#include "graph/adjacency.hpp"

namespace topoforge {
namespace {

template <bool Forward, bool Backward>
Adjacency list_neighbours(NodeId node_count, std::span<const Edge> edges) {
  return group_by_key<NodeId>(edges.size(), node_count, [=](std::size_t index, const auto& emit) {
    const Edge edge = edges[index];
    if (Forward) emit(edge.source, edge.target);
    if (Backward) emit(edge.target, edge.source);
  });
}

}  // namespace

Graph::Graph(NodeId node_count, std::span<const Edge> edges, bool directed) : directed_(directed) {
  if (directed) {
    out_ = list_neighbours<true, false>(node_count, edges);
    in_ = list_neighbours<false, true>(node_count, edges);
  } else {
    out_ = list_neighbours<true, true>(node_count, edges);
  }
}

Buffer<Edge> links_of(const Adjacency& adjacency) {
  Buffer<Edge> links;
  links.reserve(adjacency.values.size() / 2);
  for (NodeId node = 0; node < adjacency.size(); ++node) {
    for (const NodeId other : adjacency[node]) {
      if (node < other) links.push_back({node, other});
    }
  }
  return links;
}

Groups<NodeId> nodes_by_degree(const Adjacency& adjacency) {
  Buffer<Count> degrees(adjacency.size());
  for (NodeId node = 0; node < degrees.size(); ++node) degrees[node] = adjacency.size_of(node);
  return group_indices(degrees, degrees.empty() ? 0 : std::size_t{std::ranges::max(degrees)} + 1);
}

}  // namespace topoforge
