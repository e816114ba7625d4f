#pragma once

#include <span>
#include <vector>

#include "graph/adjacency.hpp"
#include "topoforge/metrics.hpp"

// A link's detour is the fewest hops between its ends without it: 2 in a triangle. The graph must
// be simple and undirected. Hanging trees hold no detours, so its 2-core gives the same results.

namespace topoforge {

/// The detour of each of these links, or 0 for a bridge. Parallel, and quickest if each link's
/// source is its end of higher degree and links with one source are adjacent.
std::vector<Count> detours_of(const Adjacency& adjacency, std::span<const Edge> links);

/// The mean over the links that are no bridges, and undefined if there are none. Exact unless that
/// would scan more than `work_limit` arcs, and otherwise from a sample of the links.
Estimate mean_detour(const Adjacency& adjacency, Seed seed, double work_limit = 2e8);

}  // namespace topoforge
