#pragma once

#include "sample/steer/controller.hpp"
#include "sample/steer/energy.hpp"

namespace topoforge {

/// Steers hubs_to_halve. It is a reward for each link that would outlast the attack, whose strength
/// is set by feedback.
class AttackEnergy : public EnergyBase {
 public:
  static constexpr Cost cost = Cost::constant;

  explicit AttackEnergy(SteeringState& state);

  float evaluate(const Swap& swap, Evaluation& /*evaluation*/) const {
    return reward_ * (chances_[swap.first] - chances_[swap.second]) *
           (chances_[swap.first_partner] - chances_[swap.second_partner]);
  }
  void measure(const Snapshot& now, Seed seed, Misses& misses) const;
  void adapt(Feedback& feedback);
  void prefetch(NodeId node) const { prefetch_line(&chances_[node]); }

 private:
  const SteeringState& state_;
  /// Each node's chance to outlast the attack.
  Buffer<float> chances_;
  Controller control_;
  float reward_ = 0;
};

}  // namespace topoforge
