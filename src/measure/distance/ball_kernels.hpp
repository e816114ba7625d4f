#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "graph/adjacency.hpp"

// The SIMD inner loops of Balls.

namespace topoforge {

/// How a node's row of bytes stands for the nodes within some distance of it.
enum class Sketch {
  bits64,       ///< One bit for each of 64 marked nodes.
  bits512,      ///< One bit for each of 512.
  hyperloglog,  ///< 64 one-byte registers that estimate how many of all nodes there are.
};

inline constexpr std::size_t widest_row = 64;
/// Keeps the sum of 2^(top - register) within 32 bits, and still counts to max_nodes.
inline constexpr int top_register = 25;

constexpr std::size_t row_bytes(Sketch sketch) {
  return sketch == Sketch::bits64 ? 8 : widest_row;
}

constexpr std::size_t lanes_of(Sketch sketch) {
  return 8 * row_bytes(sketch);
}
constexpr Sketch sketch_for(std::size_t sources) {
  return sources <= lanes_of(Sketch::bits64) ? Sketch::bits64 : Sketch::bits512;
}

struct NodeReach {
  double reached = 0;
  double distance_sum = 0;
};

struct BallRows {
  const Graph* graph;
  /// The rows at the present radius, and at the next. They are equal between rounds.
  std::uint8_t* now;
  std::uint8_t* next;
  /// The union of all rows, beyond which none can grow.
  const std::uint8_t* full_row;
  /// Set for the nodes that push() has listed in this round.
  std::uint8_t* listed;
  /// How many nodes each marked one stands for.
  double multiplicity;
};

struct RoundTotals {
  double pairs = 0;
  /// The arcs that lead to the nodes that grew, which is the work of the next push().
  std::size_t arcs = 0;

  RoundTotals& operator+=(const RoundTotals& other) {
    pairs += other.pairs;
    arcs += other.arcs;
    return *this;
  }
};

/// pull() and push() write next rows, list the nodes whose row grew, and return how many did.
struct BallKernels {
  /// Merges into each node of a range the rows of its out-neighbours.
  std::size_t (*pull)(const BallRows& rows, NodeId begin, NodeId end, NodeId* grown);
  /// Merges the frontier's rows into its in-neighbours. `grown` needs room for one entry more.
  std::size_t (*push)(const BallRows& rows, std::span<const NodeId> frontier, NodeId* grown);
  /// Makes the next rows the present ones, and credits their growth to `radius`.
  RoundTotals (*commit)(const BallRows& rows, std::span<const NodeId> grown, double radius,
                        std::span<const double> weights, std::span<NodeReach> reach);
};

/// The kernels for the best instruction set that this processor has.
BallKernels ball_kernels(Sketch sketch);

}  // namespace topoforge
