#pragma once

#include <vector>

#include "draw/geometry.hpp"
#include "topoforge/graph.hpp"

namespace topoforge {

/// Positions whose distances are like those in the graph, with the components side by side in a box
/// about `aspect` times as wide as high. Direction is ignored. O(n + m) for each of at most some
/// hundred pivots, and the same for every call.
std::vector<Position> stress_layout(const EdgeList& graph, double aspect);

}  // namespace topoforge
