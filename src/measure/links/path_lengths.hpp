#pragma once

#include <span>

#include "graph/places.hpp"
#include "topoforge/metrics.hpp"

namespace topoforge {

struct PathLengthOptions {
  /// A graph with more nodes is searched from a sample of about this many, and at least 64. With
  /// 0, a second or two of work decides.
  std::size_t most_sources = 0;
  Seed seed = 0;
};

/// Of the shortest paths between the pairs that have one, in the unit of the links' lengths.
struct PathLengths {
  Estimate mean;
  /// The least length that 95% of the pairs do not exceed.
  Estimate percentile_95;
  /// The share of the links that are longer than some way round.
  Estimate beaten_links;
  /// The pairs that were seen, by their lengths rounded down to 128 steps for each doubling.
  Histogram histogram;
};

/// Of an undirected graph, with a length from 0 up for each link. Parallel.
PathLengths measure_path_lengths(NodeId node_count, std::span<const Edge> links,
                                 std::span<const double> lengths,
                                 const PathLengthOptions& options = {});

/// The mean distance between two places: over all pairs, or over `most_pairs` if there are more.
/// Stretch is the mean length of the paths over this. It costs more than those do, so whoever
/// tries many graphs on the same places should keep it.
Estimate mean_direct_distance(const Places& places, Seed seed, std::size_t most_pairs = 2'000'000);

}  // namespace topoforge
