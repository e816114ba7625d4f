#pragma once

#include "realise/links.hpp"

namespace topoforge {

/// Swaps links until the graph has the connectivity that it needs, and returns whether that was
/// reached within so many rounds of near O(m) each. The swapper must be that of `links`, and makes
/// no defect.
bool connect(const Links& links, EdgeSwapper& swapper, Random& random, std::size_t rounds);

/// Whether node 0 reaches all nodes, and all reach it. O(n + m).
bool is_strongly_connected(const Graph& graph);

/// For each node, a number that it shares with just its strongly connected component. O(n + m).
std::vector<Count> strong_components(const Graph& graph);

}  // namespace topoforge
