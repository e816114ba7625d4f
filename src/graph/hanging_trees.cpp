#include "graph/hanging_trees.hpp"

#include "graph/components.hpp"

namespace topoforge {

CoreAndTrees::CoreAndTrees(const Adjacency& adjacency, std::span<const NodeId> component,
                           std::span<NodeId> number_of)
    : nodes(component.size()), parent(component.size()) {
  const auto size = static_cast<Count>(component.size());
  for (Count index = 0; index < size; ++index) number_of[component[index]] = index;
  LeafPeeler peeler(size);
  std::size_t arcs = 0;
  for (Count index = 0; index < size; ++index) {
    for (const NodeId other : adjacency[component[index]])
      peeler.add_neighbour(index, number_of[other]);
    arcs += adjacency.size_of(component[index]);
  }

  // The scan runs backwards, and follows a new leaf at once only if it has passed that node.
  Count first_peeled = size;
  for (Count start = size; start-- > 0;) {
    for (Count leaf = start; leaf >= start && peeler.is_leaf(leaf); leaf = peeler.peel(leaf))
      nodes[--first_peeled] = leaf;
  }
  for (Count index = 0, place = 0; index < size; ++index) {
    if (!peeler.is_peeled(index)) nodes[place++] = index;
  }

  for (Count place = 0; place < size; ++place) number_of[component[nodes[place]]] = place;
  for (Count place = first_peeled; place < size; ++place)
    parent[place] = number_of[component[peeler.parent(nodes[place])]];
  for (NodeId& node : nodes) node = component[node];

  core.starts.resize(std::size_t{first_peeled} + 1);
  // Each neighbour is written before it is known to be kept, which needs one spare entry.
  core.values.resize(arcs - 2 * std::size_t{size - first_peeled} + 1);
  Count kept = 0;
  for (Count place = 0; place < first_peeled; ++place) {
    for (const NodeId other : adjacency[nodes[place]]) {
      kept += Count{(core.values[kept] = number_of[other]) < first_peeled};
    }
    core.starts[place + 1] = kept;
  }
  core.values.pop_back();
}

CoreAndTrees CoreAndTrees::of(const Graph& connected) {
  Buffer<NodeId> number_of(connected.node_count());
  return {connected.out(), breadth_first_order(connected).components.values, number_of};
}

}  // namespace topoforge
