#pragma once

#include <span>
#include <vector>

#include "topoforge/base/types.hpp"

namespace topoforge {

/// Nodes sorted into blocks that are numbered from 0, none of them empty.
struct Partition {
  std::vector<BlockId> block_of;
  BlockId blocks = 0;

  /// Each node alone in the block of its own number.
  static Partition singletons(Count size);

  /// Each node alone in the block of its place in `order`, which is a permutation.
  static Partition from_order(std::span<const Count> order);

  /// The partition into equal labels, numbered in the labels' order.
  static Partition from_labels(std::vector<Count> labels);

  /// The partition that results when this one's blocks are themselves sorted into `groups`.
  [[nodiscard]] Partition merged_by(const Partition& groups) const;
};

}  // namespace topoforge
