#pragma once

#include <vector>

#include "graph/adjacency.hpp"

namespace topoforge {

/// The single points of failure of a graph: links and nodes whose loss splits their component.
struct Cuts {
  Count bridges = 0;
  Count cut_nodes = 0;
  Count components = 0;
  /// Each bridge is listed at one of its ends, which holds the other. Other nodes hold no_node.
  Buffer<NodeId> across_bridge;
  std::vector<bool> is_cut_node;

  [[nodiscard]] bool is_bridge(Edge link) const {
    return across_bridge[link.source] == link.target || across_bridge[link.target] == link.source;
  }
};

/// Of a simple undirected graph, which need not be connected. O(n + m).
Cuts find_cuts(const Adjacency& adjacency);

}  // namespace topoforge
