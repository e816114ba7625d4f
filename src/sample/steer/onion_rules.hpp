#pragma once

#include <vector>

#include "sample/steer/local_figures.hpp"

namespace topoforge {

/// How far a graph under swaps is from having each node in its intended core and onion layer.
/// A graph has them exactly when every node meets two bounds on its neighbours' layers (Allard and
/// Hébert-Dufresne, Phys. Rev. X 9, 011023), so a swap is judged in O(1).
class OnionRules {
 public:
  explicit OnionRules(const Links& links);

  /// Looks at the graph anew.
  void recount(const Links& links);

  /// What the swap would add to the weighted number of neighbours by which nodes miss their bounds.
  [[nodiscard]] float change(const Swap& swap) const {
    return change_at(swap.first, swap.first_partner, swap.second_partner) +
           change_at(swap.second, swap.second_partner, swap.first_partner) +
           change_at(swap.first_partner, swap.first, swap.second) +
           change_at(swap.second_partner, swap.second, swap.first);
  }

  void make(const Swap& swap);

  /// Adds to the weight of each node that misses its bounds, and returns those nodes. A core
  /// stands only if all of its nodes meet theirs, so the last few misses must come to outweigh
  /// whatever holds them (Morris's breakout method, AAAI 1993).
  std::vector<NodeId> raise_weights(float step, float most);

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
    float weight = 0;
    /// A node of a tree that hangs from a core needs its one link toward that, or it would fall
    /// off.
    bool hangs = false;

    [[nodiscard]] int misses() const {
      return std::max(excess, hangs ? -excess : 0) + std::max(lack, 0);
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
           static_cast<float>(after(node, lost, won).misses() - nodes_[node].misses());
  }

  Buffer<Node> nodes_;
};

}  // namespace topoforge
