// The energies are only proxies for some figures, and for others there is none. So polishing makes
// a small batch of swaps as the annealer would, measures all figures, and takes the batch back
// unless they have come closer. Where thousands of trials can be afforded, early ones may also be a
// little worse, which leaves local minima. The figures are measured from the cheapest to the
// costliest, and a trial ends as soon as the rest are unlikely to save it.

#include "sample/steer/polishing.hpp"

#include "measure/behaviour_summary.hpp"
#include "topoforge/metrics.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

constexpr const SteeringTuning& tuning = steering_tuning;

/// Quadratic within the tolerance, so that a figure on its target can give way to the others, and
/// linear beyond, so that one that cannot be reached does not spoil them.
double loss_in(std::string_view name, double miss) {
  const bool is_scored = figure_named(name).is(Figure::scored);
  return std::hypot(1, miss / (is_scored ? tuning.score_tolerance : tuning.behaviour_tolerance)) -
         1;
}

}  // namespace

double loss_of(const Misses& misses) {
  double sum = 0;
  for (const auto& [name, miss] : misses.figures) sum += loss_in(name, miss);
  return sum;
}

bool Polisher::can_move_figures() {
  const std::size_t links = state_.links.list.edges.size();
  if (links < tuning.least_links_to_hurry) return true;
  const std::size_t made = annealer_.try_undoable_swaps(
      static_cast<std::size_t>(schedule_.swaps_per_round), tuning.last_temperature,
      static_cast<std::size_t>(schedule_.search_steps_per_round / 2));
  annealer_.undo();
  return ratio(made, links) >= tuning.least_polished_share;
}

void Polisher::polish(ProgressCounter& counter) {
  if (!can_move_figures()) return;
  // Paths come first, and trials that leave out the rest of behaviour cost a fraction.
  if (schedule_.behaviour_steps > 0) {
    measures_behaviour_ = false;
    run_trials(tuning.share_for_paths * schedule_.polishing_steps, counter,
               [](const Misses& misses) {
                 return std::abs(misses.of("mean_path_length")) <= tuning.score_tolerance;
               });
    measures_behaviour_ = true;
  }
  run_trials(schedule_.polishing_steps, counter,
             [](const Misses& misses) { return loss_of(misses) <= tuning.negligible_loss; });
}

void Polisher::run_trials(double last_step, ProgressCounter& counter,
                          bool (*is_done)(const Misses&)) {
  const double trials =
      schedule_.polishing_steps /
      (schedule_.measuring_steps + (measures_behaviour_ ? schedule_.behaviour_steps : 0));
  const double share_of_round = std::min(tuning.rounds_in_all_trials / trials, 1.0);
  const double most_swaps = share_of_round * schedule_.swaps_per_round;
  const double first_slack =
      measures_behaviour_ ? tuning.slack * std::min(trials / tuning.most_trials, 1.0) : 0;
  Misses present = measure(sources_, 1);
  for (double swaps = most_swaps; steps_ < last_step && !is_done(present);) {
    // Cold batches keep what the energies hold, and hot ones get past them.
    const double temperature =
        tuning.last_temperature * std::pow(tuning.hottest_trial, state_.random.unit());
    const std::size_t steps_before = annealer_.search_steps();
    const std::size_t made = annealer_.try_undoable_swaps(
        static_cast<std::size_t>(swaps) + 1, temperature,
        static_cast<std::size_t>(share_of_round * schedule_.search_steps_per_round / 2));
    steps_ += tuning.steps_per_trial + tuning.steps_per_swap * swaps +
              static_cast<double>(annealer_.search_steps() - steps_before);

    const double progress = std::min(steps_ / schedule_.polishing_steps, 1.0);
    const double slack = first_slack * std::max(1 - progress / tuning.slack_share, 0.0) *
                         loss_of(present) * state_.random.exponential();
    const bool is_kept = made > 0 && keeps(present, slack);
    if (!is_kept) annealer_.undo();
    swaps *= is_kept || made < 2 ? tuning.growth_if_kept : tuning.shrinkage_if_refused;
    swaps = std::min(swaps, most_swaps);
    for (; ratio(rounds_counted_, schedule_.rounds) < progress; ++rounds_counted_)
      counter.advance();
  }
}

double Polisher::loss() const {
  return loss_of(measure(sources_, 1));
}

Misses Polisher::misses() const {
  return measure(derive_seed(sources_, 1), 2);
}

Misses Polisher::measure(Seed seed, std::size_t replicates) const {
  const Snapshot now(state_, directed_);
  Misses misses = annealer_.tracked_misses();
  annealer_.measure(now, seed, misses, [] { return true; });
  add_behaviour(now, seed, replicates, misses);
  return misses;
}

void Polisher::add_behaviour(const Snapshot& now, Seed seed, std::size_t replicates,
                             Misses& misses) const {
  if (!measures_behaviour_) return;
  for (const auto& [name, value] :
       summarise_behaviour(state_.links.list, now.undirected(), replicates, seed))
    state_.add_miss(name, value, misses);
}

/// Replaces `present` if the graph is now connected, and its loss is less or within the slack.
bool Polisher::keeps(Misses& present, double slack) {
  Misses misses = annealer_.tracked_misses();
  const auto has_hope = [&] {
    double change = 0;
    for (const auto& [name, miss] : present.figures) {
      change += misses.figures.contains(name) ? loss_in(name, misses.of(name)) - loss_in(name, miss)
                                              : -tuning.hoped_gain * loss_in(name, miss);
    }
    return change < slack;
  };
  if (!has_hope()) return false;
  steps_ += schedule_.measuring_steps;
  const Snapshot now(state_, directed_);
  if (!now.is_weakly_connected()) return false;
  annealer_.measure(now, sources_, misses, has_hope);
  if (!has_hope()) return false;
  steps_ += measures_behaviour_ ? schedule_.behaviour_steps : 0;
  add_behaviour(now, sources_, 1, misses);
  // A figure that has lost its value, as the detour of a tree has, is not thereby on its target.
  if (misses.figures.size() < present.figures.size() ||
      loss_of(misses) >= loss_of(present) + slack || !now.is_connected(state_.links.connectivity)) {
    return false;
  }
  present = std::move(misses);
  return true;
}

}  // namespace topoforge
