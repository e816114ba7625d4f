#pragma once

#include "base/progress.hpp"
#include "graph/components.hpp"
#include "topoforge/metrics.hpp"
#include "topoforge/types.hpp"

namespace topoforge {

/// Distances along the arcs, in a graph that need not be connected.
Distances measure_distances(const Graph& graph, const DistanceOptions& options);
/// The same, for a caller that has the graph's breadth-first order already.
Distances measure_distances(const Graph& graph, const BreadthFirstOrder& order,
                            const DistanceOptions& options);

struct NodeCloseness {
  double value = 0;
  bool is_estimated = false;
};

/// What Distances::closeness is the mean of, by the same choice of method.
std::vector<NodeCloseness> closeness_per_node(const Graph& graph, const BreadthFirstOrder& order,
                                              const DistanceOptions& options);

}  // namespace topoforge
