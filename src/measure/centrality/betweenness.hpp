#pragma once

#include "graph/hanging_trees.hpp"
#include "topoforge/metrics.hpp"

namespace topoforge {

/// Where the traffic goes when all pairs of nodes send the same, spread evenly over their shortest
/// paths. A link's or node's betweenness is the share of the pairs' traffic that passes through it.
struct Betweenness {
  Estimate top_node;
  Estimate top_link;
  /// The share of all links' betweenness on the busiest 1% of them, or on the busiest one.
  Estimate top_link_load;
  /// The geometric mean, over the pairs, of their number of shortest paths.
  Estimate equal_cost_paths;
  /// Every link, by the graph's own node ids, and its betweenness.
  Buffer<Edge> links;
  Buffer<double> of_link;
  /// By the same ids. It is a difference, which rounding or sampling may leave below 0.
  Buffer<double> of_node;
  bool is_sampled = false;
};

/// Of a connected undirected graph. Exact, to about six digits, while the 2-core's nodes times its
/// arcs are within `work_limit`, or half of it where paths are long, and otherwise from a sample of
/// sources. Parallel.
Betweenness measure_betweenness(const CoreAndTrees& graph, Seed seed, double work_limit = 1.2e9);

/// The betweenness of each edge without direction, from few sources, and 0 outside the largest
/// component.
std::vector<double> rough_edge_loads(const EdgeList& list);

struct Routing {
  double top_link_load = undefined;
  double equal_cost_paths = undefined;
};

/// Two of those figures from about so many sources, without errors. For one seed the same nodes are
/// sources in any graph, so that two similar graphs can be told apart by few.
Routing summarise_routing(const CoreAndTrees& graph, std::size_t sources, Seed seed);

}  // namespace topoforge
