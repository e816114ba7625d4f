#pragma once

#include <cstdint>

#include "base/random.hpp"
#include "base/sort.hpp"
#include "topoforge/buffer.hpp"
#include "topoforge/graph.hpp"

namespace topoforge {

/// A multiset of edges with a fixed capacity, by linear probing. It takes half the memory of a
/// library's open-addressing set, which stores a flag beside each key, and it can be prefetched.
///
/// A slot holds an edge and up to 15 copies of it, so that the many repeats between two hubs make
/// no long run. Of an edge's slots, all but the last are full.
class EdgeSet {
 public:
  EdgeSet(std::size_t capacity, bool directed)
      : directed_(directed), slots_(slots_for(capacity), empty) {}

  [[nodiscard]] bool contains(Edge edge) const { return slots_[find(key_of(edge))] != empty; }

  [[nodiscard]] bool is_repeated(Edge edge) const { return copies_in(find(key_of(edge))) > 1; }

  /// False if the edge was there already; it is added all the same.
  bool insert(Edge edge) {
    const std::uint64_t key = key_of(edge);
    std::size_t slot = find(key);
    const bool is_new = slots_[slot] == empty;
    while (copies_in(slot) == most_copies) slot = find_from(after(slot), key);
    slots_[slot] = key + copies_in(slot) + 1;
    return is_new;
  }

  /// Removes one copy of an edge that is there.
  void erase(Edge edge) {
    const std::uint64_t key = key_of(edge);
    std::size_t hole = find(key);
    while (copies_in(hole) == most_copies) {
      const std::size_t next = find_from(after(hole), key);
      if (slots_[next] == empty) break;
      hole = next;
    }
    if (--slots_[hole] != key) return;
    // Later keys of the same run move back, so that no search meets a gap before its key.
    for (std::size_t slot = after(hole); slots_[slot] != empty; slot = after(slot)) {
      if (steps(home_of(key_in(slot)), slot) < steps(hole, slot)) continue;
      slots_[hole] = slots_[slot];
      hole = slot;
    }
    slots_[hole] = empty;
  }

  void prefetch(Edge edge) const { prefetch_line(&slots_[home_of(key_of(edge))]); }

 private:
  static constexpr std::uint64_t empty = 0;
  static constexpr int node_bits = 30;
  static constexpr int copy_bits = 64 - 2 * node_bits;
  static constexpr std::uint64_t most_copies = (1 << copy_bits) - 1;
  static_assert(max_nodes <= 1 << node_bits);

  /// A small table can afford to be mostly empty, which makes the probes predictable. Beyond the
  /// size of the cache, clearing its pages costs more than that saves.
  static std::size_t slots_for(std::size_t capacity) {
    return 2 + std::max({2 * capacity, std::min<std::size_t>(4 * capacity, 1 << 20),
                         std::min<std::size_t>(8 * capacity, 1 << 18)});
  }

  [[nodiscard]] std::uint64_t key_of(Edge edge) const {
    edge = canonical(edge, directed_);
    return (std::uint64_t{edge.source} << node_bits | edge.target) << copy_bits;
  }
  [[nodiscard]] std::uint64_t key_in(std::size_t slot) const { return slots_[slot] & ~most_copies; }
  [[nodiscard]] std::uint64_t copies_in(std::size_t slot) const {
    return slots_[slot] & most_copies;
  }
  [[nodiscard]] std::size_t home_of(std::uint64_t key) const {
    return scale_bits(mix_bits(key), slots_.size());
  }
  [[nodiscard]] std::size_t after(std::size_t slot) const {
    return slot + 1 < slots_.size() ? slot + 1 : 0;
  }
  [[nodiscard]] std::size_t steps(std::size_t from, std::size_t to) const {
    return to >= from ? to - from : to + slots_.size() - from;
  }
  /// The key's first slot, or the empty one that ends its run.
  [[nodiscard]] std::size_t find(std::uint64_t key) const { return find_from(home_of(key), key); }
  [[nodiscard]] std::size_t find_from(std::size_t slot, std::uint64_t key) const {
    while (key_in(slot) != key && slots_[slot] != empty) slot = after(slot);
    return slot;
  }

  bool directed_;
  Buffer<std::uint64_t> slots_;
};

}  // namespace topoforge
