#pragma once

#include <span>
#include <vector>

#include "graph/adjacency.hpp"

namespace topoforge {

/// Each AS's neighbours by what they are to it, in rising order.
class Hierarchy {
 public:
  /// `relationships` has each edge's Relationship as a number. Edges without one are left out, and
  /// so are loops and repeats. O(m log m).
  Hierarchy(const EdgeList& graph, std::span<const double> relationships);

  [[nodiscard]] NodeId size() const { return transit_.node_count(); }
  /// The arcs from providers to their customers.
  [[nodiscard]] const Graph& transit() const { return transit_; }
  [[nodiscard]] const Adjacency& customers() const { return transit_.out(); }
  [[nodiscard]] const Adjacency& providers() const { return transit_.in(); }
  [[nodiscard]] const Adjacency& peers() const { return peering_.out(); }
  [[nodiscard]] const Adjacency& siblings() const { return family_.out(); }

 private:
  Graph transit_;
  Graph peering_;
  Graph family_;
};

/// The largest clique of peers among the ASes without a provider, in rising order. Of several, the
/// one whose members have the most customers, compared from the first down. The search is bounded:
/// if hundreds of such ASes peer densely, it returns the largest clique that it has found.
std::vector<NodeId> top_clique(const Hierarchy& hierarchy);

/// The ASes that are, through others, their own providers. O(n + m).
Count count_on_provider_cycles(const Hierarchy& hierarchy);

}  // namespace topoforge
