#pragma once

#include "graph/adjacency.hpp"
#include "topoforge/metrics.hpp"

namespace topoforge {

/// The node mean of the distance to the farthest node, in a connected undirected graph. Exact
/// unless the searches would merge more than about `work_limit` rows of Balls, and
/// then from a sample of the nodes that bounds leave open.
Estimate mean_eccentricity(const Graph& graph, Seed seed, double work_limit = 1e9);

}  // namespace topoforge
