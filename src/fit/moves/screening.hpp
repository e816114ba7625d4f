#pragma once

#include <span>

#include "topoforge/types.hpp"

namespace topoforge {

/// A mover's edges to one block in one direction, with that row of the block matrix.
struct ScreenedLink {
  const Count* row;
  float count;
};

struct Screening {
  /// The length of each array below, a multiple of CountMatrix::row_multiple.
  std::size_t width;
  /// The rows of the links that are a single edge, and all other links.
  std::span<const Count* const> single_links;
  std::span<const ScreenedLink> other_links;
  /// Objective::slope_offset().
  float slope_offset;
  /// What each block scores before any link.
  const float* base;
  /// Added to each block's score, times the temperature.
  const float* noise;
  float temperature;
};

struct ScreenedBlock {
  BlockId block;
  float score;
};

/// Scores all blocks at once in SIMD, nearly as BlockCounts::join_gain() would, and returns the
/// best. The result is the same on every instruction set.
ScreenedBlock screen_blocks(const Screening& screening);

}  // namespace topoforge
