#pragma once

#include <span>
#include <vector>

#include "topoforge/metrics.hpp"

namespace topoforge {

struct Traffic {
  Histogram of_arcs;
  /// A host's bytes are those that it sends and receives.
  Histogram of_hosts;
  /// The share of all bytes on the heaviest 1% of the arcs, or on the heaviest one.
  double top_arc_share = undefined;
  /// Pearson's, of the logarithms of the two directions' bytes, over the pairs that have both.
  double direction_correlation = undefined;
  /// Spearman's, of a host's bytes and its number of arcs.
  double degree_correlation = undefined;
};

/// Of a simple graph. Arcs whose bytes are `undefined` count only for the degrees. O(m log m).
Traffic measure_traffic(const EdgeList& graph, std::span<const double> bytes);

/// For each arc of a simple graph, the index of its opposite, or `no_node`. O(n + m).
std::vector<Count> opposite_arcs(const EdgeList& graph);

}  // namespace topoforge
