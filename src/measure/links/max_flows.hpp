#pragma once

#include <span>

#include "topoforge/metrics.hpp"

namespace topoforge {

struct MaxFlows {
  Estimate median;
  /// All pairs of nodes, or a sample of them, by their maximum flow.
  Histogram histogram;
};

/// Of a connected undirected graph whose links carry their capacity either way. Exact while that
/// takes about `work_limit` steps, and else from 64 to 4,096 random pairs, in parallel.
MaxFlows measure_max_flows(NodeId node_count, std::span<const Edge> links,
                           std::span<const double> capacities, Seed seed,
                           std::size_t work_limit = 200'000'000);

}  // namespace topoforge
