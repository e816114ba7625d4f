#pragma once

#include "graph/adjacency.hpp"
#include "topoforge/metrics.hpp"

namespace topoforge {

/// Distances to the farthest node.
struct Eccentricities {
  Estimate mean;
  /// Lower bounds, which are exact if the mean is.
  std::vector<Count> of_node;
};

/// Of a connected undirected graph. Exact unless the searches would merge more than about
/// `work_limit` rows of Balls. The mean is then from a sample of the nodes that bounds leave open.
Eccentricities measure_eccentricities(const Graph& graph, Seed seed, double work_limit);

inline Estimate mean_eccentricity(const Graph& graph, Seed seed, double work_limit = 1e9) {
  return measure_eccentricities(graph, seed, work_limit).mean;
}

}  // namespace topoforge
