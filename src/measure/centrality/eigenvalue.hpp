#pragma once

#include "graph/adjacency.hpp"

namespace topoforge {

/// The largest eigenvalue of an undirected graph's adjacency matrix, by Lanczos iteration.
/// O(m) a step, parallel. It stops at a relative error of 1e-7 or at a bound on the steps. Only
/// long lattices reach the bound, and their value has converged long before their vector.
double largest_eigenvalue(const Graph& graph);

}  // namespace topoforge
