#pragma once

#include <span>
#include <vector>

#include "base/random.hpp"
#include "graph/components.hpp"
#include "graph/level_search.hpp"
#include "measure/distance/balls.hpp"

namespace topoforge {

struct NodeHash {
  Seed seed;
  /// Each node's name, if that is not its id.
  std::span<const NodeId> names;

  std::uint64_t operator()(NodeId node) const {
    return derive_seed(seed, names.empty() ? node : names[node]);
  }
};

struct Sampling {
  /// For each component, up to 512. Those of lowest hash are taken, so that they change as little
  /// as they can while a graph grows.
  std::size_t sources;
  NodeHash hash;
  /// Gives fewer to the components that hold few of the pairs. The pairs are then counted at least
  /// as precisely as in a connected graph, and no node's reach is kept.
  bool spares_small_components = false;
  /// Gives the nodes that reach too few sources a stand-in, which is right only on average.
  bool fills_in_short_reaches = true;
};

struct SampledReach {
  /// Scaled up to all pairs.
  Reach reach;
  /// Those of the last component, and so of all of a connected graph.
  std::vector<NodeId> sources;
};

/// All that one node reaches, by a plain search.
NodeReach reach_of_node(LevelSearch& search, NodeId node);

SampledReach search_from_sample(const Graph& graph, const BreadthFirstOrder& order,
                                const Sampling& sampling);

}  // namespace topoforge
