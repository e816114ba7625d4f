#pragma once

#include "topoforge/graph/graph.hpp"

// Where a connected undirected graph is most loaded and most fragile.

namespace topoforge {

/// The largest shares of all pairs' shortest paths that pass through one node, and along one link.
struct TopBetweenness {
  double node = undefined;
  double link = undefined;
};

/// By Brandes's algorithm (J. Math. Sociol. 25, 2001), in parallel: from every node while n m is
/// below some hundred million, and otherwise from a sample of as many as that allows.
TopBetweenness top_betweenness(const Graph& graph, Seed seed);

/// The share of the nodes in the largest component once the 1% of highest degree are gone.
double giant_without_hubs(const Graph& graph);

}  // namespace topoforge
