#pragma once

#include <cstdint>
#include <vector>

#include "graph/adjacency.hpp"

// Counts for dense graphs, to which triangles_per_node() and count_squares() turn by themselves.

namespace topoforge {

/// O(n m / 512), parallel.
std::vector<std::uint64_t> dense_triangles_per_node(const Graph& graph);

/// O(n^3 / 512), parallel.
std::uint64_t dense_squares(const Adjacency& adjacency);

}  // namespace topoforge
