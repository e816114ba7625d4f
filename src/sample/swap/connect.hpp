#pragma once

#include "sample/swap/edge_swaps.hpp"

namespace topoforge {

/// Joins the components of a simple graph by swaps between an edge on a cycle and an edge of
/// another component. Where no class has both, it makes random swaps and looks again, a bounded
/// number of times. Near O(m) a round. Returns whether the graph is then connected.
bool connect_by_swaps(EdgeSwapper& swapper, Random& random, Patience patience = Patience::high);

}  // namespace topoforge
