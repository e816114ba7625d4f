#pragma once

#include <array>
#include <vector>

#include "graph/components.hpp"
#include "topoforge/graph.hpp"
#include "topoforge/model.hpp"

namespace topoforge {

/// A Structure before its nodes are put in order: `runs` has one entry for each node.
Structure measure_structure(const EdgeList& simple, const Components& components,
                            const Partition& partition, Targets& targets);

/// The in- and out-degrees in the simple graph, of the nodes that the runs stand for.
Degrees simple_degrees(const Structure& structure);

}  // namespace topoforge
