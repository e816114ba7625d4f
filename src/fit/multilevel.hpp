#pragma once

#include <optional>

#include "base/progress.hpp"
#include "fit/block_state.hpp"

namespace topoforge {

struct MultilevelOptions {
  /// Exactly this many blocks, or else as many as score best. At most the number of supernodes.
  std::optional<BlockId> blocks;
  /// Scales the work.
  double effort = 1;
  Seed seed = 0;
  Progress progress;
  /// Objective::upper_level() for a nested model, whose levels the result's counts then have.
  const Objective* upper = nullptr;
};

/// Searches by merges, splits and annealed moves; docs/methods.md describes how. The supernodes
/// must be ordered as group_twins() leaves them.
BlockState multilevel_search(const CoarseGraph& graph, const Objective& objective,
                             const MultilevelOptions& options);

}  // namespace topoforge
