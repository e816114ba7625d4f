// Brandes's algorithm (J. Math. Sociol. 25, 2001). A breadth-first search from a source counts each
// node's shortest paths. A pass back through the levels then hands each node's traffic to its
// predecessors, in proportion to their paths.
//
// Counting each arc of a path once would make a poor estimate from sampled sources, since the arcs
// near a source would be loaded as if everybody lived there. So an arc counts more the farther it
// is along the path, after Geisberger, Sanders and Schultes (ALENEX 2008), and here the first two
// not at all. A link is then measured by the many sources that are far from it.

#include "measure/centrality/arc_loads.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "graph/level_search.hpp"
#include "measure/centrality/lane_routing.hpp"

namespace topoforge {
namespace {

/// Loads are added in at most this many fixed parts, so that rounding does not depend on threads.
constexpr std::size_t most_parts = 16;
constexpr std::size_t lookahead = 8;

/// One source at a time, for graphs with long paths. Each count of paths has an exponent of its
/// own, since those across a large grid are too many for any floating-point type.
class SingleRouter {
 public:
  SingleRouter(const Adjacency& adjacency, std::span<const Count> target_weights)
      : adjacency_(adjacency),
        target_weights_(target_weights),
        search_(adjacency),
        nodes_(adjacency.size()) {}

  void add_traffic(WeightedSource source, Traffic& found) {
    Buffer<double>& loads = found.arc_loads;
    count_paths(source.node);
    const std::span<const NodeId> order = search_.visited();
    for (std::size_t place = order.size(); place-- > 0;) {
      if (place >= 2 * lookahead) {
        prefetch_line(&adjacency_.starts[order[place - 2 * lookahead]]);
        const NodeId ahead = order[place - lookahead];
        prefetch_line(&nodes_[ahead]);
        prefetch_line(&target_weights_[ahead]);
        prefetch_line(adjacency_[ahead].data());
        prefetch_line(&loads[adjacency_.starts[ahead]]);
      }
      const NodeId node = order[place];
      Node& own = nodes_[node];
      const double ending = source.weight * target_weights_[node];
      if (own.paths > 1 || own.scale > 0)
        found.log_paths += ending * (std::log(own.paths) + own.scale * std::numbers::ln2);
      double onward = 0;
      for (Count arc = adjacency_.starts[node]; arc < adjacency_.starts[node + 1]; ++arc) {
        const Node& next = nodes_[adjacency_.values[arc]];
        if (next.hops != own.hops + 1) continue;
        const double paths = own.paths_in_scale_of(next);
        loads[arc] += paths * next.load;
        onward += paths * next.passed;
      }
      const LevelWeights<double> factors(own.hops);
      own.load = (factors.load_of_ending * ending + factors.load_of_onward * onward) / own.paths;
      own.passed =
          (factors.passed_of_ending * ending + factors.passed_of_onward * onward) / own.paths;
    }
  }

 private:
  struct Node {
    Count hops;
    /// It has paths times 2^scale shortest paths from the source.
    int scale;
    double paths;
    /// For each of those paths, its load on the last arc and the traffic that it passes back.
    double load = 0;
    double passed = 0;

    [[nodiscard]] double paths_in_scale_of(const Node& other) const {
      return scale == other.scale ? paths : std::ldexp(paths, scale - other.scale);
    }
  };

  void count_paths(NodeId source) {
    std::ranges::fill(nodes_, Node{no_node, 0, 0});
    nodes_[source].paths = 1;
    search_.reset();
    search_.search_from(source, [&](Count hops, std::span<const NodeId> level) {
      for (std::size_t place = 0; place < level.size(); ++place) {
        if (place + 2 * lookahead < level.size()) {
          prefetch_line(&adjacency_.starts[level[place + 2 * lookahead]]);
          prefetch_line(adjacency_[level[place + lookahead]].data());
          prefetch_line(&nodes_[level[place + lookahead]]);
        }
        Node own = nodes_[level[place]];
        own.hops = hops;
        for (const NodeId neighbour : adjacency_[level[place]]) {
          const Node& before = nodes_[neighbour];
          if (before.hops >= hops) continue;
          if (before.scale > own.scale) own = {hops, before.scale, own.paths_in_scale_of(before)};
          own.paths += before.paths_in_scale_of(own);
        }
        if (own.paths > 0x1p256) own = {hops, own.scale + 256, own.paths * 0x1p-256};
        nodes_[level[place]] = own;
      }
    });
  }

  const Adjacency& adjacency_;
  std::span<const Count> target_weights_;
  LevelSearch search_;
  Buffer<Node> nodes_;
};

}  // namespace

bool is_small_world(const Adjacency& adjacency) {
  return LevelSearch(adjacency).search_from(0) < 4 * source_lanes;
}

Traffic route_traffic(const Adjacency& adjacency, std::span<const WeightedSource> sources,
                      std::span<const Count> target_weights) {
  constexpr std::size_t least_batches_per_part = 4;
  if (adjacency.values.empty() || sources.empty()) return {};
  const std::size_t part_size =
      source_lanes *
      std::max(divide_up(sources.size(), source_lanes * most_parts), least_batches_per_part);
  const bool uses_lanes = is_small_world(adjacency);
  const auto route_part = [&](std::size_t part) {
    Traffic traffic{Buffer<double>(adjacency.values.size(), 0)};
    std::span<const WeightedSource> left = sources.subspan(part * part_size);
    left = left.first(std::min(part_size, left.size()));
    if (uses_lanes) left = left.subspan(route_in_lanes(adjacency, left, target_weights, traffic));
    if (left.empty()) return traffic;
    SingleRouter router(adjacency, target_weights);
    for (const WeightedSource source : left) router.add_traffic(source, traffic);
    return traffic;
  };
  Traffic total;
  parallel_in_order(divide_up(sources.size(), part_size), thread_count(), route_part,
                    [&](std::size_t part, Traffic&& traffic) {
                      if (part == 0) {
                        total = std::move(traffic);
                        return;
                      }
                      std::ranges::transform(traffic.arc_loads, total.arc_loads,
                                             total.arc_loads.begin(), std::plus());
                      total.log_paths += traffic.log_paths;
                    });
  return total;
}

}  // namespace topoforge
