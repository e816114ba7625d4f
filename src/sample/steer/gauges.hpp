#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "topoforge/types.hpp"

namespace topoforge {

struct GaugeChange {
  Count gauge;
  double amount;
};

/// Adds up what one swap would change, with one entry for each gauge that it touches.
class GaugeNotes {
 public:
  explicit GaugeNotes(std::size_t gauges) : place_of_(gauges, no_node), changes_(gauges) {}

  void note(Count gauge, double amount) {
    const Count place = place_of_[gauge] = std::min(place_of_[gauge], size_);
    size_ += Count{place == size_};
    changes_[place] = {gauge, changes_[place].amount + amount};
  }

  [[nodiscard]] std::span<const GaugeChange> changes() const { return {changes_.data(), size_}; }

  void clear() {
    for (auto& [gauge, amount] : std::span(changes_).first(size_)) {
      place_of_[gauge] = no_node;
      amount = 0;
    }
    size_ = 0;
  }

 private:
  std::vector<Count> place_of_;
  std::vector<GaugeChange> changes_;
  Count size_ = 0;
};

/// Sums over a graph that are each pulled toward a target as by a spring.
class Gauges {
 public:
  /// Returns the new gauge's number. Its energy is 1 at `slack` from its aim; 0 turns it off.
  Count add(double target, double slack) {
    const bool is_on = slack > 0 && !std::isnan(target);
    gauges_.push_back({.aim = is_on ? target : 0,
                       .stiffness = is_on ? 1 / (slack * slack) : 0,
                       .target = target});
    return static_cast<Count>(gauges_.size() - 1);
  }

  [[nodiscard]] std::size_t size() const { return gauges_.size(); }

  /// What the changes, which must be to different gauges, would add to the energy.
  [[nodiscard]] double energy_of(std::span<const GaugeChange> changes) const {
    double energy = 0;
    for (const auto [number, amount] : changes) {
      const Gauge& gauge = gauges_[number];
      energy += gauge.stiffness * amount * (2 * (gauge.value - gauge.aim) + amount);
    }
    return energy;
  }

  void apply(std::span<const GaugeChange> changes) {
    for (const auto [number, amount] : changes) gauges_[number].value += amount;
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
    double aim = 0;
    double stiffness = 0;
    double target = 0;
  };

  std::vector<Gauge> gauges_;
};

}  // namespace topoforge
