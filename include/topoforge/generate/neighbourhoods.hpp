#pragma once

#include <cstdint>
#include <vector>

#include "topoforge/generate/edge_swaps.hpp"

namespace topoforge {

/// Each node's neighbours in the undirected graph of a swapper, kept in step with its swaps.
class Neighbourhoods {
 public:
  /// One of a node's edges: its own end, and the node at the other.
  struct Slot {
    NodeId neighbour;
    End end;
  };

  explicit Neighbourhoods(EdgeSwapper& swapper);

  [[nodiscard]] Count degree(NodeId node) const { return slots_.size_of(node); }
  std::span<const Slot> operator[](NodeId node) const { return slots_[node]; }

  /// Makes the swap in the swapper too.
  void swap(End first, End second);

  /// Calls `visit` for each common neighbour, in time linear in the lower degree.
  template <class Visit>
  void for_each_common(NodeId first, NodeId second, const Visit& visit) const {
    if (degree(first) > degree(second)) std::swap(first, second);
    if (row_of_[second] != no_node) {
      const std::uint64_t* row = &hub_rows_[row_of_[second] * row_words_];
      for (const auto [neighbour, end] : slots_[first]) {
        if ((row[neighbour / 64] >> neighbour % 64 & 1) != 0) visit(neighbour);
      }
    } else if (degree(second) <= 8 * degree(first)) {
      ++stamp_;
      for (const auto [neighbour, end] : slots_[second]) stamps_[neighbour] = stamp_;
      for (const auto [neighbour, end] : slots_[first]) {
        if (stamps_[neighbour] == stamp_) visit(neighbour);
      }
    } else {
      for (const auto [neighbour, end] : slots_[first]) {
        if (swapper_.has_edge({neighbour, second})) visit(neighbour);
      }
    }
  }

  /// Whether the node's component is small, and yet not the whole graph. It looks no further than
  /// a few dozen nodes.
  [[nodiscard]] bool is_cut_off(NodeId node) const;

  void prefetch(NodeId node, End end) const {
    prefetch_line(slots_[node].data());
    prefetch_line(&row_of_[node]);
    prefetch_line(&place_of_[end]);
  }

 private:
  void flip_bits(Edge edge);

  EdgeSwapper& swapper_;
  Groups<Slot> slots_;
  /// Where each end is in slots_.values.
  Buffer<Count> place_of_;
  /// A row of bits for each hub, which is a node whose row takes a few words for each of its edges.
  Buffer<std::uint64_t> hub_rows_;
  Buffer<Count> row_of_;
  std::size_t row_words_;
  /// Scratch space: a node is marked if it has the latest stamp.
  mutable Buffer<std::uint64_t> stamps_;
  mutable std::uint64_t stamp_ = 0;
};

}  // namespace topoforge
