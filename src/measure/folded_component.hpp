#pragma once

#include <span>
#include <vector>

#include "graph/adjacency.hpp"

namespace topoforge {

/// A component of an undirected graph under new numbers: first its 2-core, or one node of a tree,
/// and then the nodes of the trees that hang from that, each after its parent.
struct FoldedComponent {
  /// Leaves each node's new number in `place_of`. O(size of the component).
  FoldedComponent(const Adjacency& adjacency, std::span<const NodeId> component,
                  std::span<NodeId> place_of);

  /// Adds to each node's value those of all nodes that hang from it.
  [[nodiscard]] std::vector<Count> sum_upward(std::vector<Count> values) const {
    for (std::size_t node = values.size(); node-- > core.size();)
      values[parent[node]] += values[node];
    return values;
  }

  /// The former numbers.
  Buffer<NodeId> nodes;
  Adjacency core;
  /// Of the nodes outside the core.
  Buffer<NodeId> parent;
};

}  // namespace topoforge
