#pragma once

#include "graph/components.hpp"

namespace topoforge {

struct PathSummary {
  double mean_path_length = 0;
  double closeness = 0;
};

/// The two figures of a connected graph, for a few passes over its edges: exact if that is about
/// as quick, and otherwise from `replicates` samples of 512 nodes.
PathSummary summarise_paths(const Graph& graph, const BreadthFirstOrder& order,
                            std::size_t replicates, Seed seed);

}  // namespace topoforge
