#pragma once

#include <bit>

#include "sample/steer/controller.hpp"
#include "sample/steer/energy.hpp"

namespace topoforge {

/// Steers equal_cost_paths. It is a reward for each link that lies on shortest paths, whose
/// strength is set by feedback.
class ParityEnergy : public EnergyBase {
 public:
  static constexpr Cost cost = Cost::constant;

  explicit ParityEnergy(SteeringState& state);

  float evaluate(const Swap& swap, Evaluation& /*evaluation*/) const {
    if (reward_ == 0) return 0;
    // A swap matters only for the landmarks for which both pairs of nodes differ.
    const Parities first = parities_[swap.first];
    const Parities partner = parities_[swap.first_partner];
    const Parities flipped =
        (first ^ parities_[swap.second]) & (partner ^ parities_[swap.second_partner]);
    return reward_ * static_cast<float>(2 * std::popcount(flipped & (first ^ partner)) -
                                        std::popcount(flipped));
  }
  void adapt(Feedback& feedback);

 private:
  static constexpr int landmark_count = 8;
  /// A bit for each landmark, which is set if the node's distance from it is odd.
  using Parities = std::uint32_t;

  SteeringState& state_;
  Buffer<Parities> parities_;
  Controller control_;
  float reward_ = 0;
};

}  // namespace topoforge
