#pragma once

#include <span>
#include <vector>

#include "measure/policy/hierarchy.hpp"
#include "topoforge/metrics.hpp"

// BGP's routes by the rules of Gao and Rexford. An AS prefers a customer's route to a peer's to a
// provider's, and then the shorter. It tells its customers of all its routes, and others only of
// its own and its customers'. Siblings route as peers do.

namespace topoforge {

struct Routes {
  /// The share of the ordered pairs that have a route.
  Estimate reach;
  /// The mean over those pairs, and its ratio to that of their shortest paths without policy.
  Estimate hops;
  Estimate inflation;
  /// The pairs of each number of hops.
  DistanceCounts counts;
};

/// Exact while that takes about `work_limit` steps, and else from 2,048 or more destinations.
/// Parallel.
Routes measure_routes(const Hierarchy& hierarchy, Seed seed, std::size_t work_limit = 40'000'000);

struct Cones {
  Estimate mean;
  /// For each AS, itself and all ASes below it.
  std::vector<double> sizes;
};

/// Exact or sampled, as routes are.
Cones measure_cones(const Hierarchy& hierarchy, Seed seed, std::size_t work_limit = 200'000'000);

/// Both announce the victim's prefix as their own. They must differ.
struct Hijack {
  NodeId victim;
  NodeId attacker;
};

/// Whether an AS that is offered equally good routes to both sides takes the attacker's.
bool takes_attacker_in_tie(NodeId node, std::size_t hijack, Seed seed);

/// For each hijack, the share of all other ASes that route to the attacker. Parallel.
std::vector<double> hijack_impacts(const Hierarchy& hierarchy, std::span<const Hijack> hijacks,
                                   Seed seed);

/// The top clique, the other ASes that have customers, and the rest.
enum class Tier { clique, transit, stub };

/// The impacts of hijacks of random victims by random ASes of a tier. None if the tier is empty.
std::vector<double> impacts_of_tier(const Hierarchy& hierarchy, std::span<const NodeId> clique,
                                    Tier tier, Seed seed);

}  // namespace topoforge
