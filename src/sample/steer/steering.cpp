// Steers a realisation to the model's targets, in two phases. Annealing runs rounds of swaps at a
// falling temperature. After each it reconnects the graph, measures it, and lets the energies
// adapt. The energies are only proxies for some figures, so polishing then tries small batches of
// swaps, measures all figures after each, and keeps a batch only if the misses have shrunk. The
// work depends on the graph's size and never on the clock.

#include "sample/steer/steering.hpp"

#include "base/progress.hpp"
#include "realise/connect.hpp"
#include "sample/steer/energies/list.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

constexpr const SteeringTuning& tuning = steering_tuning;

/// The mean, over the links, of the lower degree at their ends.
double mean_lower_degree(const SteeringState& state) {
  std::uint64_t sum = 0;
  for (const auto [source, target] : state.links.list.edges) {
    sum += std::min(state.neighbourhoods.degree(source), state.neighbourhoods.degree(target));
  }
  return ratio(sum, state.links.list.edges.size());
}

/// How much work a sample gets. It is at most linear in the links.
struct Schedule {
  Schedule(const SteeringState& state, const SteeringOptions& options) {
    const std::size_t links = state.links.list.edges.size();
    const auto size = static_cast<double>(links);
    rounds =
        std::clamp(tuning.links_in_all_rounds / links, tuning.least_rounds, tuning.most_rounds);
    const double share =
        std::clamp(std::pow(size / tuning.usual_links, -0.25), tuning.least_swap_share, 1.0);
    const double extra = std::min(tuning.most_extra_swaps, tuning.extra_swaps_per_link * size);
    swaps_per_round = options.effort * (tuning.swaps_per_link * share * size + extra) *
                      std::min(1.0, tuning.usual_lower_degree / mean_lower_degree(state));
    const double in_all =
        options.directed ? tuning.links_in_all_directed_trials : tuning.links_in_all_trials;
    trials = static_cast<std::size_t>(
        options.effort * std::clamp(in_all / size, tuning.least_trials, tuning.most_trials));
  }

  [[nodiscard]] double temperature(std::size_t round) const {
    return tuning.first_temperature *
           std::pow(tuning.last_temperature / tuning.first_temperature, ratio(round, rounds - 1));
  }

  std::size_t rounds;
  double swaps_per_round;
  std::size_t trials;
};

class Steering {
 public:
  Steering(Links& links, std::span<const NodeRun> runs, const Targets& targets,
           const SteeringOptions& options)
      : options_(options),
        state_(links, runs, targets, options.seed),
        annealer_(state_),
        schedule_(state_, options),
        counter_(options.progress, 2 * schedule_.rounds) {}

  /// The misses, if they are so small that there is nothing to steer, as where degrees fix the
  /// graph.
  [[nodiscard]] std::optional<Misses> negligible_misses() const {
    constexpr double rounding = 1e-6;
    if (annealer_.tracked_misses().total() > rounding) return std::nullopt;
    Misses misses = measure(snapshot(), options_.seed, Measuring::all);
    // Paths are measured by samples, and so cannot be held to as close a limit. A path or a ring
    // has only one shape, so any miss there is an error of measurement.
    const bool is_path_or_ring = !options_.directed && state_.degree_classes.back().degree <= 2;
    if (misses.total() <= tuning.close_enough || is_path_or_ring) return misses;
    return std::nullopt;
  }

  void anneal() {
    for (std::size_t round = 0; round < schedule_.rounds;) {
      const Snapshot now = run_round(schedule_.temperature(round));
      const Misses misses = measure(now, state_.random(), Measuring::with_feedback);
      annealer_.adapt(misses);
      const std::size_t stride = can_hurry(now, misses) ? tuning.hurried_rounds : 1;
      const std::size_t next = std::min(round + stride, schedule_.rounds);
      for (; round < next; ++round) counter_.advance();
    }
  }

  Misses polish() {
    // Every trial is measured from the same sources, or chance would pose as progress.
    const Seed sources = state_.random();
    Misses best = measure(snapshot(), sources, Measuring::all);
    const double most_swaps = schedule_.swaps_per_round /
                              std::max(ratio(schedule_.trials, tuning.rounds_in_all_trials), 1.0);
    double swaps = most_swaps;
    for (std::size_t trial = 0; trial < schedule_.trials && best.total() > tuning.close_enough;
         ++trial) {
      const std::size_t made = annealer_.try_undoable_swaps(static_cast<std::size_t>(swaps) + 1,
                                                            tuning.last_temperature);
      const bool is_better = made > 0 && improves(best, sources);
      if (!is_better) annealer_.undo();
      swaps *= is_better || made < 2 ? tuning.growth_if_kept : tuning.shrinkage_if_refused;
      swaps = std::min(swaps, most_swaps);
      if (trial % (schedule_.trials / schedule_.rounds + 1) == 0) counter_.advance();
    }
    return best;
  }

 private:
  [[nodiscard]] Snapshot snapshot() const { return {state_, options_.directed}; }

  [[nodiscard]] Misses measure(const Snapshot& now, Seed sources, Measuring which) const {
    Misses misses = annealer_.tracked_misses();
    annealer_.measure(now, sources, which, misses);
    return misses;
  }

  /// The annealer sees only small components break off, so the graph may need reconnecting. A round
  /// after which that fails is taken back, and the next ones are shorter.
  Snapshot run_round(double temperature) {
    // Triangles are the slowest to build, so a graph that is short of them gets longer rounds.
    const double stretch =
        std::clamp(-100 * annealer_.tracked_misses().of("clustering"), 1.0, tuning.longest_stretch);
    edges_before_round_ = state_.links.list.edges;
    annealer_.try_swaps(static_cast<std::size_t>(shortening_ * stretch * schedule_.swaps_per_round),
                        temperature);
    shortening_ = std::min(2 * shortening_, 1.0);
    if (Snapshot now = snapshot(); now.is_connected(state_.links.connectivity)) return now;
    if (!connect(state_.links, state_.swapper, state_.random, tuning.connecting_rounds)) {
      state_.swapper.restore(edges_before_round_);
      shortening_ /= 8;
    }
    annealer_.recount();
    return snapshot();
  }

  /// Whether a large graph is on its targets already, so that it can be cooled in fewer rounds.
  [[nodiscard]] bool can_hurry(const Snapshot& now, Misses misses) const {
    constexpr double limit = 2 * tuning.close_enough;
    if (state_.links.list.edges.size() < tuning.least_links_to_hurry || misses.total() > limit) {
      return false;
    }
    annealer_.measure(now, options_.seed, Measuring::without_feedback, misses);
    return misses.total() <= limit;
  }

  /// Replaces `best` if the graph is now connected and nearer to its targets. Each figure can only
  /// add to the total, so the costly ones are measured last, and only if there is still hope.
  bool improves(Misses& best, Seed sources) const {
    Misses misses = annealer_.tracked_misses();
    if (misses.total() >= best.total()) return false;
    const Snapshot now = snapshot();
    if (!now.is_weakly_connected()) return false;
    for (const Measuring which : {Measuring::without_feedback, Measuring::with_feedback}) {
      annealer_.measure(now, sources, which, misses);
      if (misses.total() >= best.total()) return false;
    }
    if (!now.is_connected(state_.links.connectivity)) return false;
    best = std::move(misses);
    return true;
  }

  const SteeringOptions& options_;
  SteeringState state_;
  FaithfulAnnealer annealer_;
  Schedule schedule_;
  ProgressCounter counter_;
  Buffer<Edge> edges_before_round_;
  double shortening_ = 1;
};

}  // namespace

Misses steer(Links& links, std::span<const NodeRun> runs, const Targets& targets,
             const SteeringOptions& options) {
  Steering steering(links, runs, targets, options);
  if (std::optional<Misses> misses = steering.negligible_misses()) return std::move(*misses);
  steering.anneal();
  return steering.polish();
}

}  // namespace topoforge
