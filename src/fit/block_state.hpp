#pragma once

#include <span>
#include <vector>

#include "fit/count_matrix.hpp"
#include "fit/unit_graph.hpp"
#include "model/objective.hpp"

namespace topoforge {

/// All that the score of moving a unit depends on.
struct Mover {
  BlockId home;
  Totals totals;
  Count inner;
  /// Its edges by the ends of the blocks that they lead to, each end once.
  std::span<const Tally> links;
  std::span<const Tally> classes;
};

/// `links` lasts until the sheet is next used.
Mover mover_of(const UnitGraph& graph, const Partition& partition, Count unit, TallySheet& sheet);

/// The counts that a partition's score is made of. They do not depend on how the nodes are
/// grouped into units, so one state serves moves at every level.
class BlockCounts {
 public:
  /// O(size of the graph + cells of the matrix).
  BlockCounts(const Objective& objective, const UnitGraph& graph, const Partition& partition);

  [[nodiscard]] const Objective& objective() const { return *objective_; }
  [[nodiscard]] Ends ends() const { return ends_; }
  [[nodiscard]] BlockId blocks() const { return static_cast<BlockId>(totals_.size()); }
  [[nodiscard]] const Totals& totals(BlockId block) const { return totals_[block]; }
  /// In the row of an end and the column of a block are the block's edges to that end.
  [[nodiscard]] const CountMatrix& edges() const { return edges_; }

  /// The objective's value, with every block counted in the prior. O(1).
  [[nodiscard]] double score() const { return score_; }

  /// A move gains leave_gain() + join_gain(). Each takes O(links + classes).
  [[nodiscard]] double leave_gain(const Mover& mover) const;
  [[nodiscard]] double join_gain(const Mover& mover, BlockId block) const;
  /// The part of join_gain() that Objective::alike() makes.
  [[nodiscard]] double class_gain(const Mover& mover, BlockId block) const {
    double gain = 0;
    for (const auto [node_class, count] : mover.classes) {
      gain += objective_->alike_rise(nodes_(node_class, block), count);
    }
    return gain;
  }

  [[nodiscard]] bool would_empty(const Mover& mover) const {
    return totals_[mover.home].nodes == mover.totals.nodes;
  }

  /// The graph with a unit for each block, in time that does not depend on the units.
  [[nodiscard]] UnitGraph block_graph() const;

  /// `gain` must be that of this move.
  void move(const Mover& mover, BlockId block, double gain);

 private:
  const Objective* objective_;
  Ends ends_;
  Count class_count_;
  CountMatrix edges_;
  /// By class and block.
  CountMatrix nodes_;
  std::vector<Totals> totals_;
  /// Objective::degree_prior() of each block's totals.
  std::vector<double> degree_priors_;
  double score_ = 0;
};

/// A partition of some units with its counts.
struct BlockState {
  BlockState(const Objective& objective, const UnitGraph& graph, Partition initial)
      : partition(std::move(initial)), counts(objective, graph, partition) {}
  BlockState(Partition initial, BlockCounts its_counts)
      : partition(std::move(initial)), counts(std::move(its_counts)) {}

  void move(Count unit, const Mover& mover, BlockId block, double gain) {
    counts.move(mover, block, gain);
    partition.block_of[unit] = block;
  }

  Partition partition;
  BlockCounts counts;
};

}  // namespace topoforge
