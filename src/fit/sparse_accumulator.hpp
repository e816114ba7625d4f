#pragma once

#include <span>
#include <utility>

#include "topoforge/buffer.hpp"
#include "topoforge/types.hpp"

namespace topoforge {

/// An id with a count: a neighbour and the edges to it, or a degree class and its size.
struct KeyCount {
  Count key;
  Count count;

  auto operator<=>(const KeyCount&) const = default;
};

/// Adds up counts by key. A dense array holds the sums and a list the keys in use, so clearing
/// costs only as much as was added. Aligned so that threads' accumulators share no cache line.
class alignas(64) SparseAccumulator {
 public:
  /// Begins anew, for keys below `key_limit`.
  void start(std::size_t key_limit) {
    if (sums_.size() < key_limit) {
      sums_.resize(key_limit, 0);
      entries_.resize(key_limit + 1);
    }
    size_ = 0;
  }

  /// Adds each of `entries` under `key_of(entry.key)`.
  template <class KeyOf>
  void add(std::span<const KeyCount> entries, const KeyOf& key_of) {
    Count* sums = sums_.data();
    KeyCount* found = entries_.data();
    std::size_t size = size_;
    for (const auto [old_key, count] : entries) {
      const Count key = key_of(old_key);
      const Count before = sums[key];
      sums[key] = before + count;
      found[size].key = key;
      size += std::size_t{before == 0};
    }
    size_ = size;
  }

  /// The sums, in the order in which their keys first came. They last until start().
  std::span<KeyCount> finish() {
    const std::span found(entries_.data(), size_);
    for (KeyCount& entry : found) entry.count = std::exchange(sums_[entry.key], 0);
    return found;
  }

 private:
  Buffer<Count> sums_;
  Buffer<KeyCount> entries_;
  std::size_t size_ = 0;
};

}  // namespace topoforge
