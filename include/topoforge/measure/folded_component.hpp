#pragma once

#include <span>

#include "topoforge/graph/graph.hpp"

namespace topoforge {

/// A component of an undirected graph under new numbers: first its 2-core, or one node of a tree,
/// and then the nodes of the trees that hang from that, each after its parent.
struct FoldedComponent {
  /// Leaves each node's new number in `place_of`. O(size of the component).
  FoldedComponent(const Adjacency& adjacency, std::span<const NodeId> component,
                  std::span<NodeId> place_of);

  /// The former numbers.
  Buffer<NodeId> nodes;
  Adjacency core;
  /// Of the nodes outside the core.
  Buffer<NodeId> parent;
};

}  // namespace topoforge
