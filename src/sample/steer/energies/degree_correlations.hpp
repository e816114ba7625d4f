#pragma once

#include "sample/steer/energy.hpp"

namespace topoforge {

/// Steers assortativity, neighbour_degree and knn, and each degree's mean neighbour degree.
class CorrelationEnergy : public EnergyBase {
 public:
  explicit CorrelationEnergy(SteeringState& state);

  double evaluate(const Swap& swap, Evaluation& evaluation) const;
  void recount(SteeringState& state) const;
  void report(Misses& misses) const;
  void prefetch(NodeId node) const { prefetch_line(&nodes_[node]); }

 private:
  struct Node {
    Count degree_class;
    Count degree;
    /// Both count two-way links.
    Count out;
    Count in;
  };
  struct Class {
    /// The sum of its nodes' neighbours' degrees.
    SumId sum;
    /// What a unit of that adds to the sums for neighbour_degree and for knn.
    double neighbour_degree_weight;
    double knn_weight;
  };

  const Penalties& penalties_;
  Buffer<Node> nodes_;
  std::vector<Class> classes_;
  SumId neighbour_degree_ = 0;
  SumId knn_ = 0;
  /// The sum over the arcs of the source's out-degree times the target's in-degree.
  SumId products_ = 0;
  /// The error in that sum which is a miss of 100% in assortativity.
  double products_per_miss_ = 1;
};

}  // namespace topoforge
