#pragma once

#include "graph/adjacency.hpp"

namespace topoforge {

/// The onion decomposition (Hébert-Dufresne, Grochow and Allard, Sci. Rep. 6, 31708).
struct Onion {
  /// The largest k such that the node lies in a subgraph of least degree k.
  Buffer<Count> coreness;
  /// The round, from 1, in which the node is peeled off: each round takes all nodes that have no
  /// more neighbours left than the present k.
  Buffer<Count> layer;
};

/// Of a simple undirected graph. O(n + m).
Onion peel_onion(const Graph& graph);

}  // namespace topoforge
