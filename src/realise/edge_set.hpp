#pragma once

#include <cstdint>

#include "base/random.hpp"
#include "base/sort.hpp"
#include "topoforge/buffer.hpp"
#include "topoforge/graph.hpp"

namespace topoforge {

/// A multiset of edges with a fixed capacity, by linear probing. It takes half the memory of a
/// library's open-addressing set, which stores a flag beside each key, and it can be prefetched.
class EdgeSet {
 public:
  EdgeSet(std::size_t capacity, bool directed)
      : directed_(directed), slots_(slots_for(capacity), empty) {}

  [[nodiscard]] bool contains(Edge edge) const { return slots_[find(key_of(edge))] != empty; }

  [[nodiscard]] bool is_repeated(Edge edge) const {
    const std::uint64_t key = key_of(edge);
    const std::size_t first = find(key);
    return slots_[first] != empty && slots_[find_from(after(first), key)] != empty;
  }

  /// False if the edge was there already; it is added all the same.
  bool insert(Edge edge) {
    const std::uint64_t key = key_of(edge);
    std::size_t slot = find(key);
    const bool is_new = slots_[slot] == empty;
    while (slots_[slot] != empty) slot = after(slot);
    slots_[slot] = key;
    return is_new;
  }

  /// Removes one copy of an edge that is there.
  void erase(Edge edge) {
    std::size_t hole = find(key_of(edge));
    // Later keys of the same run move back, so that no search meets a gap before its key.
    for (std::size_t slot = after(hole); slots_[slot] != empty; slot = after(slot)) {
      if (steps(home_of(slots_[slot]), slot) < steps(hole, slot)) continue;
      slots_[hole] = slots_[slot];
      hole = slot;
    }
    slots_[hole] = empty;
  }

  void prefetch(Edge edge) const { prefetch_line(&slots_[home_of(key_of(edge))]); }

 private:
  static constexpr std::uint64_t empty = pack_key(no_node, no_node);

  /// A small table can afford to be mostly empty, which makes the probes predictable.
  static std::size_t slots_for(std::size_t capacity) {
    return std::max(2 * capacity, std::min<std::size_t>(8 * capacity, 1 << 20)) + 2;
  }

  [[nodiscard]] std::uint64_t key_of(Edge edge) const {
    edge = canonical(edge, directed_);
    return pack_key(edge.source, edge.target);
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
  /// The key's slot, or the empty one that ends its run.
  [[nodiscard]] std::size_t find(std::uint64_t key) const { return find_from(home_of(key), key); }
  [[nodiscard]] std::size_t find_from(std::size_t slot, std::uint64_t key) const {
    while (slots_[slot] != key && slots_[slot] != empty) slot = after(slot);
    return slot;
  }

  bool directed_;
  Buffer<std::uint64_t> slots_;
};

}  // namespace topoforge
