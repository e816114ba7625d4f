#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "base/sort.hpp"
#include "topoforge/types.hpp"

namespace topoforge {

/// A small set of nodes that is emptied in O(1). Unlike a mark for each node, it stays in the
/// cache however large the graph is.
class NodeMarks {
 public:
  /// Empties the set, which may then take up to `capacity` nodes.
  void restart(std::size_t capacity) {
    const std::size_t slots = std::max<std::size_t>(std::bit_ceil(8 * capacity), 1024);
    shift_ = 32 - std::countr_zero(slots);
    mask_ = slots - 1;
    if (++stamp_ == 0 || slots_.size() < slots) {
      slots_.assign(std::max(slots, slots_.size()), 0);
      stamp_ = 1;
    }
  }

  /// False if the node was there already.
  bool insert(NodeId node) {
    const std::uint64_t key = pack_key(stamp_, node);
    return std::exchange(slots_[find(node)], key) != key;
  }

  [[nodiscard]] bool contains(NodeId node) const { return high_half(slots_[find(node)]) == stamp_; }

 private:
  /// The node's slot, or the free one that ends its run. A slot with an older stamp is free.
  [[nodiscard]] std::size_t find(NodeId node) const {
    std::size_t slot = node * 0x9e3779b1U >> shift_;
    while (high_half(slots_[slot]) == stamp_ && low_half(slots_[slot]) != node) {
      slot = (slot + 1) & mask_;
    }
    return slot;
  }

  std::vector<std::uint64_t> slots_;
  std::size_t mask_ = 0;
  int shift_ = 0;
  std::uint32_t stamp_ = 0;
};

}  // namespace topoforge
