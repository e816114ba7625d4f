#pragma once

#include <span>

#include "topoforge/graph.hpp"

namespace topoforge {

/// Joins other components to the largest as Kalmbach et al. do: one end of an edge of the largest
/// moves to a node of the same block outside it, drawn by its weight. Only edges that are no
/// bridges move, so the largest never splits. The edges between each two blocks stay as many, and
/// a simple graph stays simple. Near O(n + m) a round, for a bounded number of rounds.
///
/// Returns how many nodes with any weight are left outside.
std::size_t merge_components(EdgeList& graph, std::span<const BlockId> block_of,
                             const Degrees& weights, Seed seed);

}  // namespace topoforge
