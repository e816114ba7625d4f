#pragma once

#include "graph/adjacency.hpp"

namespace topoforge {

/// The most edge ends at one node, in and out together.
Count max_degree(const Graph& graph);

/// For each node, the sum of its out-neighbours' in-degrees.
Buffer<std::uint64_t> neighbour_degree_sums(const Graph& graph);

struct DegreeCorrelations {
  /// Pearson's correlation, over the arcs, of the tail's out-degree with the head's in-degree
  /// (Newman, Phys. Rev. E 67, 026126). Undefined if either is constant.
  double assortativity = undefined;
  /// The mean, over nodes with out-neighbours, of those neighbours' mean in-degree.
  double neighbour_degree = undefined;
  /// The same mean taken within each out-degree that occurs, and then over those degrees.
  double knn = undefined;
};

/// O(n + m), parallel.
DegreeCorrelations degree_correlations(const Graph& graph);

}  // namespace topoforge
