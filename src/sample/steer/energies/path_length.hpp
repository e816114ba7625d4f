#pragma once

#include <Eigen/Core>

#include "sample/steer/controller.hpp"
#include "sample/steer/energy.hpp"

namespace topoforge {

/// Steers mean_path_length, and with it closeness. It is a cost for each link, whose strength is
/// set by feedback.
class PathEnergy : public EnergyBase {
 public:
  static constexpr Cost cost = Cost::constant;

  explicit PathEnergy(SteeringState& state);

  float evaluate(const Swap& swap, Evaluation& /*evaluation*/) const {
    const Node& first = nodes_[swap.first];
    const Node& second = nodes_[swap.second];
    const Node& first_partner = nodes_[swap.first_partner];
    const Node& second_partner = nodes_[swap.second_partner];
    const float radial =
        centre_pull_ * ((first.centrality - second.centrality) *
                            (first_partner.log_degree - second_partner.log_degree) +
                        (first.log_degree - second.log_degree) *
                            (first_partner.centrality - second_partner.centrality));
    if (length_cost_ == 0) return radial;
    // What the swap adds to the sum of the links' squared lengths.
    return radial + 2 * length_cost_ *
                        ((positions_[swap.first] - positions_[swap.second]) *
                         (positions_[swap.first_partner] - positions_[swap.second_partner]))
                            .sum();
  }
  void measure(const Snapshot& now, Seed seed, Misses& misses) const;
  void adapt(Feedback& feedback);
  void prefetch(NodeId node) const {
    prefetch_line(&nodes_[node]);
    if (length_cost_ != 0) prefetch_line(&positions_[node]);
  }

 private:
  static constexpr int landmark_count = 8;
  /// A node's distances from the landmarks, smoothed.
  using Position = Eigen::Array<float, landmark_count, 1>;

  struct Node {
    /// The logarithm of its number of short walks, as a z-score.
    float centrality;
    float log_degree;
  };

  void update_centralities();
  void update_positions();

  SteeringState& state_;
  Buffer<Node> nodes_;
  std::vector<Position> positions_;
  /// Above 0 it lengthens paths. It sets the two strengths below.
  Controller control_;
  float centre_pull_ = 0;
  float length_cost_ = 0;
  /// For how many more rounds the positions will do.
  std::size_t positions_last_ = 0;
};

}  // namespace topoforge
