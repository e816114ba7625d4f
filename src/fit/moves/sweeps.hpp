#pragma once

#include <algorithm>
#include <vector>

#include "base/random.hpp"
#include "fit/block_state.hpp"

// Moves that keep the number of blocks. At temperature 0 they only ever raise the score; above it
// they follow the heat-bath rule.

namespace topoforge {

/// A smaller gain may be a rounding error, and accepting it could undo and redo moves for ever.
inline constexpr double least_gain = 1e-7;

/// Offers the supernodes of a graph moves, sweep after sweep. Threads choose moves for a batch of
/// supernodes against one state; the moves are then checked and made in order, so the outcome is
/// the same at any thread count. Supernodes with equal totals should be adjacent.
class Sweeper {
 public:
  explicit Sweeper(const CoarseGraph& graph);

  /// Returns how many supernodes moved. A supernode that is far better off in its block than in any
  /// other skips the next few sweeps.
  std::size_t sweep(BlockState& state, double temperature, Random& random);

  /// Has every supernode take part in the next sweep.
  void clear_skips() { std::ranges::fill(skips_, 0); }

 private:
  const CoarseGraph& graph_;
  /// The first supernode of each chunk, and then the end. Chunks hold about equal work.
  std::vector<Count> chunk_starts_{0};
  /// How many more sweeps each supernode skips.
  std::vector<std::uint8_t> skips_;
};

/// A block that a supernode's neighbour, or a neighbour of that, is in. It may be the supernode's
/// own.
BlockId nearby_block(const CoarseGraph& graph, const Partition& partition, Count supernode,
                     Random& random);

}  // namespace topoforge
