#include <Eigen/Core>
#include <algorithm>
#include <numeric>
#include <optional>

#include "topoforge/base/random.hpp"
#include "topoforge/base/statistics.hpp"
#include "topoforge/graph/components.hpp"
#include "topoforge/measure/degrees.hpp"
#include "topoforge/measure/robustness.hpp"

namespace topoforge {
namespace {

constexpr double exact_work = 6e8;
constexpr std::size_t fewest_sources = 64;
/// Loads are added in at most this many fixed parts, so that rounding does not depend on threads.
constexpr std::size_t most_parts = 16;
constexpr int wide_lanes = 16;

/// Brandes's two passes for several sources at once, a lane each. In a small world they reach a
/// node at only a few different distances, so that most of them cross each arc together.
template <class Real, int Lanes>
class LoadCounter {
 public:
  explicit LoadCounter(const Graph& graph)
      : adjacency_(graph.out()),
        paths_(graph.node_count()),
        onward_(paths_.size()),
        unseen_(paths_.size()),
        arriving_(paths_.size(), 0),
        steps_(batch_size + max_degree(graph)) {}

  /// Adds the shortest paths from the sources over each arc. False, with nothing added, if they are
  /// too many for a Real.
  bool add_loads(std::span<const NodeId> sources, std::span<double> loads) {
    count_paths(sources);
    for (std::size_t node = 0; node < paths_.size(); ++node) {
      if (!(paths_[node].maxCoeff() < std::numeric_limits<Real>::max() / 1e3F)) return false;
      onward_[node] = paths_[node].max(1).inverse();
    }
    for (std::size_t level = levels_.size() - 1; level-- > 0;) {
      const auto next =
          level + 2 < levels_.size() ? visits_at(level + 1) : std::span<const Visit>();
      for (const auto [node, lanes] : next) arriving_[node] = lanes;
      for_each_step(level, arriving_, [&](const Step& step) {
        const Row onward = only(step.lanes, onward_[step.to]);
        onward_[step.from] += onward;
        loads[step.arc] += static_cast<double>((paths_[step.from] * onward).sum());
      });
      for (const auto [node, lanes] : next) arriving_[node] = 0;
    }
    return true;
  }

 private:
  using Row = Eigen::Array<Real, Lanes, 1>;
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
    if constexpr (Lanes > 1) {
      static constexpr auto factors = [] {
        std::array<std::array<Real, 8>, 256> table{};
        for (std::size_t bit = 0; bit < 8 * table.size(); ++bit) {
          table[bit / 8][bit % 8] = static_cast<Real>(bit / 8 >> bit % 8 & 1);
        }
        return table;
      }();
      using Half = Eigen::Map<const Eigen::Array<Real, 8, 1>>;
      row.template head<8>() *= Half(factors[lanes % 256].data());
      row.template tail<8>() *= Half(factors[lanes / 256].data());
    }
    return row;
  }

  [[nodiscard]] std::span<const Visit> visits_at(std::size_t level) const {
    return std::span(visits_).subspan(levels_[level], levels_[level + 1] - levels_[level]);
  }

  /// Takes each arc from the level in the lanes that are open at its head. The arcs are sifted
  /// first, without a branch.
  template <class Take>
  void for_each_step(std::size_t level, const Buffer<Mask>& open, const Take& take) {
    Step* const steps = steps_.data();
    const NodeId* const neighbours = adjacency_.values.data();
    const Mask* const open_at = open.data();
    for (std::size_t place = levels_[level], end = levels_[level + 1]; place < end;) {
      std::size_t count = 0;
      for (; place < end && count < batch_size; ++place) {
        const auto [node, lanes] = visits_[place];
        for (Count arc = adjacency_.starts[node], stop = adjacency_.starts[node + 1]; arc < stop;
             ++arc) {
          const NodeId to = neighbours[arc];
          const Mask taken = lanes & open_at[to];
          steps[count] = {node, to, arc, taken};
          count += taken != 0;
        }
      }
      for (std::size_t index = 0; index < count; ++index) take(steps[index]);
    }
  }

  void count_paths(std::span<const NodeId> sources) {
    std::ranges::fill(paths_, Row::Zero());
    std::ranges::fill(unseen_, ~0);
    visits_.clear();
    for (std::size_t lane = 0; lane < sources.size(); ++lane) {
      paths_[sources[lane]][lane] = 1;
      visits_.push_back({sources[lane], static_cast<Mask>(1U << lane)});
    }
    levels_ = {0};
    while (levels_.back() < visits_.size()) {
      const std::size_t level = levels_.size() - 1;
      levels_.push_back(visits_.size());
      for (const auto [node, lanes] : visits_at(level)) unseen_[node] ^= lanes;
      for_each_step(level, unseen_, [&](const Step& step) {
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
  /// Each node's shortest paths from the source.
  Buffer<Row> paths_;
  /// The pairs that one such path carries, to the node and beyond it.
  Buffer<Row> onward_;
  Buffer<Mask> unseen_;
  Buffer<Mask> arriving_;
  Buffer<Visit> visits_;
  /// Where each distance starts in visits_, and the end.
  std::vector<std::size_t> levels_;
  Buffer<Step> steps_;
};

/// Adds the loads of as many of the sources as it can, and returns the rest.
template <class Real, int Lanes>
std::span<const NodeId> add_loads(const Graph& graph, std::span<const NodeId> sources,
                                  std::span<double> loads) {
  if (sources.empty()) return sources;
  LoadCounter<Real, Lanes> counter(graph);
  while (!sources.empty()) {
    const std::size_t count = std::min<std::size_t>(Lanes, sources.size());
    if (!counter.add_loads(sources.first(count), loads)) break;
    sources = sources.subspan(count);
  }
  return sources;
}

/// The highest load of two opposite arcs together.
double top_link_load(const Adjacency& adjacency, std::span<const double> loads) {
  struct Back {
    NodeId from;
    Count arc;
  };
  const auto back = group_by_key<Back>(
      adjacency.size(), adjacency.size(), [&](std::size_t node, const auto& emit) {
        for (Count arc = adjacency.starts[node]; arc < adjacency.starts[node + 1]; ++arc) {
          if (adjacency.values[arc] < node)
            emit(adjacency.values[arc], Back{static_cast<NodeId>(node), arc});
        }
      });
  Buffer<Count> arc_to(adjacency.size());
  double top = 0;
  for (NodeId node = 0; node < adjacency.size(); ++node) {
    for (Count arc = adjacency.starts[node]; arc < adjacency.starts[node + 1]; ++arc) {
      arc_to[adjacency.values[arc]] = arc;
    }
    for (const auto [from, arc] : back[node]) top = std::max(top, loads[arc] + loads[arc_to[from]]);
  }
  return top;
}

}  // namespace

TopBetweenness top_betweenness(const Graph& graph, Seed seed) {
  if (graph.arc_count() == 0) return {};
  std::vector<NodeId> sources(graph.node_count());
  std::iota(sources.begin(), sources.end(), 0);
  const auto affordable =
      static_cast<std::size_t>(exact_work / static_cast<double>(graph.arc_count()));
  if (affordable < sources.size()) {
    Random(seed).shuffle(sources);
    sources.resize(std::min(sources.size(), std::max(affordable / 4, fewest_sources)));
  }

  const std::size_t part_size = wide_lanes * divide_up(sources.size(), wide_lanes * most_parts);
  Buffer<double> total(graph.arc_count(), 0);
  const bool is_small_world = breadth_first_order(graph).depth() < 4 * wide_lanes;
  bool overflows = false;
  const auto load_part = [&](std::size_t part) {
    Buffer<double> loads(graph.arc_count(), 0);
    std::span<const NodeId> left = std::span(sources).subspan(part * part_size);
    left = left.first(std::min(part_size, left.size()));
    if (is_small_world) left = add_loads<float, wide_lanes>(graph, left, loads);
    left = add_loads<double, 1>(graph, left, loads);
    // The paths across a large grid are too many even for a double.
    if (!add_loads<long double, 1>(graph, left, loads).empty()) loads.clear();
    return loads;
  };
  parallel_in_order(divide_up(sources.size(), part_size), thread_count(), load_part,
                    [&](std::size_t /*part*/, const Buffer<double>& loads) {
                      overflows = overflows || loads.empty();
                      std::ranges::transform(loads, total, total.begin(), std::plus());
                    });
  if (overflows) return {};

  // What leaves a node has passed through it, but for its own paths as a source.
  const Adjacency& adjacency = graph.out();
  std::vector<double> through(graph.node_count());
  for (const NodeId source : sources) through[source] -= graph.node_count() - 1;
  for (NodeId node = 0; node < through.size(); ++node) {
    through[node] += std::reduce(total.data() + adjacency.starts[node],
                                 total.data() + adjacency.starts[node + 1]);
  }
  const std::size_t pairs = sources.size() * (graph.node_count() - 1);
  return {ratio(std::ranges::max(through), pairs), ratio(top_link_load(adjacency, total), pairs)};
}

}  // namespace topoforge
