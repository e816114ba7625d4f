#pragma once

#include "base/random.hpp"
#include "fit/block_state.hpp"

namespace topoforge {

/// Merges blocks, those first that cost least, until `fewest` are left. With `only_if_better` it
/// stops before the first merge that would lower the score, prior included. Any levels above the
/// blocks stay, as far as they keep children.
void merge_blocks(BlockState& state, BlockId fewest, bool only_if_better, Random& random);

}  // namespace topoforge
