#pragma once

#include <vector>

#include "fit/block_state.hpp"

namespace topoforge {

/// The graph with each of its supernodes taken as one plain node, as the level above sees them.
CoarseGraph as_single_nodes(CoarseGraph blocks);

/// The score of all levels above a graph from as_single_nodes(). `upper` is
/// Objective::upper_level().
double score_of_levels(const Objective& upper, const CoarseGraph& blocks, const Parents& parents);

/// The levels above some blocks, as prices for what moves and merges below do to them. The prices
/// hold for the counts that it was made from, and are an estimate after that.
class Nesting {
 public:
  /// `parents` has at least one level, and ends in a single block.
  Nesting(const Objective& upper, const BlockCounts& counts, Parents parents);

  [[nodiscard]] const Objective& upper() const { return *upper_; }
  [[nodiscard]] const Parents& parents() const { return parents_; }
  /// Takes the place of Objective::prior().
  [[nodiscard]] double score() const { return score_; }

  /// For each block, the price of an edge under this arc key. Padded like a row of a CountMatrix.
  [[nodiscard]] const float* edge_prices(Count key) const {
    const BlockId parent = parents_.front()[keys_.neighbour(key)];
    return &edge_prices_[keys_.make(parent, keys_.direction(key)) * width_];
  }
  /// For each block, the price of one of Mover::inner.
  [[nodiscard]] const float* inner_prices() const { return inner_prices_.data(); }
  /// Of all the mover's edges, were it in the block.
  [[nodiscard]] double price(const Mover& mover, BlockId block) const;
  /// What is saved once a merge has emptied the block.
  [[nodiscard]] double removal_gain(BlockId block) const { return removal_gains_[block]; }

 private:
  const Objective* upper_;
  ArcKeys keys_;
  std::size_t width_;
  Parents parents_;
  double score_;
  /// By arc key of a parent, and block.
  Buffer<float> edge_prices_;
  std::vector<float> inner_prices_;
  std::vector<double> removal_gains_;
};

/// Has the counts priced by these levels from now on, which makes their score exact.
void nest(BlockCounts& counts, const Objective& upper, Parents parents);

}  // namespace topoforge
