#pragma once

#include <array>
#include <vector>

#include "sample/steer/local_figures.hpp"

namespace topoforge {

/// A local energy that makes paths longer or shorter, set by feedback from measuring them.
///
/// Paths grow long if nodes of high degree keep to the centre and leave the rest to each other, and
/// short if they reach out. To lengthen them further, as in a grid of cables, nodes get random
/// places in a square and long links cost energy.
class PathBias {
 public:
  PathBias(const Neighbourhoods& neighbourhoods, NodeId node_count, Random& random);

  /// `miss` is the relative error of the graph's mean path length.
  void adjust(double miss, const Neighbourhoods& neighbourhoods);

  [[nodiscard]] float change(const Swap& swap) const {
    const Node& first = nodes_[swap.first];
    const Node& second = nodes_[swap.second];
    const Node& first_partner = nodes_[swap.first_partner];
    const Node& second_partner = nodes_[swap.second_partner];
    return energy(first, second_partner) + energy(second, first_partner) -
           energy(first, first_partner) - energy(second, second_partner);
  }

  void prefetch(NodeId node) const { prefetch_line(&nodes_[node]); }

 private:
  struct Node {
    /// The logarithm of its number of short walks, in standard deviations.
    float centrality;
    float log_degree;
    float x;
    float y;
  };

  [[nodiscard]] float energy(const Node& one, const Node& other) const {
    const float radial =
        -clubbing_ * (one.centrality * other.log_degree + other.centrality * one.log_degree);
    if (locality_ == 0) return radial;
    const float across = one.x - other.x;
    const float along = one.y - other.y;
    return radial + locality_ * std::sqrt(across * across + along * along);
  }

  Buffer<Node> nodes_;
  /// Above 0 it lengthens paths. It sets the two strengths below.
  double setting_ = 0;
  double step_ = 0;
  float clubbing_ = 0;
  float locality_ = 0;
};

}  // namespace topoforge
