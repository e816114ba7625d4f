#pragma once

#include "sample/steer/energy.hpp"

namespace topoforge {

/// Steers the bridges and cut nodes. Cells keep those of the hanging trees, so in most networks
/// there is little to do, and the energy takes part only once a count has gone astray.
class CutEnergy : public EnergyBase {
 public:
  static constexpr Cost cost = Cost::search;

  explicit CutEnergy(SteeringState& state);

  /// Linear in the size of the graph, if the energy takes part.
  double evaluate(const Swap& swap, Evaluation& evaluation) const;
  void recount(SteeringState& state) const;
  void measure(const Snapshot& now, Seed seed, Misses& misses) const;
  void adapt(Feedback& feedback);

 private:
  SteeringState& state_;
  SumId bridges_;
  SumId cut_nodes_;
  bool takes_part_ = false;
};

}  // namespace topoforge
