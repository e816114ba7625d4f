#pragma once

#include <cstdint>
#include <map>
#include <span>

#include "graph/adjacency.hpp"
#include "topoforge/metrics.hpp"

namespace topoforge {

/// `undirected` is `graph` without direction, and `triangles` are those at its nodes. O(n + m).
Distributions distributions_of(const Graph& graph, const Graph& undirected,
                               std::span<const std::uint64_t> triangles, DistanceCounts distances);

}  // namespace topoforge
