#pragma once

#include <cstdint>
#include <map>
#include <span>

#include "topoforge/graph/graph.hpp"
#include "topoforge/measure/distance_counts.hpp"

namespace topoforge {

/// The curves behind the metrics. All members are sums, so that graphs can be pooled.
struct Distributions {
  struct DegreeClass {
    double nodes = 0;
    double neighbour_degree_sum = 0;
    double clustering_sum = 0;
  };

  /// The nodes that have each degree. Both are empty for an undirected graph.
  std::map<Count, double> out_degrees;
  std::map<Count, double> in_degrees;
  /// By the degree without direction, from 1.
  std::map<Count, DegreeClass> classes;
  DistanceCounts distances;

  void add(const Distributions& other);
};

/// `undirected` is `graph` without direction, and `triangles` are those at its nodes. O(n + m).
Distributions distributions_of(const Graph& graph, const Graph& undirected,
                               std::span<const std::uint64_t> triangles, DistanceCounts distances);

}  // namespace topoforge
