#pragma once

#include <span>
#include <vector>

#include "base/groups.hpp"
#include "sample/swap/edge_set.hpp"

namespace topoforge {

/// End 2i is the source of edge i, and end 2i + 1 its target.
using End = Count;

/// Which ends may exchange their nodes. Source ends are classed by `of_source` of their node, and
/// target ends by `of_target`; the first `two_way_count` edges have only one kind of end.
struct EndClasses {
  std::span<const Count> of_source;
  std::span<const Count> of_target;
  std::size_t two_way_count;
};

/// How long to search for a graph that may not exist: low if the caller has another way out.
enum class Patience { low, high };

/// Rewires a graph by exchanging the nodes at two edge ends of one class. Every degree stays as it
/// is, and so does the number of edges between each two classes: with degrees as the classes this
/// keeps the joint degrees, and with blocks the block counts.
class EdgeSwapper {
 public:
  /// The graph, which needs a node, and the classes must outlive the swapper.
  EdgeSwapper(EdgeList& graph, const EndClasses& classes);

  [[nodiscard]] const EdgeList& graph() const { return graph_; }
  [[nodiscard]] End end_count() const { return static_cast<End>(2 * edges_.size()); }
  [[nodiscard]] NodeId node_at(End end) const {
    return end % 2 == 0 ? edges_[end / 2].source : edges_[end / 2].target;
  }
  /// 0 on a two-way edge, and otherwise 1 for a source and 2 for a target.
  [[nodiscard]] Count role_of(End end) const {
    return end / 2 < classes_.two_way_count ? 0 : 1 + end % 2;
  }
  /// An end's class never changes.
  [[nodiscard]] std::size_t class_of(End end) const {
    const Count role = role_of(end);
    return 3 * std::size_t{(role == 2 ? classes_.of_target : classes_.of_source)[node_at(end)]} +
           role;
  }
  [[nodiscard]] const Groups<End>& ends_by_class() const { return ends_by_class_; }
  [[nodiscard]] End random_peer(End end, Random& random) const {
    return random.pick(ends_by_class_[class_of(end)]);
  }
  [[nodiscard]] bool has_edge(Edge edge) const { return present_.contains(edge); }

  /// Whether a swap of two ends of one class would make no loop and no repeated edge.
  [[nodiscard]] bool allows(End first, End second) const {
    return !is_flawed(with_node(first, node_at(second))) &&
           !is_flawed(with_node(second, node_at(first)));
  }
  /// The ends must be of different edges.
  void swap(End first, End second);

  void prefetch(End end) const { prefetch_line(&edges_[end / 2]); }
  void prefetch_edge(Edge edge) const { present_.prefetch(edge); }
  /// Fetches what allows() and swap() will look up.
  void prefetch(End first, End second) const {
    present_.prefetch(with_node(first, node_at(second)));
    present_.prefetch(with_node(second, node_at(first)));
    present_.prefetch(edges_[first / 2]);
    present_.prefetch(edges_[second / 2]);
  }

  /// Swaps loops and repeated edges away, with a bounded effort. Returns the edges that may still
  /// be such, and so nothing on success. It must come before any other change.
  std::vector<Count> make_simple(Random& random, Patience patience = Patience::high);

 private:
  /// The edge of an end with another node there.
  [[nodiscard]] Edge with_node(End end, NodeId node) const {
    const Edge edge = edges_[end / 2];
    return {end % 2 == 0 ? node : edge.source, end % 2 == 0 ? edge.target : node};
  }
  [[nodiscard]] bool is_flawed(Edge edge) const {
    return edge.source == edge.target || present_.contains(edge);
  }

  /// Makes a swap that adds no loop or repeat on balance, and now and then one that adds one.
  bool swap_unless_worse(End first, End second, Random& random);
  [[nodiscard]] bool is_flaw(Count edge) const;
  /// Tries a swap for each of up to mending_batch flaws, and appends to `left` those that remain.
  void try_to_mend(std::span<const Count> flaws, double share_beside, Random& random,
                   std::vector<Count>& left);
  static constexpr std::size_t mending_batch = 32;

  const EdgeList& graph_;
  std::span<Edge> edges_;
  EndClasses classes_;
  Groups<End> ends_by_class_;
  EdgeSet present_;
  /// The loops and repeats that the graph came with.
  std::vector<Count> flaws_;
};

}  // namespace topoforge
