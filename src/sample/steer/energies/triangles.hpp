#pragma once

#include "sample/steer/energy.hpp"

namespace topoforge {

/// Steers clustering, and the triangles at the nodes of each degree.
class TriangleEnergy : public EnergyBase {
 public:
  explicit TriangleEnergy(SteeringState& state);

  /// Linear in the lower degree at the ends of each of the four links.
  double evaluate(const Swap& swap, Evaluation& evaluation) const;
  void recount(SteeringState& state) const;
  void report(Misses& misses) const;
  void adapt(Feedback& feedback) const;

 private:
  struct Class {
    /// The triangles at its nodes.
    SumId sum;
    double clustering_per_triangle;
  };

  const SteeringState& state_;
  std::vector<Class> classes_;
  /// The sum of the nodes' local clustering coefficients.
  SumId clustering_ = 0;
  /// The error in that sum which is a miss of 100%.
  double sum_per_miss_ = 1;
};

}  // namespace topoforge
