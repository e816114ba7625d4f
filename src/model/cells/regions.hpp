#pragma once

#include "base/random.hpp"
#include "graph/adjacency.hpp"

namespace topoforge {

/// Cuts a graph into small, well-knit regions, and then into ever larger ones.
class RegionSearch {
 public:
  /// Each node starts in a region of its own. The graph must be undirected.
  explicit RegionSearch(const Adjacency& graph);

  [[nodiscard]] const Partition& regions() const { return regions_; }

  /// Regroups the nodes so that those of a region are linked with about this density or more. Each
  /// call should ask for less than the last. Near O(n + m).
  void coarsen(double density);

 private:
  struct Tie {
    NodeId other;
    Count links;
  };
  /// A graph whose nodes stand for sets of nodes.
  struct Level {
    Groups<Tie> ties;
    std::vector<Count> sizes;

    [[nodiscard]] Level merged_by(const Partition& partition) const;
  };

  bool move_nodes(const Level& level, double density, Partition& partition);

  Level nodes_;
  Partition regions_;
  Random random_{0};
};

}  // namespace topoforge
