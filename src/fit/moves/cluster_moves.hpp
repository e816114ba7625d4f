#pragma once

#include "base/random.hpp"
#include "fit/block_state.hpp"

namespace topoforge {

/// Groups each block's supernodes into small connected clusters and sweeps those, then clusters of
/// clusters, and so on for `levels` levels. This frees supernodes that are each held in place by
/// neighbours that would follow them, as in a clique.
void sweep_clusters(const CoarseGraph& graph, BlockState& state, double temperature,
                    std::size_t levels, Random& random);

}  // namespace topoforge
