#pragma once

#include "topoforge/graph.hpp"

namespace topoforge {

/// Randomises a simple graph by exchanging edge ends between nodes of equal degree, which keeps the
/// degrees and the joint degrees. A swap that would make a loop or a repeat is refused but counts
/// as an attempt, which is what makes the outcome uniform. O(swaps_per_edge (n + m)), parallel.
void rewire_within_degrees(EdgeList& graph, const Degrees& degrees, double swaps_per_edge,
                           Seed seed);

}  // namespace topoforge
