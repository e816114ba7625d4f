#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/groups.hpp"
#include "topoforge/graph.hpp"

namespace topoforge {

/// An undirected graph with lengths on its links, prepared for shortest paths from many sources.
/// Its nodes go by their ranks, which put nodes of low degree first.
class Contraction {
 public:
  static constexpr std::size_t lanes = 8;
  /// A node's distance from each source.
  using Distances = std::array<double, lanes>;

  /// Lengths are from 0 up. Loops and repeated links do no harm. O(n + m).
  Contraction(NodeId node_count, std::span<const Edge> links, std::span<const double> lengths);

  [[nodiscard]] NodeId size() const { return static_cast<NodeId>(rank_of_.size()); }
  [[nodiscard]] NodeId rank_of(NodeId node) const { return rank_of_[node]; }
  /// About how many nanoseconds search() takes for each source.
  [[nodiscard]] std::size_t cost() const;

  /// The distances from up to `lanes` sources to the nodes from rank `lowest` up, which must
  /// include the sources. They are infinite where there is no path.
  void search(std::span<const NodeId> sources, NodeId lowest, std::span<Distances> distances) const;

 private:
  struct Arc {
    NodeId to;
    double length;
  };

  void search_core(std::size_t lane, std::span<Distances> of_core) const;

  std::vector<NodeId> rank_of_;
  /// For each contracted node, its links to higher ranks.
  Groups<Arc> upward_;
  /// The links among the other nodes, which are numbered from 0 here.
  Groups<Arc> core_;
};

}  // namespace topoforge
