// The k-cores, by peeling. For k = 0, 1, ... nodes with at most k neighbours left are removed,
// which may bring others down to k. A node's coreness is the k at which it goes, and the rounds of
// removals are the onion's layers.

#include "measure/local/cores.hpp"

#include <numeric>

namespace topoforge {

Onion peel_onion(const Graph& graph) {
  const Adjacency& adjacency = graph.out();
  // A node's degree among the nodes left, which stops falling at its coreness.
  Buffer<Count> degree(graph.node_count());
  for (NodeId node = 0; node < graph.node_count(); ++node) degree[node] = adjacency.size_of(node);
  Buffer<NodeId> left(graph.node_count());
  std::iota(left.begin(), left.end(), NodeId{0});
  Buffer<NodeId> queue(left.size() + 1);  // The branch-free append writes one ahead.

  Buffer<Count> layer_of(left.size());
  Count layer = 0;

  // A node is scanned once for each level up to its coreness. That is at most its degree, so all
  // scans together take O(n + m).
  for (Count level = 0; !left.empty(); ++level) {
    std::size_t tail = 0;
    std::erase_if(left, [&](NodeId node) {
      if (degree[node] == level) queue[tail++] = node;
      return degree[node] <= level;
    });
    for (std::size_t head = 0, layer_end = 0; head < tail; ++head) {
      if (head == layer_end) {
        ++layer;
        layer_end = tail;
      }
      layer_of[queue[head]] = layer;
      if (head + 4 < tail) prefetch_line(adjacency[queue[head + 4]].data());
      for (const NodeId neighbour : adjacency[queue[head]]) {
        const Count before = degree[neighbour];
        degree[neighbour] = before - Count{before > level};
        queue[tail] = neighbour;
        tail += std::size_t{before == level + 1};
      }
    }
  }
  return {std::move(degree), std::move(layer_of)};
}

}  // namespace topoforge
