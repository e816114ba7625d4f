#pragma once

#include <span>

#include "measure/distance/balls.hpp"

namespace topoforge {

/// Adds to `reach` what Balls would for these sources in one component of an undirected graph, with
/// `weight` pairs for each. Where paths are long, sources hardly ever arrive together, and
/// searching from one at a time is quicker. Only the 2-core is searched: the trees that hang from
/// it are counted once by depth, and those counts shifted for each source. O(n + m), and for each
/// source the size of the core and the heights of the trees.
///
/// `scratch` has an entry for each node of the graph.
void search_deep_component(const Graph& graph, std::span<const NodeId> component,
                           std::span<const NodeId> sources, double weight,
                           std::span<NodeId> scratch, Reach& reach);

}  // namespace topoforge
