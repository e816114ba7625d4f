#pragma once

#include "graph/components.hpp"
#include "topoforge/model.hpp"

namespace topoforge {

/// Measures the largest component of a simple graph. Returns its targets, and writes the coreness
/// and layer of its nodes to `nodes`, which has an entry for each node of the graph.
Targets measure_targets(EdgeList simple, const Components& components, std::span<NodeRun> nodes);

}  // namespace topoforge
