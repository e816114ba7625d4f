#pragma once

#include "sample/steer/energy.hpp"

namespace topoforge {

/// Steers the lengths of the links between placed nodes, and with them the latencies.
class LengthEnergy : public EnergyBase {
 public:
  explicit LengthEnergy(SteeringState& state);

  /// O(1).
  double evaluate(const Swap& swap, Evaluation& evaluation) const;
  void recount(SteeringState& state) const;
  void report(Misses& misses) const;
  /// Moves nodes within their areas, which lines them up along their cables as real ones are.
  void adapt(Feedback& feedback);
  /// Moves them further, so that the busy routes are as straight as the original's.
  void finish();
  void prefetch(NodeId node) const {
    if (locations_ != nullptr) prefetch_line(&locations_->places().of_node[node]);
  }

 private:
  using Changes = std::array<SumChange, 4>;

  [[nodiscard]] Changes no_changes() const {
    return {{{lengths_, 0}, {log_lengths_, 0}, {loaded_lengths_, 0}, {radii_, 0}}};
  }
  void add_link(double length, double times, Changes& changes) const;
  [[nodiscard]] double radius_of(const Place& place) const {
    return std::sqrt(squared_chord(place, centre_));
  }
  void aim_at(double stretching, double strictness);
  /// `loads` is empty, or has one for each link.
  void move_nodes(std::span<const double> loads);

  SteeringState& state_;
  /// Null if there is nothing to steer.
  Locations* locations_;
  SumId lengths_ = 0;
  SumId log_lengths_ = 0;
  /// Each length times the share of all paths on the link, which adds up to about the mean path.
  SumId loaded_lengths_ = 0;
  /// The nodes' distances from the centre. Unless they are held, paths shorten by shrinking the
  /// map.
  SumId radii_ = 0;
  Place centre_{};
};

}  // namespace topoforge
