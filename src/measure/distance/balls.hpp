#pragma once

#include <array>
#include <span>
#include <vector>

#include "measure/distance/ball_kernels.hpp"

namespace topoforge {

/// What growing balls has found. Several growths may add to one.
struct Reach {
  explicit Reach(NodeId node_count) : nodes(node_count) {}

  void add_pairs(std::size_t hops, double pairs) {
    if (pairs_at.size() <= hops) pairs_at.resize(hops + 1);
    pairs_at[hops] += pairs;
  }
  void add(const Reach& other);

  /// The weighted number of ordered pairs at each distance; entry 0 is unused.
  std::vector<double> pairs_at{0};
  /// For each node, the marked nodes that it reaches. Empty if only the pairs are wanted.
  Buffer<NodeReach> nodes;
};

/// Grows around every node, a hop a round, a sketch of the marked nodes that it can reach. With a
/// bit for each marked node this is multi-source BFS (Then et al., VLDB 2014), and with HyperLogLog
/// registers it is HyperANF (Boldi, Rosa and Vigna, WWW 2011). A round costs O(n + m) in parallel
/// while many rows change, and otherwise only the arcs of those that did.
class Balls {
 public:
  Balls(const Graph& graph, Sketch sketch);

  /// Puts a node in its own ball: as bit number `lane`, or as the register that `hash` picks.
  void mark_bit(NodeId node, std::size_t lane);
  void mark_hash(NodeId node, std::uint64_t hash);

  /// Grows the balls until none changes, and then removes all marks. `weights` is empty, or holds
  /// for each node the number of pairs that one marked node in its ball stands for. A marked node
  /// counts as `multiplicity` nodes.
  void grow(Reach& reach, std::span<const double> weights = {}, double multiplicity = 1);

  /// Grows balls of bits in the same way, but finds greatest distances. Raises each node's entry of
  /// `farthest` to the distance of its farthest marked node, and returns for each lane the distance
  /// of the farthest node that reaches it.
  std::vector<Count> grow_to_farthest(std::span<Count> farthest);

  [[nodiscard]] std::size_t lanes() const { return lanes_of(sketch_); }

 private:
  /// Calls `after_round(radius, nodes that grew)`.
  template <class AfterRound>
  void grow_rounds(Reach& reach, std::span<const double> weights, double multiplicity,
                   const AfterRound& after_round);
  void mark(NodeId node, std::size_t byte, std::uint8_t value);
  RoundTotals pull_round(const BallRows& rows, double radius, std::span<const double> weights,
                         Reach& reach);

  std::array<std::uint8_t, widest_row> full_row_{};
  const Graph& graph_;
  Sketch sketch_;
  BallKernels kernels_;
  Buffer<std::uint8_t> now_;
  Buffer<std::uint8_t> next_;
  Buffer<std::uint8_t> listed_;
  Buffer<NodeId> frontier_;
  Buffer<NodeId> grown_;
  std::size_t frontier_size_ = 0;
  bool is_clear_ = false;
};

}  // namespace topoforge
