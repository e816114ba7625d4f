#pragma once

#include <span>
#include <vector>

#include "topoforge/graph.hpp"

namespace topoforge {

/// The size of each node's customer cone, which is the node and all below it. It is exact up to
/// 4,096 nodes, and beyond that estimated from so many of the `members`, evenly spaced. Arcs run
/// from provider to customer, and a node's own arcs must come before those that lead to it.
/// O(n + m).
std::vector<double> cone_sizes(NodeId node_count, std::span<const Edge> arcs,
                               std::span<const NodeId> members);

}  // namespace topoforge
