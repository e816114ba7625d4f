#pragma once

#include "measure/centrality/arc_loads.hpp"

namespace topoforge {

/// Adds the sources' traffic as route_traffic() defines it, on the calling thread. Stops before a
/// batch that has more shortest paths than a float can count, and returns how many sources it did.
std::size_t route_in_lanes(const Adjacency& adjacency, std::span<const WeightedSource> sources,
                           std::span<const Count> target_weights, Traffic& traffic);

/// What a node `hops` from the source does with the traffic that ends there and with that which it
/// carries onward, so that the arcs get the weights that Traffic describes. Onward traffic is kept
/// divided by d - 3, since a factor for each level then makes the weight 2 (i - 1) / (d - 3).
template <class Number>
struct LevelWeights {
  explicit LevelWeights(std::size_t hops) {
    if (hops < 2) return;
    load_of_ending = 2;
    load_of_onward = hops == 2 ? 1 : static_cast<Number>(2 * (hops - 2));
    if (hops == 3) passed_of_ending = 1;
    if (hops <= 3) return;
    passed_of_ending = 1 / static_cast<Number>(hops - 3);
    passed_of_onward = 1;
  }

  /// For the load on the arcs into the node.
  Number load_of_ending = 0;
  Number load_of_onward = 0;
  /// For what becomes its predecessors' onward traffic.
  Number passed_of_ending = 0;
  Number passed_of_onward = 0;
};

}  // namespace topoforge
