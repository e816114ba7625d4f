#pragma once

#include "base/random.hpp"
#include "fit/coarse_graph.hpp"

namespace topoforge {

/// Grows `count` regions at once by breadth-first search, from supernodes drawn by their degree.
/// `count` is at most the number of supernodes.
Partition grow_regions(const CoarseGraph& graph, BlockId count, Random& random);

/// Cuts blocks in two along the borders of random regions. A hub and its leaves thus stay together,
/// though they lie in different blocks.
Partition split_by_region(const CoarseGraph& graph, const Partition& partition, Random& random);

/// Cuts blocks into the supernodes at even and at odd depth in a breadth-first search. Trees and
/// client-server graphs have such blocks, which merging from smaller ones does not find.
Partition split_by_parity(const CoarseGraph& graph, const Partition& partition, Random& random);

/// Cuts blocks into the supernodes of higher and of lower degree, at a random degree.
Partition split_by_degree(const CoarseGraph& graph, const Partition& partition, Random& random);

/// Cuts each block at the geometric mean of its nodes' degrees.
Partition split_at_mean_degree(const CoarseGraph& graph, const Partition& partition);

}  // namespace topoforge
