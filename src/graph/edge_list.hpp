#pragma once

#include <bit>
#include <vector>

#include "base/groups.hpp"
#include "base/sort.hpp"
#include "topoforge/graph.hpp"

namespace topoforge {

/// Input is often sorted already, so check before sorting. On unsorted input the check ends early.
bool is_simplified(const EdgeList& list);

/// A list on its way through simplify(), at the point where columns of values can follow its edges.
/// A column takes the edges' own way, first into buckets and then within each, since one jump to
/// its final place would miss the cache for every value.
class SortedEdges {
 public:
  /// The list's edges are scratch space until write_back().
  SortedEdges(EdgeList& list, bool has_columns);

  /// Leaves one cell for each edge that stays. Calls `merge(kept, repeat, edge)` for each repeat,
  /// in the order of the input, on any thread.
  template <class Cell, class Merge>
  void move_column(Buffer<Cell>& column, const Merge& merge) {
    Cell* const cells = column.data();
    Edge* const scratch = list_.edges.data();
    parallel_chunks(column.size(), 1 << 19, [&](std::size_t begin, std::size_t end) {
      const Count* const places = bucket_places_.data();
      for (std::size_t row = begin; row < end; ++row)
        scratch[places[row]] = std::bit_cast<Edge>(cells[row]);
    });
    const std::size_t bucket_size = column.size() / buckets_.size();
    const std::size_t last = column.size() - 1;
    for_each_sorted(
        [&, places = sorted_places_.data()](std::size_t place, std::size_t edge, bool is_repeat) {
          // The next bucket lies about this far on, and will be read in no order.
          prefetch_line(scratch + std::min(place + bucket_size, last));
          const auto cell = std::bit_cast<Cell>(scratch[places[place]]);
          if (is_repeat) return merge(cells[edge], cell, edge);
          cells[edge] = cell;
        });
    column.resize(kept_.back());
  }

  /// Gives the list its sorted edges, without loops and repeats.
  DroppedEdges write_back() &&;

 private:
  static bool is_loop(std::uint64_t key) { return high_half(key) == low_half(key); }

  /// Calls `visit(place, edge, is_repeat)` for each key that is no loop, with the edge it becomes.
  template <class Visit>
  void for_each_sorted(const Visit& visit) const {
    parallel_for(buckets_.size(), [&](std::size_t bucket) {
      const std::uint64_t* const keys = buckets_.values.data();
      const std::size_t end = buckets_.starts[bucket + 1];
      std::size_t edges = kept_[bucket];
      std::uint64_t previous = 0;
      for (std::size_t place = buckets_.starts[bucket]; place < end; ++place) {
        const std::uint64_t key = keys[place];
        if (is_loop(key)) continue;
        edges += key != previous;
        visit(place, edges - 1, key == previous);
        previous = key;
      }
    });
  }

  EdgeList& list_;
  Groups<std::uint64_t> buckets_;
  /// For each former edge its place in the buckets, and for each sorted key that same place.
  Buffer<Count> bucket_places_;
  Buffer<Count> sorted_places_;
  /// How many edges stay in the buckets before each.
  std::vector<std::size_t> kept_;
  DroppedEdges dropped_;
};

}  // namespace topoforge
