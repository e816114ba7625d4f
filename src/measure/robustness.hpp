#pragma once

#include "graph/adjacency.hpp"

// Where a connected undirected graph is most loaded and most fragile.

namespace topoforge {

/// The largest shares of all pairs' shortest paths that pass through one node, and along one link.
struct TopBetweenness {
  double node = undefined;
  double link = undefined;
};

/// Exact in the trees that hang from the 2-core. In the core it is so while its n m is below some
/// hundred million, and otherwise from a sample of as many sources as that allows. Parallel.
TopBetweenness top_betweenness(const Graph& graph, Seed seed);

/// The share of the nodes in the largest component once the 1% of highest degree are gone.
double giant_without_hubs(const Graph& graph);

}  // namespace topoforge
