// Percolation by the method of Newman and Ziff. Removing links and finding the components anew
// would be quadratic, so each order is played backwards: links or nodes are put back one by one,
// and union-find tracks the largest component all the way in one pass.
//
// In an attack, only the order among nodes of one degree is random, and once all of them are back
// it has left no trace. A figure thus depends on the order within a single degree. All lower
// degrees are put back once, and each random order starts from a copy of that state.

#include "measure/failure/percolation.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "graph/growing_components.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

/// Orders are played in this many series, each with a random stream of its own.
constexpr std::size_t series_count = 8;
constexpr std::size_t usual_step_budget = 50'000'000;

/// The mean of `play(items, random)`, which gets a copy of the items and may leave it in any order.
/// A few orders show how much they differ. More follow until the standard error should be 0.5% of
/// the mean, as far as a budget allows; a large graph's orders mostly agree so well that none do.
template <class Item, class Play>
Estimate mean_over_orders(std::span<const Item> items, std::size_t steps_per_order, Seed seed,
                          const Play& play, std::size_t step_budget = usual_step_budget) {
  constexpr double wanted_error = 0.005;
  constexpr std::size_t most_per_series = 1024;
  Moments moments;
  const auto play_series = [&](std::size_t orders) {
    std::vector<double> results(series_count * orders);
    parallel_for(series_count, [&](std::size_t series) {
      Buffer<Item> own(items.begin(), items.end());
      Random random(derive_seed(seed, moments.count() + series));
      for (double& result : std::span(results).subspan(series * orders, orders))
        result = play(std::span(own), random);
    });
    for (const double result : results) moments.add(result);
  };
  const std::size_t affordable = step_budget / series_count / (steps_per_order + 1);
  const std::size_t first = std::clamp<std::size_t>(affordable / 40, 1, 32);
  play_series(first);
  const double excess = moments.standard_error() / (wanted_error * moments.mean());
  const std::size_t needed =
      std::min({static_cast<std::size_t>(excess * excess * static_cast<double>(first)), affordable,
                most_per_series});
  if (needed > first) play_series(needed - first);
  return {moments.mean(), moments.standard_error()};
}

/// `play(random, record)` puts `total` items back, and calls `record(largest)` before each of them
/// and at the end.
template <class Play>
FailureCurve mean_curve(const Adjacency& adjacency, std::size_t total, Seed seed,
                        const Play& play) {
  const std::size_t orders =
      std::clamp<std::size_t>(500'000 / (adjacency.values.size() + 1), 1, 256);
  std::array<std::size_t, FailureCurve::points> items_left{};
  for (std::size_t point = 0; point < items_left.size(); ++point)
    items_left[point] =
        total - std::llround(FailureCurve::lost_share(point) * static_cast<double>(total));
  FailureCurve curve{.graphs = 1};
  Random random(seed);
  for (std::size_t order = 0; order < orders; ++order) {
    std::size_t points_left = FailureCurve::points;
    std::size_t restored = 0;
    play(random, [&](Count largest) {
      while (points_left > 0 && items_left[points_left - 1] == restored)
        curve.giant_shares[--points_left] += ratio(largest, orders * adjacency.size());
      ++restored;
    });
  }
  return curve;
}

/// Puts links back in random order while `goes_on(largest)`, and returns how many it has. They are
/// shuffled a block at a time, which spares the rest and lets cache misses overlap.
template <class GoesOn>
std::size_t restore_links(NodeId nodes, std::span<Edge> links, Random& random,
                          const GoesOn& goes_on) {
  constexpr std::size_t block = 32;
  GrowingComponents components(nodes);
  std::size_t restored = 0;
  for (std::size_t shuffled = 0; goes_on(components.largest()) && restored < links.size();) {
    if (restored == shuffled) {
      for (const std::size_t end = std::min(links.size(), restored + block); shuffled < end;
           ++shuffled) {
        std::swap(links[shuffled], links[shuffled + random.below(links.size() - shuffled)]);
        components.prefetch(links[shuffled]);
      }
    }
    components.add(links[restored++]);
  }
  return restored;
}

double share_to_halve(NodeId nodes, std::span<Edge> links, Random& random) {
  const std::size_t needed =
      restore_links(nodes, links, random, [&](Count largest) { return 2 * largest < nodes; });
  return ratio(links.size() - needed + 1, links.size());
}

/// A graph without nodes, to which they are put back.
class Recovery {
 public:
  explicit Recovery(const Adjacency& adjacency)
      : adjacency_(adjacency),
        components_(static_cast<NodeId>(adjacency.size())),
        is_back_(adjacency.size(), 0) {}

  [[nodiscard]] Count nodes() const { return nodes_; }
  [[nodiscard]] Count largest() const { return std::min(nodes_, components_.largest()); }
  [[nodiscard]] bool holds_half() const { return 2 * std::size_t{largest()} >= adjacency_.size(); }

  void restore(NodeId node) {
    for (const NodeId other : adjacency_[node]) {
      if (is_back_[other] != 0) components_.add({node, other});
    }
    is_back_[node] = 1;
    ++nodes_;
  }

 private:
  const Adjacency& adjacency_;
  GrowingComponents components_;
  Buffer<std::uint8_t> is_back_;
  Count nodes_ = 0;
};

/// Puts back all nodes of lower degree than `pivot`, and then those of its degree in random orders
/// until `is_done(recovery)`. Returns the mean of `result(recovery)` at that moment.
template <class IsDone, class Result>
Estimate mean_over_ties(const Adjacency& adjacency, const Groups<NodeId>& by_degree, NodeId pivot,
                        Seed seed, const IsDone& is_done, const Result& result,
                        std::size_t step_budget = usual_step_budget) {
  const Count degree = adjacency.size_of(pivot);
  Recovery start(adjacency);
  for (const NodeId node : std::span(by_degree.values).first(by_degree.starts[degree]))
    start.restore(node);
  const std::span<const NodeId> ties = by_degree[degree];
  const std::size_t steps_to_copy = adjacency.size() / 32;
  return mean_over_orders(
      ties, steps_to_copy + ties.size() * degree, seed,
      [&](std::span<NodeId> order, Random& random) {
        random.shuffle(order);
        Recovery recovery = start;
        for (auto node = order.begin(); !is_done(recovery); ++node) recovery.restore(*node);
        return result(recovery);
      },
      step_budget);
}

}  // namespace

Estimate links_to_halve(const Adjacency& adjacency, Seed seed) {
  const auto nodes = static_cast<NodeId>(adjacency.size());
  if (nodes < 3) return {};
  const Buffer<Edge> links = links_of(adjacency);
  return mean_over_orders<Edge>(links, links.size(), seed, [&](auto order, Random& random) {
    return share_to_halve(nodes, order, random);
  });
}

double links_to_halve(const EdgeList& links, std::size_t orders, Seed seed) {
  if (links.node_count < 3) return undefined;
  double sum = 0;
  Buffer<Edge> order;
  for (std::size_t index = 0; index < orders; ++index) {
    Random random(derive_seed(seed, index));
    sum += share_to_halve(links.node_count, order = links.edges, random);
  }
  return ratio(sum, orders);
}

Estimate hubs_to_halve(const Adjacency& adjacency, Seed seed) {
  return hubs_to_halve_within(usual_step_budget, adjacency, seed);
}

Estimate hubs_to_halve_within(std::size_t step_budget, const Adjacency& adjacency, Seed seed) {
  const std::size_t nodes = adjacency.size();
  if (nodes == 0) return {};
  const Groups<NodeId> by_degree = nodes_by_degree(adjacency);
  Recovery any_order(adjacency);
  while (!any_order.holds_half()) any_order.restore(by_degree.values[any_order.nodes()]);
  return mean_over_ties(
      adjacency, by_degree, by_degree.values[any_order.nodes() - 1], seed,
      [](const Recovery& recovery) { return recovery.holds_half(); },
      [&](const Recovery& recovery) { return ratio(nodes - recovery.nodes() + 1, nodes); },
      step_budget);
}

Estimate giant_without_hubs(const Adjacency& adjacency, Seed seed) {
  const std::size_t kept = adjacency.size() - divide_up(adjacency.size(), 100);
  if (kept == 0) return {};
  const Groups<NodeId> by_degree = nodes_by_degree(adjacency);
  return mean_over_ties(
      adjacency, by_degree, by_degree.values[kept - 1], seed,
      [&](const Recovery& recovery) { return recovery.nodes() == kept; },
      [&](const Recovery& recovery) { return ratio(recovery.largest(), adjacency.size()); });
}

FailureCurve link_failure_curve(const Adjacency& adjacency, Seed seed) {
  if (adjacency.size() == 0) return {};
  Buffer<Edge> links = links_of(adjacency);
  return mean_curve(adjacency, links.size(), seed, [&](Random& random, const auto& record) {
    restore_links(static_cast<NodeId>(adjacency.size()), links, random, [&](Count largest) {
      record(largest);
      return true;
    });
  });
}

FailureCurve attack_curve(const Adjacency& adjacency, Seed seed) {
  if (adjacency.size() == 0) return {};
  Groups<NodeId> by_degree = nodes_by_degree(adjacency);
  return mean_curve(adjacency, adjacency.size(), seed, [&](Random& random, const auto& record) {
    for (std::size_t degree = 0; degree < by_degree.size(); ++degree)
      random.shuffle(by_degree[degree]);
    Recovery recovery(adjacency);
    record(0);
    for (const NodeId node : by_degree.values) {
      recovery.restore(node);
      record(recovery.largest());
    }
  });
}

}  // namespace topoforge
