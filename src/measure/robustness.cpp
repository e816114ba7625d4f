#include "measure/robustness.hpp"

#include <algorithm>
#include <numeric>

#include "base/random.hpp"
#include "graph/components.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {

double giant_without_hubs(const Graph& graph) {
  const std::size_t removed = divide_up(graph.node_count(), 100);
  if (graph.node_count() <= removed) return undefined;
  // Ties are broken by a hash, since low ids mean other things in a sample than in its original.
  const auto rank = [&](NodeId node) {
    return std::pair(graph.out().size_of(node), mix_bits(node));
  };
  std::vector<NodeId> order(graph.node_count());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::nth_element(order, order.begin() + static_cast<std::ptrdiff_t>(removed),
                           std::greater(), rank);
  const auto highest_left = rank(order[removed]);
  std::vector<Edge> left;
  for (const NodeId node : std::span(order).subspan(removed)) {
    for (const NodeId neighbour : graph.out()[node]) {
      if (node < neighbour && rank(neighbour) <= highest_left) left.push_back({node, neighbour});
    }
  }
  return ratio(find_components(graph.node_count(), left).largest_nodes(), graph.node_count());
}

}  // namespace topoforge
