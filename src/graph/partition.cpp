#include "topoforge/graph.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace topoforge {

Partition Partition::singletons(Count size) {
  Partition partition{std::vector<BlockId>(size), size};
  std::iota(partition.block_of.begin(), partition.block_of.end(), 0);
  return partition;
}

Partition Partition::from_order(std::span<const Count> order) {
  Partition partition{std::vector<BlockId>(order.size()), static_cast<BlockId>(order.size())};
  for (BlockId position = 0; position < order.size(); ++position)
    partition.block_of[order[position]] = position;
  return partition;
}

Partition Partition::from_labels(std::vector<Count> labels) {
  if (labels.empty()) return {};
  // Marks the labels in use, and numbers them by a prefix sum over the marks.
  std::vector<BlockId> block_of_label(std::size_t{std::ranges::max(labels)} + 1);
  for (const Count label : labels) block_of_label[label] = 1;
  BlockId blocks = 0;
  for (BlockId& block : block_of_label) blocks += std::exchange(block, blocks);
  for (Count& label : labels) label = block_of_label[label];
  return {std::move(labels), blocks};
}

Partition Partition::merged_by(const Partition& groups) const {
  Partition merged{block_of, groups.blocks};
  for (BlockId& block : merged.block_of) block = groups.block_of[block];
  return merged;
}

}  // namespace topoforge
