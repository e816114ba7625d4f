#pragma once

#include "topoforge/graph.hpp"

namespace topoforge {

/// Randomises a simple graph by exchanging edge ends between nodes of equal degree, which keeps the
/// degrees and the joint degrees. A swap that would make a loop or a repeat is refused but counts
/// as an attempt, which is what makes the outcome uniform. O(swaps_per_edge (n + m)), parallel.
///
/// Each round deals the nodes of each degree into small teams, and gives each edge to the team at
/// one of its ends; the next round gives it to the other. All edges between two teams are then in
/// one hand, so a team can swap on its own, within the cache.
void rewire_within_degrees(EdgeList& graph, const Degrees& degrees, double swaps_per_edge,
                           Seed seed);

}  // namespace topoforge
