#pragma once

#include <algorithm>
#include <vector>

#include "base/random.hpp"
#include "fit/block_state.hpp"

// Moves that keep the number of blocks. At temperature 0 they only ever raise the score; above it
// they follow the heat-bath rule.

namespace topoforge {

/// A smaller gain is rounding, and taking it could go round in circles.
inline constexpr double least_gain = 1e-7;

/// How a unit finds the block that it might move to.
enum class Candidates {
  all,     ///< Every block, while there are few enough to screen; otherwise as `nearby`.
  nearby,  ///< The blocks of some of its neighbours and of their neighbours.
};

/// Offers the units of a graph moves, sweep after sweep. Threads choose moves for a batch of units
/// against one state; the moves are then checked and made in order, so the outcome is the same at
/// any thread count. Units with equal totals should be adjacent.
class Sweeper {
 public:
  Sweeper(const UnitGraph& graph, Candidates candidates);

  /// Returns how many units moved. A unit that is far better off at home than anywhere else sits
  /// out the next few sweeps.
  std::size_t sweep(BlockState& state, double temperature, Random& random);

  /// Has every unit take part in the next sweep.
  void wake_all() { std::ranges::fill(rests_, 0); }

 private:
  const UnitGraph& graph_;
  Candidates candidates_;
  /// The first unit of each chunk, and then the end. Chunks hold about equal work.
  std::vector<Count> chunk_starts_{0};
  std::vector<std::uint8_t> rests_;
};

/// A block that a unit's neighbour, or a neighbour of that, is in. It may be the unit's own.
BlockId nearby_block(const UnitGraph& graph, const Partition& partition, Count unit,
                     Random& random);

}  // namespace topoforge
