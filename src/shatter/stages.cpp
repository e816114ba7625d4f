#include "topoforge/shatter/stages.hpp"

#include "topoforge/base/random.hpp"
#include "topoforge/graph/components.hpp"
#include "topoforge/graph/union_find.hpp"

namespace topoforge {

Stages::Stages(const EdgeList& simple, Seed seed)
    : node_count_(simple.node_count), edges_(simple.edges) {
  Random(seed).shuffle(edges_);
  Buffer<NodeId> new_id(simple.node_count, no_node);
  NodeId touched = 0;
  const auto renumber = [&](NodeId& node) {
    if (new_id[node] == no_node) new_id[node] = touched++;
    node = new_id[node];
  };
  for (Edge& edge : edges_) {
    renumber(edge.source);
    renumber(edge.target);
  }
}

StageGraph Stages::graph(std::size_t count) const {
  NodeId nodes = 0;
  for (const Edge edge : edges(count)) nodes = std::max({nodes, edge.source + 1, edge.target + 1});
  Groups<NodeId> order = breadth_first_order(Graph(nodes, edges(count), false)).components;
  Buffer<NodeId> place_of(nodes);
  for (NodeId place = 0; place < nodes; ++place) place_of[order.values[place]] = place;
  Buffer<Edge> renamed(count);
  std::ranges::transform(edges(count), renamed.begin(), [&](Edge edge) {
    return Edge{place_of[edge.source], place_of[edge.target]};
  });
  return {Graph(nodes, renamed, false), std::move(order.starts), std::move(order.values)};
}

std::size_t Stages::giant_leap() const {
  UnionFind sets(node_count_);
  Buffer<Count> sizes(node_count_, 1);
  Count giant = 1;
  Count largest_leap = 0;
  std::size_t stage = 0;
  for (std::size_t index = 0; index < edges_.size(); ++index) {
    const NodeId first = sets.find(edges_[index].source);
    const NodeId second = sets.find(edges_[index].target);
    if (!sets.join(first, second)) continue;
    const Count size = sizes[std::min(first, second)] = sizes[first] + sizes[second];
    if (size > giant + largest_leap) {
      largest_leap = size - giant;
      stage = index + 1;
    }
    giant = std::max(giant, size);
  }
  return stage;
}

}  // namespace topoforge
