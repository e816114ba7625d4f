#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "sample/steer/tuning.hpp"
#include "topoforge/types.hpp"

namespace topoforge {

/// The number of a sum in Penalties.
using SumId = Count;

struct SumChange {
  SumId sum;
  double amount;
};

/// Adds up what one swap would change, with one entry for each sum that it touches.
class SumChanges {
 public:
  explicit SumChanges(std::size_t sums) : place_of_(sums, no_node), changes_(sums) {}

  void add(SumId sum, double amount) {
    // A sum without a place takes the next one, with no branch to mispredict.
    const Count place = place_of_[sum] = std::min(place_of_[sum], size_);
    size_ += Count{place == size_};
    changes_[place] = {sum, changes_[place].amount + amount};
  }

  [[nodiscard]] std::span<const SumChange> list() const { return {changes_.data(), size_}; }

  void clear() {
    for (auto& [sum, amount] : std::span(changes_).first(size_)) {
      place_of_[sum] = no_node;
      amount = 0;
    }
    size_ = 0;
  }

 private:
  std::vector<Count> place_of_;
  std::vector<SumChange> changes_;
  Count size_ = 0;
};

/// Quadratic penalties on sums over the graph, such as the triangles at the nodes of one degree.
/// A sum's energy is ((value - set point) / tolerance)^2.
class Penalties {
 public:
  /// A sum with an undefined target, or with no tolerance, is tracked but costs nothing.
  SumId add(double target, double tolerance) {
    sums_.emplace_back();
    const auto id = static_cast<SumId>(sums_.size() - 1);
    aim(id, target, tolerance);
    return id;
  }

  /// Gives a sum another target, and forgets how its set point has moved.
  void aim(SumId id, double target, double tolerance) {
    const bool is_on = tolerance > 0 && !std::isnan(target);
    sums_[id] = {sums_[id].value, is_on ? target : 0, is_on ? 1 / (tolerance * tolerance) : 0,
                 target};
  }

  [[nodiscard]] std::size_t size() const { return sums_.size(); }

  /// What the changes, which must be to different sums, would add to the energy.
  [[nodiscard]] double energy_of(std::span<const SumChange> changes) const {
    double energy = 0;
    for (const auto [id, amount] : changes) {
      const Sum& sum = sums_[id];
      energy += sum.weight * amount * (2 * (sum.value - sum.set_point) + amount);
    }
    return energy;
  }

  void apply(std::span<const SumChange> changes) {
    for (const auto [id, amount] : changes) sums_[id].value += amount;
  }

  void set(SumId id, double value) { sums_[id].value = value; }

  /// Entropy holds a sum off its set point by a steady amount. Moving the set point the other way
  /// cancels that, as integral control does. The bound is for sums that cannot reach their target.
  void move_set_points() {
    for (Sum& sum : sums_) {
      if (sum.weight == 0 || std::isnan(sum.value)) continue;
      const double most = steering_tuning.farthest_set_point / std::sqrt(sum.weight);
      const double moved =
          sum.set_point + steering_tuning.set_point_gain * (sum.target - sum.value);
      sum.set_point = std::clamp(moved, sum.target - most, sum.target + most);
    }
  }

  [[nodiscard]] double value(SumId id) const { return sums_[id].value; }
  [[nodiscard]] double error(SumId id) const { return sums_[id].value - sums_[id].target; }
  [[nodiscard]] double relative_error(SumId id) const { return error(id) / sums_[id].target; }

 private:
  struct Sum {
    /// Undefined until it is set.
    double value = undefined;
    double set_point = 0;
    double weight = 0;
    double target = 0;
  };

  std::vector<Sum> sums_;
};

}  // namespace topoforge
