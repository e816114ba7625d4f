#pragma once

#include "realise/links.hpp"
#include "topoforge/sample.hpp"

namespace topoforge {

struct SteeringOptions {
  bool directed = false;
  /// Scales the swaps that are tried, which are otherwise a fixed number for each link.
  double effort = 1;
  Seed seed = 0;
  Progress progress;
};

/// Anneals a connected realisation toward the targets, and leaves it a realisation. `runs` describe
/// its nodes. docs/methods.md says how.
Misses steer(Links& links, std::span<const NodeRun> runs, const Targets& targets,
             const SteeringOptions& options);

}  // namespace topoforge
