#pragma once

#include "base/random.hpp"
#include "fit/nested/nesting.hpp"

namespace topoforge {

// `blocks` is from as_single_nodes(), and `upper` is Objective::upper_level().

/// Levels above the blocks, found quickly for a search that will go on to improve them.
Parents first_levels(const Objective& upper, const CoarseGraph& blocks, Random& random);

/// The best of some whole searches for the levels above the blocks.
Parents find_levels(const Objective& upper, const CoarseGraph& blocks, std::size_t searches,
                    Random& random);

/// Moves and merges at each level in turn, and takes out the levels that do not pay.
Parents improve_levels(const Objective& upper, const CoarseGraph& blocks, Parents parents,
                       Random& random);

}  // namespace topoforge
