#pragma once

#include "sample/steer/steering_state.hpp"

namespace topoforge {

/// How much work a sample gets. It is at most linear in the links, and never depends on the clock:
/// a step is a unit of work that takes about a nanosecond.
struct Schedule {
  Schedule(const SteeringState& state, double effort, bool directed);

  [[nodiscard]] double temperature(std::size_t round) const;

  std::size_t rounds;
  double swaps_per_round;
  /// From this round on the energies of Cost::search join in, for so many steps in each.
  std::size_t first_searching_round;
  double search_steps_per_round;

  double polishing_steps;
  /// What it takes to measure the energies' figures, and the other figures of behaviour.
  double measuring_steps;
  double behaviour_steps = 0;
};

}  // namespace topoforge
