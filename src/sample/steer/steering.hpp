#pragma once

#include "base/progress.hpp"
#include "sample/links.hpp"
#include "sample/swap/edge_swaps.hpp"
#include "topoforge/sample.hpp"

namespace topoforge {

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
