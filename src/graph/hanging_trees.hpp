#pragma once

// Peeling leaves off a graph until none is left gives its 2-core, and what was peeled forms trees
// that each hang from one core node. A tree has one path between any two nodes, so most figures
// can be counted in it directly, and only the core has to be searched.

#include <span>
#include <vector>

#include "graph/adjacency.hpp"

namespace topoforge {

/// Peels leaves in constant time each, in whatever order its user likes. A node keeps the exclusive
/// or of its remaining neighbours, so once only one is left, that is the neighbour itself.
class LeafPeeler {
 public:
  explicit LeafPeeler(std::size_t nodes) : remaining_(nodes, Remaining{0, 0}) {}

  /// Before peeling, each link must be added once from each of its ends.
  void add_neighbour(NodeId node, NodeId neighbour) {
    ++remaining_[node].degree;
    remaining_[node].neighbours ^= neighbour;
  }

  [[nodiscard]] bool is_leaf(NodeId node) const { return remaining_[node].degree == 1; }
  [[nodiscard]] bool is_peeled(NodeId node) const { return remaining_[node].degree == peeled; }
  /// The node that a leaf hangs from, or that a peeled node hung from.
  [[nodiscard]] NodeId parent(NodeId node) const { return remaining_[node].neighbours; }

  /// Returns the leaf's parent, which may now be a leaf itself.
  NodeId peel(NodeId leaf) {
    remaining_[leaf].degree = peeled;
    Remaining& of_parent = remaining_[parent(leaf)];
    --of_parent.degree;
    of_parent.neighbours ^= leaf;
    return parent(leaf);
  }

 private:
  static constexpr Count peeled = no_node;
  struct Remaining {
    Count degree;
    NodeId neighbours;
  };

  Buffer<Remaining> remaining_;
};

/// A component of an undirected graph, renumbered: first comes its 2-core, or one node if it is a
/// tree, and then the nodes of the hanging trees, each after its parent.
struct CoreAndTrees {
  /// The core keeps the order of `component`. Leaves each node's new number in `number_of`, which
  /// has an entry for each node of the graph. O(size of the component).
  CoreAndTrees(const Adjacency& adjacency, std::span<const NodeId> component,
               std::span<NodeId> number_of);

  /// Of a connected graph, whose core gets a breadth-first order.
  static CoreAndTrees of(const Graph& connected);

  /// Adds to each node's value those of all nodes that hang from it.
  [[nodiscard]] std::vector<Count> subtree_sums(std::vector<Count> values) const {
    for (std::size_t node = values.size(); node-- > core.size();)
      values[parent[node]] += values[node];
    return values;
  }

  /// Each node's id in the graph.
  Buffer<NodeId> nodes;
  /// The links among the core's nodes.
  Adjacency core;
  /// Set only for the nodes outside the core.
  Buffer<NodeId> parent;
};

}  // namespace topoforge
