#pragma once

#include "graph/adjacency.hpp"

namespace topoforge {

/// The power of their radius by which the neighbourhoods of a connected undirected graph grow, from
/// a 32nd of its nodes to a quarter. It is near 2 in a map, and far higher in a small world. It
/// takes a few searches, and is undefined below 32 nodes.
double growth_dimension(const Graph& graph);

}  // namespace topoforge
