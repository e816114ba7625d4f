#pragma once

#include "base/random.hpp"
#include "fit/block_state.hpp"

namespace topoforge {

/// For each supernode, its children in the small trees that hang from it by a single neighbour.
Groups<Count> find_hanging_trees(const CoarseGraph& graph);

/// Offers each supernode with children a move in which its tree follows: each child takes a block
/// that suits its parent's new one. A router's leaves would otherwise hold it where it is.
void sweep_trees(const CoarseGraph& graph, const Groups<Count>& children, BlockState& state,
                 double temperature, Random& random);

}  // namespace topoforge
