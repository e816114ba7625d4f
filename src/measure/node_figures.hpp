#pragma once

#include <vector>

#include "topoforge/metrics.hpp"

namespace topoforge {

/// One node's figures, as docs/metrics.md defines them. Only its degrees and its closeness heed
/// direction, as with the figures of a whole graph.
struct NodeFigures {
  /// An undirected graph has its degree in both.
  Count out_degree = 0;
  Count in_degree = 0;
  Count coreness = 0;
  /// Within its component. An estimate is never too high.
  Count eccentricity = 0;
  Count component_nodes = 0;
  double clustering = 0;
  double closeness = 0;
  /// The share of the whole graph's pairs whose shortest paths pass through it.
  double betweenness = 0;
  bool is_cut_node = false;
  bool is_closeness_estimated = false;
  bool is_betweenness_estimated = false;
  bool is_eccentricity_estimated = false;
};

/// Of a simple graph, which need not be connected. Parallel.
std::vector<NodeFigures> measure_nodes(const EdgeList& simple, const DistanceOptions& options);

}  // namespace topoforge
