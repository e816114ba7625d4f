#pragma once

#include "base/progress.hpp"
#include "sample/steer/energies/list.hpp"
#include "sample/steer/schedule.hpp"

namespace topoforge {

/// How far a graph is from all of its targets together: 0 if it is on them, and about 0.4 for each
/// figure that is off by its tolerance.
double loss_of(const Misses& misses);

/// Steers an annealed graph by its figures themselves.
class Polisher {
 public:
  /// The arguments must outlive it.
  Polisher(SteeringState& state, FaithfulAnnealer& annealer, const Schedule& schedule,
           bool directed)
      : state_(state),
        annealer_(annealer),
        schedule_(schedule),
        directed_(directed),
        sources_(state.random()) {}

  /// Advances the counter by up to the schedule's rounds.
  void polish(ProgressCounter& counter);

  /// That of the graph as it is now.
  [[nodiscard]] double loss() const;

  /// The misses, from other sources than those that the graph was polished for.
  [[nodiscard]] Misses misses() const;

 private:
  /// Not if searching is so dear that a trial makes only a few swaps in a large graph.
  bool can_move_figures();
  void run_trials(double last_step, ProgressCounter& counter, bool (*is_done)(const Misses&));
  [[nodiscard]] Misses measure(Seed seed, std::size_t replicates) const;
  void add_behaviour(const Snapshot& now, Seed seed, std::size_t replicates, Misses& misses) const;
  bool keeps(Misses& present, double slack);

  SteeringState& state_;
  FaithfulAnnealer& annealer_;
  const Schedule& schedule_;
  bool directed_;
  /// Every trial is measured from the same sources, or chance would pose as progress.
  Seed sources_;
  bool measures_behaviour_ = schedule_.behaviour_steps > 0;
  double steps_ = 0;
  std::size_t rounds_counted_ = 0;
};

}  // namespace topoforge
