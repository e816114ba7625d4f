#include "measure/folded_component.hpp"

namespace topoforge {

FoldedComponent::FoldedComponent(const Adjacency& adjacency, std::span<const NodeId> component,
                                 std::span<NodeId> place_of)
    : nodes(component.size()), parent(component.size()) {
  const auto size = static_cast<Count>(component.size());
  for (Count index = 0; index < size; ++index) place_of[component[index]] = index;
  struct Left {
    Count degree;
    /// The exclusive or of the neighbours that are left, which for a leaf is its parent.
    Count neighbours;
  };
  Buffer<Left> left(size);
  std::size_t arcs = 0;
  for (Count index = 0; index < size; ++index) {
    Count neighbours = 0;
    for (const NodeId other : adjacency[component[index]]) neighbours ^= place_of[other];
    left[index] = {adjacency.size_of(component[index]), neighbours};
    arcs += left[index].degree;
  }

  Count first_peeled = size;
  for (Count start = size; start-- > 0;) {
    for (Count leaf = start; leaf >= start && left[leaf].degree == 1;
         leaf = left[leaf].neighbours) {
      nodes[--first_peeled] = leaf;
      left[leaf].degree = no_node;
      --left[left[leaf].neighbours].degree;
      left[left[leaf].neighbours].neighbours ^= leaf;
    }
  }
  for (Count index = 0, place = 0; index < size; ++index) {
    if (left[index].degree != no_node) nodes[place++] = index;
  }

  for (Count place = 0; place < size; ++place) place_of[component[nodes[place]]] = place;
  for (Count place = first_peeled; place < size; ++place) {
    parent[place] = place_of[component[left[nodes[place]].neighbours]];
  }
  for (NodeId& node : nodes) node = component[node];

  core.starts.resize(std::size_t{first_peeled} + 1);
  core.values.resize(arcs - 2 * std::size_t{size - first_peeled} + 1);  // The append writes ahead.
  Count kept = 0;
  for (Count place = 0; place < first_peeled; ++place) {
    for (const NodeId other : adjacency[nodes[place]]) {
      kept += Count{(core.values[kept] = place_of[other]) < first_peeled};
    }
    core.starts[place + 1] = kept;
  }
  core.values.pop_back();
}

}  // namespace topoforge
