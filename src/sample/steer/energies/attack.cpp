// An attack removes nodes by falling degree, so the degrees already say who is left when the
// network should fall apart. Those that are left hold together if their links lead to each other.
// Each link therefore earns the chance that both of its ends are left.

#include "sample/steer/energies/attack.hpp"

#include "measure/failure/percolation.hpp"

namespace topoforge {

AttackEnergy::AttackEnergy(SteeringState& state)
    : state_(state),
      chances_(state.links.list.node_count, 0),
      control_(-steering_tuning.most_attack_control, steering_tuning.most_attack_control) {
  if (!state.has_target("hubs_to_halve")) return;
  double left = (1 - state.targets.of("hubs_to_halve")) * static_cast<double>(chances_.size());
  std::vector<float> chance_in_class;
  for (const DegreeClass& own : state.degree_classes) {
    const auto nodes = static_cast<double>(own.nodes);
    chance_in_class.push_back(static_cast<float>(std::clamp(left / nodes, 0.0, 1.0)));
    left -= nodes;
  }
  for (NodeId node = 0; node < chances_.size(); ++node)
    chances_[node] = chance_in_class[state.degree_class_of[node]];
}

void AttackEnergy::measure(const Snapshot& /*now*/, Seed seed, Misses& misses) const {
  if (!state_.has_target("hubs_to_halve")) return;
  const std::size_t steps = steering_tuning.attack_steps;
  state_.add_miss("hubs_to_halve",
                  hubs_to_halve_within(steps, state_.neighbourhoods.lists(), seed).value, misses);
}

void AttackEnergy::adapt(Feedback& feedback) {
  measure(feedback.now, feedback.seed, feedback.misses);
  if (!feedback.misses.figures.contains("hubs_to_halve")) return;
  control_.update(steering_tuning.side_gain * feedback.misses.of("hubs_to_halve"));
  reward_ = static_cast<float>(steering_tuning.attack_reward * control_.strength());
}

}  // namespace topoforge
