#pragma once

#include <span>

#include "measure/distance/balls.hpp"

namespace topoforge {

/// Adds to `reach` the distances from these sources in one component of an undirected graph, each
/// pair counting `weight` times. O(n + m), and for each source the size of the 2-core plus the
/// heights of the hanging trees.
///
/// `scratch` has an entry for each node of the graph.
void search_deep_component(const Graph& graph, std::span<const NodeId> component,
                           std::span<const NodeId> sources, double weight,
                           std::span<NodeId> scratch, Reach& reach);

}  // namespace topoforge
