#pragma once

#include <span>

#include "graph/adjacency.hpp"

namespace topoforge {

/// Sources are searched this many at a time.
inline constexpr std::size_t source_lanes = 16;

struct WeightedSource {
  NodeId node;
  double weight;
};

/// Sums over all pairs of a source and a target, each weighted by the product of their weights.
struct Traffic {
  /// The share of a pair's shortest paths that cross each arc, times a weight that rises along the
  /// path: 0 for the first two arcs and 2 for the last two, with 0 2 and 0 1 2 for shorter paths.
  /// An arc and its reverse on the way back thus count 2 together. Adjacent pairs are left out.
  Buffer<double> arc_loads;
  /// The logarithm of a pair's number of shortest paths.
  double log_paths = 0;
};

/// In a connected undirected graph. O(sources (n + m)), parallel.
Traffic route_traffic(const Adjacency& adjacency, std::span<const WeightedSource> sources,
                      std::span<const Count> target_weights);

/// Whether paths are short enough for the sources of a batch to cross arcs together. Otherwise they
/// are searched one by one, which is several times slower.
bool is_small_world(const Adjacency& adjacency);

}  // namespace topoforge
