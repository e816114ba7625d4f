#pragma once

#include "sample/steer/energy.hpp"

namespace topoforge {

/// Steers each node to its coreness and onion layer. It is the weighted number of neighbours by
/// which the nodes miss two bounds.
class OnionEnergy : public EnergyBase {
 public:
  static constexpr Cost cost = Cost::constant;

  explicit OnionEnergy(SteeringState& state);

  float evaluate(const Swap& swap, Evaluation& /*evaluation*/) const {
    return change_at(swap.first, swap.first_partner, swap.second_partner) +
           change_at(swap.second, swap.second_partner, swap.first_partner) +
           change_at(swap.first_partner, swap.first, swap.second) +
           change_at(swap.second_partner, swap.second, swap.first);
  }
  void apply(const Swap& swap);
  void recount(SteeringState& state);
  void measure(const Snapshot& now, Seed seed, Misses& misses) const;
  /// Adds to the weight of each node that misses its bounds, and focuses the proposals on those.
  void adapt(Feedback& feedback);
  void prefetch(NodeId node) const { prefetch_line(&nodes_[node]); }

 private:
  struct Node {
    Count layer;
    /// The earliest layer whose nodes must keep this one from being peeled off sooner.
    Count supporting_layer;
    /// The neighbours from its own layer on, less the most that it may have.
    int excess;
    /// The fewest neighbours that it needs from the supporting layer on, less those that it has.
    int lack;
    float weight;
    /// A node of a tree that hangs from a core needs its one link toward that, or would fall off.
    bool is_in_hanging_tree;

    [[nodiscard]] int violations() const {
      return std::max(excess, is_in_hanging_tree ? -excess : 0) + std::max(lack, 0);
    }
    void count(const Node& neighbour, int times) {
      excess += neighbour.layer >= layer ? times : 0;
      lack -= neighbour.layer >= supporting_layer ? times : 0;
    }
  };

  [[nodiscard]] Node after(NodeId node, NodeId lost, NodeId won) const {
    Node changed = nodes_[node];
    changed.count(nodes_[lost], -1);
    changed.count(nodes_[won], 1);
    return changed;
  }
  [[nodiscard]] float change_at(NodeId node, NodeId lost, NodeId won) const {
    return nodes_[node].weight *
           static_cast<float>(after(node, lost, won).violations() - nodes_[node].violations());
  }

  Buffer<Node> nodes_;
  /// The coreness that each node is meant to have.
  Buffer<Count> coreness_;
  /// How many missed their bounds after the last round.
  std::size_t violating_nodes_ = 0;
};

}  // namespace topoforge
