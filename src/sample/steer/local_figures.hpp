#pragma once

#include <vector>

#include "sample/links.hpp"
#include "sample/steer/gauges.hpp"
#include "sample/steer/neighbourhoods.hpp"

namespace topoforge {

/// The degree correlations and triangles of a graph under swaps, as an energy that is least where
/// they meet their targets: for each degree, and more strictly for the whole graph.
class LocalFigures {
 public:
  LocalFigures(const Links& links, const Targets& targets);

  /// Measures the graph anew.
  void recount(const Links& links);

  /// Notes what the swap does to the correlations. O(1).
  void note_correlations(const Swap& swap, GaugeNotes& notes) const;
  /// Notes what it does to the triangles. It must not have been made yet.
  void note_triangles(const Swap& swap, const Neighbourhoods& neighbourhoods,
                      std::vector<NodeId>& room, GaugeNotes& notes) const;

  Gauges& gauges() { return gauges_; }
  [[nodiscard]] const Gauges& gauges() const { return gauges_; }

  /// Relative errors, with the floors of the comparison's score.
  [[nodiscard]] double assortativity_error() const {
    return gauges_.error(products_) / assortativity_unit_;
  }
  [[nodiscard]] double clustering_error() const {
    return gauges_.error(clustering_) / clustering_unit_;
  }
  [[nodiscard]] double neighbour_degree_error() const {
    return gauges_.error(neighbour_degree_) / gauges_.target(neighbour_degree_);
  }
  [[nodiscard]] double knn_error() const { return gauges_.error(knn_) / gauges_.target(knn_); }

  void prefetch(NodeId node) const { prefetch_line(&nodes_[node]); }

 private:
  struct Node {
    /// The gauge of its degree's neighbour sum, after which comes that of its triangles.
    Count gauge;
    float degree;
    /// Both count two-way links.
    float out;
    float in;
    /// What a unit of its neighbours' degrees adds to knn, and a triangle to its clustering.
    double knn_weight;
    double triangle_weight;
    double inverse_degree;
  };

  void add_assortativity_gauge(const Links& links, double target);
  struct NeighbourChange {
    const Node& node;
    /// How much higher its neighbours' degrees are in all.
    double degrees;
  };
  void note_neighbours(std::initializer_list<NeighbourChange> changes, GaugeNotes& notes) const;
  /// Notes the triangles for the node's degree, and returns what they add to the clustering.
  double note_triangles_at(NodeId node, double count, GaugeNotes& notes) const {
    notes.note(nodes_[node].gauge + 1, count);
    return count * nodes_[node].triangle_weight;
  }

  Buffer<Node> nodes_;
  Gauges gauges_;
  Count products_ = 0;
  Count neighbour_degree_ = 0;
  Count knn_ = 0;
  Count clustering_ = 0;
  double assortativity_unit_ = 1;
  double clustering_unit_ = 1;
};

}  // namespace topoforge
