#pragma once

#include "topoforge/graph/graph.hpp"

namespace topoforge {

/// For each node of a simple undirected graph, the largest k such that it lies in a subgraph of
/// least degree k. O(n + m), by peeling.
Buffer<Count> coreness_per_node(const Graph& graph);

}  // namespace topoforge
