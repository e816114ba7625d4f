#pragma once

#include <algorithm>
#include <cmath>

#include "sample/steer/tuning.hpp"

namespace topoforge {

/// Finds the strength of an energy by feedback from the figure that it is meant to raise. The
/// response differs a hundredfold between graphs, so the level moves by a step that grows while the
/// miss keeps its sign, and shrinks when that changes. A graph takes several rounds to follow, so a
/// term in proportion to the miss keeps the level from swinging.
class Controller {
 public:
  Controller(double least, double most) : least_(least), most_(most) {}

  [[nodiscard]] double strength() const { return strength_; }

  void update(double miss) {
    const ControlTuning& tuning = steering_tuning.control;
    const double direction = miss < 0 ? 1 : -1;
    const bool has_turned = direction * step_ < 0;
    boldness_ = std::min(
        boldness_ * (has_turned ? tuning.boldness_shrinkage : tuning.boldness_growth), 1.0);
    const double size =
        std::min({std::abs(step_) * (has_turned ? tuning.step_shrinkage : tuning.step_growth) +
                      tuning.step_per_miss * std::abs(miss),
                  tuning.most_step_per_miss * std::abs(miss),
                  boldness_ * tuning.most_step * (1 + std::abs(level_))});
    step_ = direction * std::max(size, tuning.least_step);
    level_ = std::clamp(level_ + step_, least_, most_);
    const double damping = tuning.damping * (tuning.least_damped_level + std::abs(level_)) * miss;
    strength_ = std::clamp(level_ - damping, least_, most_);
  }

 private:
  double least_;
  double most_;
  double level_ = 0;
  double step_ = 0;
  /// Scales the longest step.
  double boldness_ = 1;
  double strength_ = 0;
};

}  // namespace topoforge
