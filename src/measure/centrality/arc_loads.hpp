#pragma once

#include <span>

#include "graph/adjacency.hpp"

namespace topoforge {

struct WeightedSource {
  NodeId node;
  Count weight;
};

/// For each arc of a connected undirected graph, the traffic over it when each source sends each
/// other node the product of their weights, spread evenly over the shortest paths. By Brandes's
/// algorithm (J. Math. Sociol. 25, 2001): O(sources (n + m)), parallel.
///
/// Along a path of d hops, arc i counts (2i + 1) / d times (Geisberger, Sanders and Schultes,
/// ALENEX 2008). With the way back that makes 2 for each link, and yet a sampled source does not
/// load the links beside it as if everybody lived there.
Buffer<double> arc_loads(const Adjacency& adjacency, std::span<const WeightedSource> sources,
                         std::span<const Count> target_weights);

}  // namespace topoforge
