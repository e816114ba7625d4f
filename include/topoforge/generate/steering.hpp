#pragma once

#include "topoforge/base/progress.hpp"
#include "topoforge/generate/edge_swaps.hpp"
#include "topoforge/generate/links.hpp"

namespace topoforge {

/// How far a steered sample is from its targets, as signed shares of them. Undefined without one.
struct Misses {
  double assortativity = undefined;
  double clustering = undefined;
  double neighbour_degree = undefined;
  double knn = undefined;
  double coreness = undefined;
  double mean_path_length = undefined;
  double closeness = undefined;

  /// The sum of their sizes.
  [[nodiscard]] double total() const;
};

struct SteeringOptions {
  bool directed = false;
  /// Scales the swaps that are tried, which are otherwise a fixed number for each link.
  double effort = 1;
  Seed seed = 0;
  Progress progress;
};

/// Anneals a simple connected graph toward the targets by the swapper's swaps, and leaves it simple
/// and connected. docs/methods.md describes how. The swapper must be that of `links`.
Misses steer(const Links& links, EdgeSwapper& swapper, const Targets& targets,
             const SteeringOptions& options);

}  // namespace topoforge
