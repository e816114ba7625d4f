#pragma once

#include <span>
#include <vector>

#include "fit/block_state.hpp"
#include "fit/moves/screening.hpp"

namespace topoforge {

/// The most blocks that are screened. With more, movers try a few blocks near them.
inline constexpr BlockId most_screened_blocks = 1024;

[[nodiscard]] inline bool can_screen(const BlockCounts& counts) {
  return !counts.is_upper() && counts.blocks() <= most_screened_blocks &&
         counts.edges().is_dense() && counts.nodes().is_dense();
}

/// The blocks' own counts as rows, like those of the matrices. Threads share them.
class BlockRows {
 public:
  explicit BlockRows(const BlockCounts& counts);

  /// Catches up with the moves made since.
  void update();

  /// About what `more` adds to a block's degree prior. That is taken as linear, which is near
  /// enough to pick a candidate and several times cheaper.
  [[nodiscard]] float prior_change(std::size_t block, const Totals& more) const {
    return static_cast<float>(more.nodes) * per_node_[block] +
           static_cast<float>(more.out) * per_out_[block] +
           static_cast<float>(more.in) * per_in_[block];
  }

 private:
  friend class Screener;

  const BlockCounts& counts_;
  std::vector<Count> nodes_;
  std::vector<Count> out_;
  std::vector<Count> in_;
  std::vector<Count> inner_;
  std::vector<float> per_node_;
  std::vector<float> per_out_;
  std::vector<float> per_in_;
};

/// One thread's scratch space for scoring movers against all blocks.
class Screener {
 public:
  /// The score of a mover's home, and of the padding after the last block.
  static constexpr float never = -1e30F;

  explicit Screener(const BlockRows& rows);

  /// Nearly BlockCounts::join_gain() of each block. For the likelihood all are off by one constant.
  /// They last until the next call.
  std::span<float> join_gains(const Mover& mover);

  /// Must be called once the counts have changed.
  void forget() { sized_for_ = {}; }

 private:
  void score_size(const Mover& mover);

  const BlockRows& rows_;
  /// The part of the gains that does not depend on the links, which movers of one size share.
  Buffer<float> size_gains_;
  Totals sized_for_;
  Buffer<float> gains_;
  std::vector<const Count*> single_terms_;
  std::vector<ScreenedTerm> other_terms_;
};

}  // namespace topoforge
