#pragma once

#include <concepts>

#include "sample/steer/steering_state.hpp"
#include "topoforge/sample.hpp"

namespace topoforge {

/// What evaluating one swap has found. Each thread reuses one.
struct alignas(64) Evaluation {
  /// What the swap would do to the penalised sums.
  SumChanges sums;
  /// The nodes whose neighbours were read. If another swap changes one, the result is stale.
  std::vector<NodeId> read_nodes;
  /// The work of all searching energies so far, in steps of about a nanosecond.
  std::size_t steps = 0;
  /// Scratch space. Whoever uses `zeros` leaves it so.
  NodeMarks marks;
  Neighbourhoods::Room room;
  std::vector<std::int8_t> zeros;
  Adjacency graph;
};

/// Where the next round should look for swaps.
struct ProposalMix {
  /// Nodes at which a fixed share of the swaps start.
  std::vector<NodeId> focus;
  /// The share of the swaps that aim to close a triangle.
  double closing_share = steering_tuning.least_closing_share;
  /// The share of the others that aim to close a square, and so perhaps to make twins.
  double squaring_share = 0;
  /// While triangles are short, how many of those that each link could have it had after the last
  /// round, on a scale up to 255. Swaps then seek the loose links, which have little to lose.
  Buffer<std::uint8_t> tightness;
};

/// What a round has led to.
struct Feedback {
  const Snapshot& now;
  /// A new one for each round, so that the errors of estimates average out.
  Seed seed;
  /// The share of the rounds that are done.
  double progress;
  /// Those that are kept track of, to which an energy adds what it measures.
  Misses misses;
  ProposalMix& mix;
};

/// What evaluating an energy takes, which decides when that is done.
enum class Cost {
  /// O(1), and it has no sums. It is evaluated before the swap is known to be valid.
  constant,
  /// A look at the four nodes' neighbours.
  local,
  /// More than that, which it adds to the Evaluation's steps. It joins in only for the last rounds,
  /// and need not list the nodes that it reads: in a batch, its sums are estimates.
  search,
};

/// One term of the annealer's objective. An energy derives from this class, is constructed from the
/// SteeringState, defines evaluate(), and hides whichever other members it needs. Nothing is
/// virtual: the annealer has the energies' types as a list, in energies/list.hpp.
///
/// An energy has a local part, which evaluate() returns, and may put quadratic penalties on sums
/// over the whole graph. It adds those to the state when it is constructed.
struct EnergyBase {
  static constexpr Cost cost = Cost::local;

  /// Sets the energy's sums and other records from the graph as it is now.
  static void recount(SteeringState& /*state*/) {}
  /// Updates its records for a swap that is about to be made. The sums are updated for it.
  static void apply(const Swap& /*swap*/) {}
  /// Starts loading what evaluate() and apply() read of a node.
  static void prefetch(NodeId /*node*/) {}
  /// Adds the misses of the figures that it keeps track of.
  static void report(Misses& /*misses*/) {}
  /// Adds the misses of the figures that take a search. One seed must pick the same sources.
  static void measure(const Snapshot& /*now*/, Seed /*seed*/, Misses& /*misses*/) {}
  /// Adjusts itself and the proposals between two rounds.
  static void adapt(Feedback& /*feedback*/) {}
  /// Does what is left once the links are final.
  static void finish() {}
};

/// evaluate() returns what a swap, not yet made, would add to the local energy, and notes the rest
/// in the Evaluation. Several threads call it at once. It need not list the swap's own four nodes
/// as read.
template <class Type>
concept Energy = std::derived_from<Type, EnergyBase> &&
    std::constructible_from<Type, SteeringState&> &&
    requires(const Type energy, const Swap swap, Evaluation evaluation) {
  { energy.evaluate(swap, evaluation) } -> std::convertible_to<double>;
};

}  // namespace topoforge
