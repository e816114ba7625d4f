// Eccentricities from bounds, which usually need far fewer searches than one from each node. A
// search from any source gives every node a lower bound: its distance to that source. For an upper
// bound take a central node c, and search from all nodes that are more than r hops from it. No
// other node can be farther from v than d(v, c) + r, so once v's lower bound reaches that, it is
// v's eccentricity (Li, Qiao, Qin, Chang, Zhang and Lin, SIGMOD 2022). Real networks have a thin
// fringe, and a few batches of multi-source search settle nearly all nodes.
//
// Random graphs and rings have no fringe. There a sample of the open nodes is searched instead.

#include "measure/distance/eccentricity.hpp"

#include <algorithm>
#include <numeric>

#include "base/random.hpp"
#include "graph/level_search.hpp"
#include "measure/distance/balls.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

class EccentricityBounds {
 public:
  /// Finds a centre by a few single searches. They start at the largest hub, and go in turn to the
  /// node farthest from the last source and to the one with the least lower bound.
  explicit EccentricityBounds(const Graph& graph)
      : lower_(graph.node_count(), 0), open_(graph.node_count()) {
    constexpr int sweeps = 7;
    std::iota(open_.begin(), open_.end(), 0);
    NodeId source =
        std::ranges::max(open_, {}, [&](NodeId node) { return graph.out().size_of(node); });
    LevelSearch search(graph.out());
    for (int sweep = 0; sweep < sweeps; ++sweep) {
      Groups<NodeId> levels;
      search.reset();
      lower_[source] = search.search_from(source, [&](Count hops, std::span<const NodeId> level) {
        for (const NodeId node : level) lower_[node] = std::max(lower_[node], hops);
        levels.append(level);
      });
      source = sweep % 2 == 0
                   ? levels.values.back()
                   : std::ranges::min(open_, {}, [&](NodeId node) { return lower_[node]; });
      if (sweep == 0 || levels.size() < levels_.size()) levels_ = std::move(levels);
      // Even the least lower bound shows that no node is over a hop more central than the best.
      if (sweep % 2 == 1 && lower_[source] + 1 >= radius()) break;
    }
    unsearched_ = graph.node_count();
    hops_to_centre_.resize(graph.node_count());
    for (Count hops = 0; hops < levels_.size(); ++hops) {
      for (const NodeId node : levels_[hops]) hops_to_centre_[node] = hops;
    }
    close_settled();
  }

  /// The centre's eccentricity.
  [[nodiscard]] Count radius() const { return static_cast<Count>(levels_.size() - 1); }
  [[nodiscard]] std::span<const Count> lower() const { return lower_; }
  /// The nodes whose lower bound may not be their eccentricity.
  [[nodiscard]] std::span<const NodeId> open() const { return open_; }

  /// How many more nodes of the fringe must be searched before the upper bounds fall by a hop.
  [[nodiscard]] std::size_t left_in_level() const {
    return unsearched_ - levels_.starts[fringe_hops()];
  }

  /// Searches from the next nodes of the fringe.
  void search_fringe(Balls& balls) {
    const std::size_t count = std::min(balls.lanes(), unsearched_);
    unsearched_ -= count;
    search(balls, std::span(levels_.values).subspan(unsearched_, count));
    close_settled();
  }

  /// Searches from some open nodes, which settles them.
  void search_open(Balls& balls) {
    const std::size_t left = open_.size() - std::min(balls.lanes(), open_.size());
    search(balls, std::span(open_).subspan(left));
    open_.resize(left);
    close_settled();
  }

  /// Raises all lower bounds, and those of the sources to their eccentricities.
  void search(Balls& balls, std::span<const NodeId> sources) {
    for (std::size_t lane = 0; lane < sources.size(); ++lane) balls.mark_bit(sources[lane], lane);
    const std::vector<Count> of_lane = balls.grow_to_farthest(lower_);
    for (std::size_t lane = 0; lane < sources.size(); ++lane) lower_[sources[lane]] = of_lane[lane];
  }

 private:
  /// All nodes that are farther from the centre than this have been sources.
  [[nodiscard]] Count fringe_hops() const {
    return unsearched_ == 0 ? 0 : hops_to_centre_[levels_.values[unsearched_ - 1]];
  }

  void close_settled() {
    const Count fringe = fringe_hops();
    std::erase_if(open_, [&](NodeId node) {
      return hops_to_centre_[node] > fringe || lower_[node] >= hops_to_centre_[node] + fringe;
    });
  }

  std::vector<Count> lower_;
  std::vector<NodeId> open_;
  /// The nodes by their distance from the centre. All but the first `unsearched_` have been
  /// sources.
  Groups<NodeId> levels_;
  std::size_t unsearched_ = 0;
  Buffer<Count> hops_to_centre_;
};

/// The sum of all eccentricities, with those of the open nodes estimated from a sample. The lower
/// bounds serve as a control variate: where they are nearly right, little error is left.
Estimate estimate_total(EccentricityBounds& bounds, Balls& balls, std::size_t batches, Seed seed) {
  const std::vector<Count> before(bounds.lower().begin(), bounds.lower().end());
  std::vector<NodeId> sample(bounds.open().begin(), bounds.open().end());
  const auto open = static_cast<double>(sample.size());
  double open_total = 0;
  for (const NodeId node : sample) open_total += before[node];
  Random(seed).shuffle(sample);
  sample.resize(std::min(sample.size(), batches * balls.lanes()));
  for (std::size_t first = 0; first < sample.size(); first += balls.lanes()) {
    bounds.search(balls,
                  std::span(sample).subspan(first, std::min(balls.lanes(), sample.size() - first)));
  }

  Moments eccentricities;
  Moments gaps;
  for (const NodeId node : sample) {
    eccentricities.add(bounds.lower()[node]);
    gaps.add(bounds.lower()[node] - before[node]);
  }
  const double total = std::reduce(before.begin(), before.end(), 0.0);
  const Estimate by_gaps{total + open * gaps.mean(), open * gaps.standard_error()};
  const Estimate direct{total - open_total + open * eccentricities.mean(),
                        open * eccentricities.standard_error()};
  Estimate best = std::ranges::min(by_gaps, direct, {}, &Estimate::standard_error);
  // A sample in which all agree still leaves room for about one node in as many to be a hop off.
  best.standard_error = std::max(best.standard_error, open / static_cast<double>(sample.size()));
  return best;
}

}  // namespace

Eccentricities measure_eccentricities(const Graph& graph, Seed seed, double work_limit) {
  if (graph.node_count() == 0) return {};
  EccentricityBounds bounds(graph);
  // Where paths are long, sources seldom arrive together, and each lane costs about three rounds.
  const bool is_deep = bounds.radius() > lanes_of(Sketch::bits64);
  Balls balls(graph, is_deep ? Sketch::bits64 : sketch_for(graph.node_count()));
  const Count rounds = is_deep ? 3 * lanes_of(Sketch::bits64) : 2 * bounds.radius() + 1;
  const auto batch_work = static_cast<double>((graph.arc_count() + graph.node_count()) * rounds);
  const auto affordable = static_cast<std::size_t>(work_limit / batch_work);
  const std::size_t sample_batches = std::clamp<std::size_t>(affordable / 4, 1, 8);
  const auto result_of = [&](Estimate total) {
    return Eccentricities{
        {total.value / graph.node_count(), total.standard_error / graph.node_count()},
        {bounds.lower().begin(), bounds.lower().end()}};
  };

  // Each batch goes to whichever needs fewer searches: the fringe's next level, or the open nodes.
  for (std::size_t batch = 0; !bounds.open().empty(); ++batch) {
    const std::size_t open = bounds.open().size();
    const std::size_t needed = std::min(open, bounds.left_in_level());
    const bool is_in_reach = batch == 0 || batch + divide_up(needed, balls.lanes()) <= affordable;
    if (!is_in_reach && open > sample_batches * balls.lanes()) {
      return result_of(estimate_total(bounds, balls, sample_batches, seed));
    }
    if (is_in_reach && open > std::max(needed, balls.lanes())) {
      bounds.search_fringe(balls);
    } else {
      bounds.search_open(balls);
    }
  }
  return result_of({std::reduce(bounds.lower().begin(), bounds.lower().end(), 0.0)});
}

}  // namespace topoforge
