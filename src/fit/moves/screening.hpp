#pragma once

#include <span>

#include "topoforge/types.hpp"

namespace topoforge {

/// What a mover adds to one count of each block, such as its edges to one block in one direction.
struct ScreenedTerm {
  const Count* row;
  float count;
  /// How many times the change in Objective::between() of that count goes into the score.
  float weight = 1;
};

struct Screening {
  /// The length of each array below, from CountMatrix::padded().
  std::size_t width;
  /// The rows of the terms whose count and weight are 1, and all other terms.
  std::span<const Count* const> single_terms;
  std::span<const ScreenedTerm> other_terms;
  /// Objective::slope_offset().
  float slope_offset;
  /// What each block scores before any term.
  const float* base;
};

/// Scores all blocks at once in SIMD. The result is the same on every instruction set. `scores` may
/// be the base.
void score_blocks(const Screening& screening, float* scores);

/// Takes `count` times each block's price off its score.
void charge_blocks(std::span<float> scores, const float* prices, float count);

/// The block whose score is best once its `noise` times the temperature is added.
BlockId best_block(std::span<const float> scores, const float* noise, float temperature);

}  // namespace topoforge
