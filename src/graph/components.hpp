#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "graph/adjacency.hpp"
#include "topoforge/graph.hpp"

namespace topoforge {

/// Weakly connected components, numbered in the order of their lowest nodes.
struct Components {
  std::vector<Count> component_of;
  std::vector<Count> node_counts;
  std::vector<Count> edge_counts;
  /// The one with most nodes; of those the one with most edges; of those the first.
  Count largest = 0;

  [[nodiscard]] std::size_t count() const { return node_counts.size(); }
  [[nodiscard]] Count largest_nodes() const { return count() > 0 ? node_counts[largest] : 0; }
  [[nodiscard]] Count largest_edges() const { return count() > 0 ? edge_counts[largest] : 0; }
  /// In rising order.
  [[nodiscard]] std::vector<NodeId> nodes_of_largest() const;
};

/// Near O(n + m), parallel.
Components find_components(NodeId node_count, std::span<const Edge> edges);

/// Cuts the list down to its largest component, keeping the order of nodes and edges.
/// Returns the former id of each node that is left.
std::vector<NodeId> keep_largest_component(EdgeList& list, const Components& components);

struct BreadthFirstOrder {
  /// Each weak component's nodes in breadth-first order from its lowest node.
  Groups<NodeId> components;
  /// The eccentricity of each component's lowest node, ignoring direction. In an undirected graph
  /// it is at least half the component's diameter.
  std::vector<Count> depths;

  [[nodiscard]] Count depth() const { return depths.empty() ? 0 : std::ranges::max(depths); }
};

/// O(n + m).
BreadthFirstOrder breadth_first_order(const Graph& graph);

}  // namespace topoforge
