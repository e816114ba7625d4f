#pragma once

#include "fit/block_state.hpp"

namespace topoforge {

/// The search takes time quadratic in the nodes, which is hours beyond this many.
inline constexpr std::size_t most_kernighan_lin_nodes = 100'000;

/// Karrer and Newman's search (Phys. Rev. E 83, 016107) from a random partition. A pass moves each
/// supernode once, always making the best move that is left even if it loses, and then returns to
/// the best state that it saw. Passes repeat while they gain. O(n^2 blocks degree) a pass at worst.
BlockState kernighan_lin_search(const CoarseGraph& graph, const Objective& objective,
                                BlockId blocks, Seed seed);

}  // namespace topoforge
