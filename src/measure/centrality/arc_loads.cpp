#include "measure/centrality/arc_loads.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>

#include "graph/level_search.hpp"

namespace topoforge {
namespace {

/// Loads are added in at most this many fixed parts, so that rounding does not depend on threads.
constexpr std::size_t most_parts = 16;
constexpr int wide_lanes = 16;
constexpr std::size_t cached_nodes = 50'000;
constexpr std::size_t lookahead = 8;

/// Brandes's two passes for several sources at once, a lane each. In a small world they reach a
/// node at only a few different distances, so that most of them cross each arc together.
class LaneCounter {
 public:
  LaneCounter(const Adjacency& adjacency, std::span<const Count> target_weights)
      : adjacency_(adjacency),
        target_weights_(target_weights),
        paths_(adjacency.size()),
        onward_(paths_.size()),
        unseen_(paths_.size()),
        arriving_(paths_.size(), 0),
        steps_(batch_size + paths_.size()) {}

  /// Adds the shortest paths from the sources over each arc. False, with nothing added, if they are
  /// too many for a float.
  bool add_loads(std::span<const WeightedSource> sources, std::span<double> loads) {
    count_paths(sources);
    Row weights = Row::Zero();
    for (std::size_t lane = 0; lane < sources.size(); ++lane)
      weights[lane] = static_cast<float>(sources[lane].weight);
    for (std::size_t node = 0; node < paths_.size(); ++node) {
      if (!(paths_[node].maxCoeff() < std::numeric_limits<float>::max() / 1e3F)) return false;
      onward_[node].setZero();
    }
    for (std::size_t level = levels_.size() - 2; level-- > 0;) {
      const std::span<const Visit> next = visits_at(level + 1);
      const Row per_hop = weights / static_cast<float>(level + 1);
      for (const auto [node, lanes] : next) {
        arriving_[node] = lanes;
        onward_[node] +=
            only(lanes, static_cast<float>(target_weights_[node]) * per_hop / paths_[node].max(1));
      }
      const auto slope = static_cast<double>(2 * level + 1);
      for_each_step(level, arriving_, onward_, [&](const Step& step) {
        const Row onward = only(step.lanes, onward_[step.to]);
        onward_[step.from] += onward;
        loads[step.arc] += slope * static_cast<double>((paths_[step.from] * onward).sum());
      });
      for (const auto [node, lanes] : next) arriving_[node] = 0;
    }
    return true;
  }

 private:
  using Row = Eigen::Array<float, wide_lanes, 1, Eigen::DontAlign>;
  using Mask = std::uint16_t;
  struct Visit {
    NodeId node;
    Mask lanes;
  };
  struct Step {
    NodeId from;
    NodeId to;
    Count arc;
    Mask lanes;
  };
  static constexpr std::size_t batch_size = 256;

  /// The row with 0 in the other lanes.
  static Row only(Mask lanes, Row row) {
    static constexpr auto factors = [] {
      std::array<std::array<float, 8>, 256> table{};
      for (std::size_t bit = 0; bit < 8 * table.size(); ++bit) {
        table[bit / 8][bit % 8] = static_cast<float>(bit / 8 >> bit % 8 & 1);
      }
      return table;
    }();
    using Half = Eigen::Map<const Eigen::Array<float, 8, 1>>;
    row.head<8>() *= Half(factors[lanes % 256].data());
    row.tail<8>() *= Half(factors[lanes / 256].data());
    return row;
  }

  [[nodiscard]] std::span<const Visit> visits_at(std::size_t level) const {
    return std::span(visits_).subspan(levels_[level], levels_[level + 1] - levels_[level]);
  }

  /// Takes each arc from the level in the lanes that are open at its head. The arcs are sifted
  /// first, without a branch. `rows` are those that `take` needs at the heads.
  template <class Take>
  void for_each_step(std::size_t level, const Buffer<Mask>& open, const Buffer<Row>& rows,
                     const Take& take) {
    const bool is_large = paths_.size() > cached_nodes;
    Step* const steps = steps_.data();
    const NodeId* const neighbours = adjacency_.values.data();
    const Mask* const open_at = open.data();
    for (std::size_t place = levels_[level], end = levels_[level + 1]; place < end;) {
      std::size_t count = 0;
      for (; place < end && count < batch_size; ++place) {
        if (is_large && place + 3 * lookahead < end) {
          prefetch_line(&adjacency_.starts[visits_[place + 3 * lookahead].node]);
          const NodeId later = visits_[place + 2 * lookahead].node;
          prefetch_line(adjacency_[later].data());
          prefetch_line(&paths_[later]);
          prefetch_line(&rows[later]);
          for (const NodeId to : adjacency_[visits_[place + lookahead].node])
            prefetch_line(open_at + to);
        }
        const auto [node, lanes] = visits_[place];
        for (Count arc = adjacency_.starts[node], stop = adjacency_.starts[node + 1]; arc < stop;
             ++arc) {
          const NodeId to = neighbours[arc];
          const Mask taken = lanes & open_at[to];
          steps[count] = {node, to, arc, taken};
          count += taken != 0;
        }
      }
      for (std::size_t index = 0; index < count; ++index) {
        if (is_large && index + 2 * lookahead < count)
          prefetch_line(&rows[steps[index + 2 * lookahead].to]);
        take(steps[index]);
      }
    }
  }

  void count_paths(std::span<const WeightedSource> sources) {
    std::ranges::fill(paths_, Row::Zero());
    std::ranges::fill(unseen_, ~0);
    visits_.clear();
    for (std::size_t lane = 0; lane < sources.size(); ++lane) {
      paths_[sources[lane].node][lane] = 1;
      visits_.push_back({sources[lane].node, static_cast<Mask>(1U << lane)});
    }
    levels_ = {0};
    while (levels_.back() < visits_.size()) {
      const std::size_t level = levels_.size() - 1;
      levels_.push_back(visits_.size());
      for (const auto [node, lanes] : visits_at(level)) unseen_[node] ^= lanes;
      for_each_step(level, unseen_, paths_, [&](const Step& step) {
        paths_[step.to] += only(step.lanes, paths_[step.from]);
        if (arriving_[step.to] == 0) visits_.push_back({step.to, 0});
        arriving_[step.to] |= step.lanes;
      });
      for (Visit& visit : std::span(visits_).subspan(levels_.back())) {
        visit.lanes = std::exchange(arriving_[visit.node], 0);
      }
    }
  }

  const Adjacency& adjacency_;
  std::span<const Count> target_weights_;
  /// Each node's shortest paths from the source.
  Buffer<Row> paths_;
  /// The traffic that one such path carries to the node and beyond, each part over its hops.
  Buffer<Row> onward_;
  Buffer<Mask> unseen_;
  Buffer<Mask> arriving_;
  Buffer<Visit> visits_;
  /// Where each distance starts in visits_, and the end.
  std::vector<std::size_t> levels_;
  Buffer<Step> steps_;
};

/// The same for one source at a time, with an exponent of its own beside each count of paths: those
/// across a large grid are too many for any floating-point type.
class SingleCounter {
 public:
  SingleCounter(const Adjacency& adjacency, std::span<const Count> target_weights)
      : adjacency_(adjacency),
        target_weights_(target_weights),
        search_(adjacency),
        nodes_(adjacency.size()) {}

  void add_loads(WeightedSource source, std::span<double> loads) {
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
      double traffic =
          static_cast<double>(source.weight) * target_weights_[node] / std::max(own.hops, 1U);
      for (Count arc = adjacency_.starts[node]; arc < adjacency_.starts[node + 1]; ++arc) {
        const Node& next = nodes_[adjacency_.values[arc]];
        if (next.hops != own.hops + 1) continue;
        const double load = own.paths_in_scale_of(next) * next.onward;
        loads[arc] += (2.0 * own.hops + 1) * load;
        traffic += load;
      }
      own.onward = traffic / own.paths;
    }
  }

 private:
  struct Node {
    Count hops;
    /// It has paths times 2^scale shortest paths from the source.
    int scale;
    double paths;
    /// As in LaneCounter.
    double onward;

    [[nodiscard]] double paths_in_scale_of(const Node& other) const {
      return scale == other.scale ? paths : std::ldexp(paths, scale - other.scale);
    }
  };

  void count_paths(NodeId source) {
    std::ranges::fill(nodes_, Node{no_node, 0, 0, 0});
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
          if (before.scale > own.scale)
            own = {hops, before.scale, own.paths_in_scale_of(before), 0};
          own.paths += before.paths_in_scale_of(own);
        }
        if (own.paths > 0x1p256) own = {hops, own.scale + 256, own.paths * 0x1p-256, 0};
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

Buffer<double> arc_loads(const Adjacency& adjacency, std::span<const WeightedSource> sources,
                         std::span<const Count> target_weights) {
  Buffer<double> total(adjacency.values.size(), 0);
  if (total.empty()) return total;
  const std::size_t part_size = wide_lanes * divide_up(sources.size(), wide_lanes * most_parts);
  const bool is_small_world = LevelSearch(adjacency).search_from(0) < 4 * wide_lanes;
  const auto load_part = [&](std::size_t part) {
    Buffer<double> loads(total.size(), 0);
    std::span<const WeightedSource> left = sources.subspan(part * part_size);
    left = left.first(std::min(part_size, left.size()));
    if (is_small_world) {
      LaneCounter counter(adjacency, target_weights);
      while (!left.empty()) {
        const std::size_t count = std::min<std::size_t>(wide_lanes, left.size());
        if (!counter.add_loads(left.first(count), loads)) break;
        left = left.subspan(count);
      }
    }
    if (left.empty()) return loads;
    SingleCounter counter(adjacency, target_weights);
    for (const WeightedSource source : left) counter.add_loads(source, loads);
    return loads;
  };
  parallel_in_order(divide_up(sources.size(), part_size), thread_count(), load_part,
                    [&](std::size_t /*part*/, const Buffer<double>& loads) {
                      std::ranges::transform(loads, total, total.begin(), std::plus());
                    });
  return total;
}

}  // namespace topoforge
