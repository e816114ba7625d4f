#pragma once

#include <vector>

#include "graph/adjacency.hpp"
#include "topoforge/metrics.hpp"

// How a connected undirected graph falls apart when its links fail in random order, or under an
// attack, which removes its nodes by falling degree in the intact graph, with ties at random. Each
// result is a mean over random orders, which run in parallel and take near O(n + m) each.

namespace topoforge {

/// The share of the links that have failed when the largest component first has under half of the
/// nodes. Undefined for fewer than three nodes, where it never has.
Estimate links_to_halve(const Adjacency& adjacency, Seed seed);

/// The same over a given number of orders. For one seed, link i has the same turns in any graph, so
/// that two similar graphs can be told apart by few orders.
double links_to_halve(const EdgeList& links, std::size_t orders, Seed seed);

/// The share of the nodes that an attack has removed by then.
Estimate hubs_to_halve(const Adjacency& adjacency, Seed seed);
/// The same, in about so many steps beyond the first order's.
Estimate hubs_to_halve_within(std::size_t step_budget, const Adjacency& adjacency, Seed seed);

/// The share of the nodes in the largest component once an attack has removed 1% of them.
Estimate giant_without_hubs(const Adjacency& adjacency, Seed seed);

/// The share of the nodes in the largest component at each FailureCurve::lost_share().
FailureCurve link_failure_curve(const Adjacency& adjacency, Seed seed);
FailureCurve attack_curve(const Adjacency& adjacency, Seed seed);

}  // namespace topoforge
