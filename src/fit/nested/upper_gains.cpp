// The score and gains of an upper level of a nested model. There the length of the edges between
// two blocks depends on the sizes of both, so a move changes a term for every block that its old or
// new one has edges to. Each gain first changes the size under the same edges, and then the edges.

#include <algorithm>
#include <array>

#include "fit/block_state.hpp"

namespace topoforge {

double BlockCounts::upper_score() const {
  double score = 0;
  for (const auto [key, block, count] : edges_.cells()) {
    // The matrix lists all edges from both ends.
    if (keys_.directed() ? keys_.direction(key) == 1 : key > block) continue;
    const auto [pairs, edges] = spread(key, block, totals_[block].nodes);
    score -= objective_->multisets(pairs, edges);
  }
  for (const Totals& totals : totals_) score += objective_->between(totals.nodes);
  return score;
}

double BlockCounts::resize_gain(BlockId block, std::uint64_t size, BlockId left_out) const {
  const Objective& terms = *objective_;
  const std::uint64_t old_size = totals_[block].nodes;
  double gain = 0;
  for (Count direction = 0; direction < keys_.directions(); ++direction) {
    for (BlockId other = 0; other < blocks(); ++other) {
      const Count edges = edges_(keys_.make(block, direction), other);
      if (edges == 0 || other == block || other == left_out) continue;
      const Count others = totals_[other].nodes;
      gain += terms.multisets(old_size * others, edges) - terms.multisets(size * others, edges);
    }
  }
  return gain;
}

double BlockCounts::upper_inner_gain(BlockId block, Count size, Count inner) const {
  const Objective& terms = *objective_;
  const auto [old_pairs, old_edges] = spread(keys_.make(block, 0), block, totals_[block].nodes);
  return terms.multisets(old_pairs, old_edges) -
         terms.multisets(pairs_within(size, keys_.directed()),
                         keys_.directed() ? inner : inner / 2) +
         terms.between(size) - terms.between(totals_[block].nodes);
}

double BlockCounts::upper_leave_gain(const Mover& mover) const {
  const BlockId home = mover.home;
  const Count rest = totals_[home].nodes - mover.totals.nodes;
  // An emptied block keeps no edges, and so any size serves for it.
  const std::uint64_t size = std::max(rest, 1U);
  double gain = resize_gain(home, size, home);
  Count to_home = 0;
  for (const auto [key, count] : mover.links) {
    if (keys_.neighbour(key) == home) {
      to_home += count;
      continue;
    }
    const std::uint64_t pairs = size * totals_[keys_.neighbour(key)].nodes;
    const Count edges = edges_(key, home);
    gain += objective_->multisets(pairs, edges) - objective_->multisets(pairs, edges - count);
  }
  const Count lost = mover.inner + to_home * (2 / keys_.directions());
  return gain + upper_inner_gain(home, rest, edges_(keys_.make(home, 0), home) - lost);
}

double BlockCounts::upper_join_gain(const Mover& mover, BlockId block) const {
  const Objective& terms = *objective_;
  const Count size = totals_[block].nodes + mover.totals.nodes;
  double gain = resize_gain(block, size, mover.home);
  std::array<Count, 2> to_home{};
  std::array<Count, 2> to_block{};
  for (const auto [key, count] : mover.links) {
    const BlockId other = keys_.neighbour(key);
    if (other == mover.home || other == block) {
      (other == block ? to_block : to_home)[keys_.direction(key)] = count;
      continue;
    }
    const auto [pairs, edges] = spread(key, block, size);
    gain += terms.multisets(pairs, edges) - terms.multisets(pairs, edges + count);
  }
  const std::uint64_t rest = totals_[mover.home].nodes - mover.totals.nodes;
  for (Count direction = 0; direction < keys_.directions(); ++direction) {
    const Count before =
        edges_(keys_.make(mover.home, direction), block) - to_block[keys_.reversed(direction)];
    gain += terms.multisets(rest * totals_[block].nodes, before) -
            terms.multisets(rest * size, before + to_home[direction]);
  }
  const Count won = mover.inner + to_block[0] + to_block[keys_.reversed(0)];
  return gain + upper_inner_gain(block, size, edges_(keys_.make(block, 0), block) + won);
}

}  // namespace topoforge
