#pragma once

#include <optional>
#include <vector>

#include "base/progress.hpp"
#include "graph/components.hpp"
#include "measure/distance/balls.hpp"

namespace topoforge {

/// Multi-source BFS from every node. Where it saves work, twins of an undirected graph, which have
/// the same neighbours as a hub's leaves do, are searched as one node.
class ExactSearch {
 public:
  /// Plans the search in O(n log n + m). The graph must outlive it.
  ExactSearch(const Graph& graph, const BreadthFirstOrder& order);

  /// About how many rows run() will merge.
  [[nodiscard]] double work() const;

  [[nodiscard]] Reach run(const Progress& progress) const;

 private:
  struct Source {
    NodeId node;
    Count lane;
  };
  struct Batch {
    /// How many nodes each of the sources stands for.
    Count multiplicity;
    std::vector<Source> sources;
  };

  [[nodiscard]] const Graph& searched() const { return without_twins_ ? *without_twins_ : graph_; }
  void fold_twins(const Groups<NodeId>& components);
  void add_batches(const Groups<NodeId>& components, Count multiplicity);
  [[nodiscard]] Reach unfold_twins(Reach folded) const;

  const Graph& graph_;
  Count depth_;
  Sketch sketch_;
  std::vector<Batch> batches_;
  std::optional<Graph> without_twins_;
  /// With twins folded, each node's number in that graph, and how many nodes have each number.
  std::vector<NodeId> class_of_;
  std::vector<double> class_sizes_;
};

/// About how many rows one batch of 512 sources merges: a row changes at most once a round, and
/// once for each lane.
double wide_batch_work(const Graph& graph, Count depth);

}  // namespace topoforge
