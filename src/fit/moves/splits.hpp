#pragma once

#include "base/random.hpp"
#include "fit/unit_graph.hpp"

namespace topoforge {

/// Grows `count` regions at once by breadth-first search, from units drawn by their degree.
/// `count` is at most the number of units.
Partition grow_regions(const UnitGraph& graph, BlockId count, Random& random);

/// Cuts blocks in two along the borders of random regions. A hub and its leaves thus fall on the
/// same side, though they lie in different blocks.
Partition split_by_region(const UnitGraph& graph, const Partition& partition, Random& random);

/// Cuts blocks into the units at even and at odd depth in a breadth-first search. Trees and
/// client-server graphs have such blocks, which merging from smaller ones does not find.
Partition split_by_parity(const UnitGraph& graph, const Partition& partition, Random& random);

/// Cuts blocks into the units of higher and of lower degree.
Partition split_by_degree(const UnitGraph& graph, const Partition& partition, Random& random);

}  // namespace topoforge
