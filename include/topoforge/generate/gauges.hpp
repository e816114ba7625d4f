#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "topoforge/base/types.hpp"

namespace topoforge {

/// Sums over a graph that are each pulled toward a target as by a spring. A swap first notes what
/// it would change, and then keeps or discards that.
class Gauges {
 public:
  /// Returns the new gauge's number. Its energy is 1 at `slack` from its aim; 0 turns it off.
  Count add(double target, double slack) {
    gauges_.push_back(
        {.aim = target, .stiffness = slack > 0 ? 1 / (slack * slack) : 0, .target = target});
    touched_.push_back(0);
    return static_cast<Count>(gauges_.size() - 1);
  }

  void note(Count number, double change) {
    Gauge& gauge = gauges_[number];
    gauge.pending += change;
    touched_[touched_count_] = number;
    touched_count_ += std::exchange(gauge.is_touched, true) ? 0 : 1;
  }

  /// What the noted changes would add to the energy.
  [[nodiscard]] double pending_energy() const {
    double energy = 0;
    for (std::size_t index = 0; index < touched_count_; ++index) {
      const Gauge& gauge = gauges_[touched_[index]];
      energy += gauge.stiffness * gauge.pending * (2 * (gauge.value - gauge.aim) + gauge.pending);
    }
    return energy;
  }

  void settle(bool keep) {
    for (; touched_count_ > 0; --touched_count_) {
      Gauge& gauge = gauges_[touched_[touched_count_ - 1]];
      gauge.value += keep ? gauge.pending : 0;
      gauge.pending = 0;
      gauge.is_touched = false;
    }
  }

  void clear_values() {
    for (Gauge& gauge : gauges_) gauge.value = 0;
  }

  /// Entropy holds a sum off its target by a steady amount, which moving the aim makes up for. The
  /// pull on a sum that cannot reach its target stays below `most_slacks`.
  void correct_aims(double rate, double most_slacks) {
    for (Gauge& gauge : gauges_) {
      if (gauge.stiffness == 0) continue;
      const double most = most_slacks / std::sqrt(gauge.stiffness);
      gauge.aim = std::clamp(gauge.aim + rate * (gauge.target - gauge.value), gauge.target - most,
                             gauge.target + most);
    }
  }

  [[nodiscard]] double error(Count number) const {
    return gauges_[number].value - gauges_[number].target;
  }
  [[nodiscard]] double target(Count number) const { return gauges_[number].target; }

 private:
  struct Gauge {
    double value = 0;
    double pending = 0;
    double aim = 0;
    double stiffness = 0;
    double target = 0;
    bool is_touched = false;
  };

  std::vector<Gauge> gauges_;
  /// One longer than gauges_, for the branch-free append.
  std::vector<Count> touched_{0};
  std::size_t touched_count_ = 0;
};

}  // namespace topoforge
