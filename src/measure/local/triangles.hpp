#pragma once

#include <cstdint>
#include <vector>

#include "graph/adjacency.hpp"

namespace topoforge {

/// The triangles at each node of a simple undirected graph. O(m^1.5) at worst, parallel: each is
/// found once, from its node of lowest degree (Schank and Wagner 2005).
std::vector<std::uint64_t> triangles_per_node(const Graph& graph);

struct Clustering {
  std::uint64_t triangles = 0;
  /// The mean of the local coefficients, in which a node of degree below 2 counts as 0.
  double mean_local = undefined;
  /// The share of two-edge paths that are closed.
  double transitivity = undefined;
};

Clustering clustering_of(const Graph& graph, std::span<const std::uint64_t> triangles);

inline Clustering measure_clustering(const Graph& graph) {
  return clustering_of(graph, triangles_per_node(graph));
}

}  // namespace topoforge
