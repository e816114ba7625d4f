#pragma once

#include <span>
#include <vector>

#include "base/groups.hpp"
#include "realise/edge_set.hpp"
#include "topoforge/model.hpp"

namespace topoforge {

/// End 2i is the source of edge i, and end 2i + 1 its target.
using End = Count;

/// Numbers the classes of edge ends. Two ends of one class may exchange their nodes.
constexpr std::size_t end_class(std::size_t group, Role role) {
  return all_roles.size() * group + role;
}

/// What swaps must keep.
struct SwapRules {
  /// Each node's group when it is the source of an edge, and when it is the target.
  std::span<const Count> source_group;
  std::span<const Count> target_group;
  /// The first so many edges have no direction.
  std::size_t two_way_count;
  /// If it is not empty, the other edges must run to a higher level.
  std::span<const Count> level_of;
  /// The first so many of the two-way edges swap only with each other.
  std::size_t sibling_count = 0;
  /// If it is not empty, an edge between two nodes that are 1 here may also stay on its level.
  std::span<const Count> is_cyclic;
  /// What role_of() calls the source of a one-way edge: `outgoing` or `provider_end`.
  Role source_role = outgoing;
  /// If it is not empty, each end has its group from here, and keeps that at any node.
  std::span<const Count> end_group;
};

/// Rewires a graph by double edge swaps, which exchange the nodes at two ends of one class. Every
/// degree stays as it is, and so does the number of edges between each two groups: with degrees as
/// the groups this keeps the joint degrees, and with blocks the block counts.
///
/// An edge is a defect if it is a loop, a repeat, or runs against the levels.
class EdgeSwapper {
 public:
  /// The graph, which needs a node, and what the rules refer to must outlive the swapper.
  EdgeSwapper(EdgeList& graph, const SwapRules& rules);

  [[nodiscard]] const EdgeList& graph() const { return graph_; }
  [[nodiscard]] End end_count() const { return static_cast<End>(2 * edges_.size()); }
  [[nodiscard]] NodeId node_at(End end) const {
    return end % 2 == 0 ? edges_[end / 2].source : edges_[end / 2].target;
  }
  [[nodiscard]] Role role_of(End end) const {
    if (end / 2 < rules_.sibling_count) return sibling_end;
    return end / 2 < rules_.two_way_count ? two_way
                                          : static_cast<Role>(rules_.source_role + end % 2);
  }
  [[nodiscard]] Count group_of(End end) const {
    if (!rules_.end_group.empty()) return rules_.end_group[end];
    return (role_of(end) == incoming ? rules_.target_group : rules_.source_group)[node_at(end)];
  }
  /// An end's class never changes.
  [[nodiscard]] std::size_t class_of(End end) const {
    const Role role = role_of(end);
    if (role == sibling_end) return first_sibling_class_ + group_of(end);
    return end_class(group_of(end),
                     role < sibling_end ? role : static_cast<Role>(outgoing + end % 2));
  }
  [[nodiscard]] const Groups<End>& ends_by_class() const { return ends_by_class_; }
  [[nodiscard]] End random_peer(End end, Random& random) const {
    return random.pick(ends_by_class_[class_of(end)]);
  }
  [[nodiscard]] bool has_edge(Edge edge) const { return present_.contains(edge); }

  /// Whether a swap of two ends of one class would make no defect.
  [[nodiscard]] bool allows(End first, End second) const {
    const Edge new_first = with_node(first, node_at(second));
    const Edge new_second = with_node(second, node_at(first));
    return descent(new_first, first / 2) + descent(new_second, second / 2) == 0 &&
           is_new(new_first) && is_new(new_second);
  }
  /// The ends must be of different edges.
  void swap(End first, End second);
  /// Goes back to a copy of the edges that was taken when they had no defect. O(m).
  void restore(std::span<const Edge> earlier);

  void prefetch(End end) const { prefetch_line(&edges_[end / 2]); }
  void prefetch_edge(Edge edge) const { present_.prefetch(edge); }
  /// Fetches what allows() and swap() will look up.
  void prefetch(End first, End second) const {
    present_.prefetch(with_node(first, node_at(second)));
    present_.prefetch(with_node(second, node_at(first)));
    present_.prefetch(edges_[first / 2]);
    present_.prefetch(edges_[second / 2]);
  }

  /// The defects that the graph came with, until repair() is called.
  [[nodiscard]] std::size_t suspect_count() const { return suspects_.size(); }
  /// Removes the defects that the graph came with, in at most about `attempts` swaps. It must come
  /// before any other change. Returns the edges that are still defects, and so nothing on success.
  std::vector<Count> repair(Random& random, std::size_t attempts);

 private:
  /// The edge of an end with another node there.
  [[nodiscard]] Edge with_node(End end, NodeId node) const {
    const Edge edge = edges_[end / 2];
    return {end % 2 == 0 ? node : edge.source, end % 2 == 0 ? edge.target : node};
  }
  [[nodiscard]] bool is_new(Edge edge) const {
    return edge.source != edge.target && !present_.contains(edge);
  }
  /// By how many levels the edge's target is too low, if it were the edge of that index.
  [[nodiscard]] std::int64_t descent(Edge edge, Count index) const {
    if (rules_.level_of.empty() || index < rules_.two_way_count) return 0;
    const Count slack = rules_.is_cyclic.empty()
                            ? 0
                            : rules_.is_cyclic[edge.source] & rules_.is_cyclic[edge.target];
    const std::int64_t least = std::int64_t{rules_.level_of[edge.source]} + 1 - slack;
    return std::max<std::int64_t>(least - rules_.level_of[edge.target], 0);
  }
  [[nodiscard]] bool is_defect(Count edge) const;

  /// Makes a swap that adds no defect on balance, and now and then one that adds one.
  bool swap_unless_worse(End first, End second, Random& random);
  /// Tries a swap for each of up to repair_batch defects, and appends to `left` those that remain.
  /// The share `indirect_share` of the swaps move another edge of the defect's group instead.
  void try_to_repair(std::span<const Count> defects, double indirect_share, Random& random,
                     std::vector<Count>& left);
  static constexpr std::size_t repair_batch = 32;

  const EdgeList& graph_;
  std::span<Edge> edges_;
  SwapRules rules_;
  std::size_t first_sibling_class_ = 0;
  Groups<End> ends_by_class_;
  EdgeSet present_;
  /// The edges that repair() has yet to look at.
  std::vector<Count> suspects_;
};

}  // namespace topoforge
