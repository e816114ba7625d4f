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

}  // namespace topoforge
