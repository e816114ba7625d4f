#pragma once

#include "sample/steer/energy.hpp"

namespace topoforge {

/// Steers mean_path_length, and with it closeness. It is a cost for each link, whose strength is
/// set by feedback.
class PathEnergy : public EnergyBase {
 public:
  static constexpr bool is_cheap = true;
  static constexpr bool needs_feedback = true;

  explicit PathEnergy(SteeringState& state);

  float evaluate(const Swap& swap, Evaluation& /*evaluation*/) const {
    const Node& first = nodes_[swap.first];
    const Node& second = nodes_[swap.second];
    const Node& first_partner = nodes_[swap.first_partner];
    const Node& second_partner = nodes_[swap.second_partner];
    return cost(first, second_partner) + cost(second, first_partner) - cost(first, first_partner) -
           cost(second, second_partner);
  }
  void measure(const Snapshot& now, Seed seed, Misses& misses) const;
  void adapt(const Misses& misses, ProposalMix& mix);
  void prefetch(NodeId node) const { prefetch_line(&nodes_[node]); }

 private:
  struct Node {
    /// The logarithm of its number of short walks, as a z-score.
    float centrality;
    float log_degree;
    float x;
    float y;
  };

  [[nodiscard]] float cost(const Node& one, const Node& other) const {
    const float radial =
        -centre_pull_ * (one.centrality * other.log_degree + other.centrality * one.log_degree);
    if (length_cost_ == 0) return radial;
    const float dx = one.x - other.x;
    const float dy = one.y - other.y;
    return radial + length_cost_ * std::sqrt(dx * dx + dy * dy);
  }

  void update_control(double miss);
  void update_centralities();

  const Neighbourhoods& neighbourhoods_;
  double mean_path_length_;
  double closeness_;
  Buffer<Node> nodes_;
  /// Above 0 it lengthens paths. It sets the two strengths below.
  double control_ = 0;
  double step_ = 0;
  float centre_pull_ = 0;
  float length_cost_ = 0;
};

}  // namespace topoforge
