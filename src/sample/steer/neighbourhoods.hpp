#pragma once

#include <cstdint>
#include <vector>

#include "graph/adjacency.hpp"
#include "realise/edge_swaps.hpp"
#include "sample/steer/list_intersection.hpp"
#include "sample/steer/node_marks.hpp"

namespace topoforge {

/// A swap seen from its nodes: `first` and `second` exchange their partners.
struct Swap {
  Swap(const EdgeSwapper& swapper, End first_end, End second_end)
      : first(swapper.node_at(first_end)),
        second(swapper.node_at(second_end)),
        first_partner(swapper.node_at(first_end ^ 1)),
        second_partner(swapper.node_at(second_end ^ 1)),
        role(swapper.role_of(first_end)) {}

  /// The node that takes the place of one of a node's neighbours.
  [[nodiscard]] NodeId neighbour_after(NodeId node, NodeId neighbour) const {
    if (node == first && neighbour == first_partner) return second_partner;
    if (node == second && neighbour == second_partner) return first_partner;
    if (node == first_partner && neighbour == first) return second;
    if (node == second_partner && neighbour == second) return first;
    return neighbour;
  }

  NodeId first;
  NodeId second;
  NodeId first_partner;
  NodeId second_partner;
  /// That of `first` and `second` on their links.
  Role role;
};

/// Each node's neighbours in the undirected graph of a swapper, kept in step with its swaps.
class Neighbourhoods {
 public:
  explicit Neighbourhoods(EdgeSwapper& swapper);

  [[nodiscard]] Count degree(NodeId node) const { return lists_.size_of(node); }
  std::span<const NodeId> operator[](NodeId node) const { return lists_[node]; }
  /// The node's own ends of its edges, in the order of its neighbours.
  [[nodiscard]] std::span<const End> ends_of(NodeId node) const {
    return {ends_.data() + lists_.starts[node], degree(node)};
  }

  /// Makes the swap in the swapper too.
  void swap(End first, End second);

  /// What one thread needs to find common neighbours.
  struct Room {
    std::vector<NodeId> nodes;
    /// All zeros between uses.
    std::vector<std::uint64_t> row;
  };
  /// The common neighbours, in time linear in the lower degree. They lie in `room`.
  std::span<const NodeId> common(NodeId first, NodeId second, Room& room) const;

  /// Whether the swap would break a small component off the graph. It looks no further than a few
  /// dozen nodes. If not, it appends the swap's four nodes and all others whose neighbours it read.
  bool would_cut_off(const Swap& swap, NodeMarks& marks, std::vector<NodeId>& read_nodes) const;

  /// Their values have some padding at the end.
  [[nodiscard]] const Adjacency& lists() const { return lists_; }
  /// A copy of the graph as it is now.
  [[nodiscard]] Graph graph() const;

  /// Fetches what common() reads of a node, and what swap() reads of an end and its node.
  void prefetch(NodeId node) const {
    prefetch_line(lists_[node].data());
    prefetch_line(lists_[node].data() + degree(node) - 1);
    prefetch_line(&row_of_[node]);
  }
  void prefetch_for_swap(NodeId node, End end) const {
    prefetch_line(&lists_.values[place_of_[end]]);
    prefetch_line(&ends_[place_of_[end]]);
    prefetch_line(&row_of_[node]);
  }

 private:
  void flip_bits(Edge edge);
  bool would_be_in_small_piece(NodeId node, const Swap& swap, NodeMarks& marks,
                               std::vector<NodeId>& read_nodes) const;

  EdgeSwapper* swapper_;
  /// Padded for intersect_.
  Adjacency lists_;
  Buffer<End> ends_;
  /// Where each end is in ends_.
  Buffer<Count> place_of_;
  /// A row of bits for each hub, which is a node whose row takes a few words for each of its edges.
  Buffer<std::uint64_t> hub_rows_;
  Buffer<Count> row_of_;
  std::size_t row_words_;
  ListIntersection intersect_ = list_intersection();
};

}  // namespace topoforge
