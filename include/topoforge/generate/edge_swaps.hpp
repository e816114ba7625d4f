#pragma once

#include <span>

#include "topoforge/base/groups.hpp"
#include "topoforge/generate/edge_set.hpp"

namespace topoforge {

/// Rewires a graph by exchanging the nodes at two edge ends of one class. Every degree stays as it
/// is, and so does the number of edges between each two classes: with degrees as the classes this
/// keeps the joint degrees, and with blocks the block counts.
class EdgeSwapper {
 public:
  /// A source end's class is its node's `source_class`, and a target end's its `target_class`.
  /// In an undirected graph the two must be equal. The graph must outlive the swapper.
  EdgeSwapper(EdgeList& graph, std::span<const Count> source_class,
              std::span<const Count> target_class);

  /// Swaps loops and repeated edges away. False if some are left after a bounded effort.
  bool make_simple(Random& random);

  /// Tries random swaps on a simple graph, and makes those that leave it simple. A refused swap
  /// counts as an attempt, which is what makes the outcome uniform.
  void randomise(std::size_t attempts, Random& random);

 private:
  /// End 2i is the source of edge i, and end 2i + 1 its target.
  using End = Count;

  NodeId& node_at(End end) {
    Edge& edge = edges_[end / 2];
    return end % 2 == 0 ? edge.source : edge.target;
  }
  /// The edge of an end with another node there.
  [[nodiscard]] Edge with_node(End end, NodeId node) const {
    const Edge edge = edges_[end / 2];
    return {end % 2 == 0 ? node : edge.source, end % 2 == 0 ? edge.target : node};
  }
  [[nodiscard]] std::span<const End> class_of(End end) const {
    const Edge edge = edges_[end / 2];
    return ends_by_class_[end % 2 == 0 ? source_class_[edge.source]
                                       : target_offset_ + target_class_[edge.target]];
  }
  [[nodiscard]] bool is_flawed(Edge edge) const {
    return edge.source == edge.target || present_.contains(edge);
  }

  bool try_swap(End first, End second);
  /// Passes each end's node on to the end before it, and returns the change in the number of
  /// loops and repeats.
  int rotate(std::span<const End> ends);
  bool is_flaw(Count edge);

  std::span<Edge> edges_;
  bool directed_;
  std::span<const Count> source_class_;
  std::span<const Count> target_class_;
  /// Where the classes of target ends begin, which is 0 if they are those of the source ends.
  std::size_t target_offset_;
  Groups<End> ends_by_class_;
  EdgeSet present_;
};

}  // namespace topoforge
