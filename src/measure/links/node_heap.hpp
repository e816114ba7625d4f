#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/sort.hpp"
#include "topoforge/types.hpp"

namespace topoforge {

/// Nodes by rising priority. Unlike std::priority_queue it finds the least of four children without
/// a branch, whose mispredictions would take most of a search's time.
class NodeHeap {
 public:
  struct Entry {
    std::uint32_t priority;
    NodeId node;
  };

  [[nodiscard]] bool empty() const { return size_ == 0; }

  void push(Entry entry) {
    if (keys_.size() < size_ + 5) keys_.resize(2 * size_ + 16, absent);
    rise(size_++, pack_key(entry.priority, entry.node));
  }

  Entry pop() {
    const std::uint64_t least = keys_[0];
    const std::uint64_t last = std::exchange(keys_[--size_], absent);
    std::size_t hole = 0;
    for (std::size_t child = 1; child < size_; child = 4 * hole + 1) {
      const std::size_t left = child + std::size_t{keys_[child + 1] < keys_[child]};
      const std::size_t right = child + 2 + std::size_t{keys_[child + 3] < keys_[child + 2]};
      const std::size_t next = left + (right - left) * std::size_t{keys_[right] < keys_[left]};
      keys_[std::exchange(hole, next)] = keys_[next];
    }
    if (size_ > 0) rise(hole, last);
    return {high_half(least), low_half(least)};
  }

  void clear() { std::fill_n(keys_.begin(), std::exchange(size_, 0), absent); }

 private:
  static constexpr std::uint64_t absent = UINT64_MAX;

  void rise(std::size_t hole, std::uint64_t key) {
    for (; hole > 0 && key < keys_[(hole - 1) / 4]; hole = (hole - 1) / 4)
      keys_[hole] = keys_[(hole - 1) / 4];
    keys_[hole] = key;
  }

  /// All beyond the size are `absent`.
  std::vector<std::uint64_t> keys_;
  std::size_t size_ = 0;
};

}  // namespace topoforge
