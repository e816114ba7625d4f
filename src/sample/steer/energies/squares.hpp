#pragma once

#include "sample/steer/energy.hpp"

namespace topoforge {

/// Steers the number of squares. Those are what dual-homed nodes, meshes and rings of four make,
/// and they give most pairs of nodes their several shortest paths.
class SquareEnergy : public EnergyBase {
 public:
  static constexpr Cost cost = Cost::search;

  explicit SquareEnergy(SteeringState& state);

  /// Linear in the links within two hops of two of the swap's nodes.
  double evaluate(const Swap& swap, Evaluation& evaluation) const;
  void recount(SteeringState& state) const;
  void report(Misses& misses) const;

 private:
  const SteeringState& state_;
  bool has_target_;
  SumId squares_;
};

}  // namespace topoforge
