#pragma once

#include <memory>
#include <span>
#include <vector>

#include "fit/coarse_graph.hpp"
#include "fit/count_matrix.hpp"
#include "model/objective.hpp"

namespace topoforge {

class Nesting;

/// A supernode that is about to move, with all that the gain of its move depends on.
struct Mover {
  /// The block that it is in.
  BlockId home;
  Totals totals;
  Count inner;
  /// Its edges by the block that they lead to and their direction, each arc key once.
  std::span<const KeyCount> links;
  std::span<const KeyCount> classes;
};

/// `links` lasts until the accumulator is next used.
Mover mover_of(const CoarseGraph& graph, const Partition& partition, Count supernode,
               SparseAccumulator& accumulator);

/// The counts that a partition's score is made of. They do not depend on how the nodes are grouped
/// into supernodes, so one state serves moves at every level.
class BlockCounts {
 public:
  /// O(size of the graph + cells of the matrix).
  BlockCounts(const Objective& objective, const CoarseGraph& graph, const Partition& partition);

  [[nodiscard]] const Objective& objective() const { return *objective_; }
  [[nodiscard]] bool is_upper() const { return objective_->criterion() == Criterion::upper_level; }
  [[nodiscard]] ArcKeys keys() const { return keys_; }
  [[nodiscard]] BlockId blocks() const { return static_cast<BlockId>(totals_.size()); }
  [[nodiscard]] const Totals& totals(BlockId block) const { return totals_[block]; }
  /// Cell (arc key of block s, block r) counts the edges that r has with s in that direction.
  [[nodiscard]] const CountMatrix& edges() const { return edges_; }
  /// By class and block.
  [[nodiscard]] const CountMatrix& nodes() const { return nodes_; }

  /// The edges under an arc key of a block, and the pairs of nodes that they can join if the block
  /// has that size.
  struct Spread {
    std::uint64_t pairs;
    Count edges;
  };
  [[nodiscard]] Spread spread(Count key, BlockId block, Count size) const {
    const BlockId other = keys_.neighbour(key);
    if (other != block) return {std::uint64_t{size} * totals_[other].nodes, edges_(key, block)};
    return {pairs_within(size, keys_.directed()), edges_(key, block) / (2 / keys_.directions())};
  }

  /// The levels above the blocks, or null. Gains then include their prices, so that after a move
  /// the score is a lower bound.
  [[nodiscard]] const Nesting* nesting() const { return nesting_.get(); }
  void set_nesting(std::shared_ptr<const Nesting> nesting) {
    nesting_ = std::move(nesting);
    rescore();
  }

  /// The objective's value, with every block counted in the prior. O(1).
  [[nodiscard]] double score() const { return score_; }

  /// A move gains leave_gain() + join_gain(). Each takes O(links + classes).
  [[nodiscard]] double leave_gain(const Mover& mover) const;
  [[nodiscard]] double join_gain(const Mover& mover, BlockId block) const;
  /// leave_gain() less the change in Objective::degree_prior(), which takes most of its time.
  [[nodiscard]] double leave_gain_without_prior(const Mover& mover) const;

  [[nodiscard]] bool would_empty(const Mover& mover) const {
    return totals_[mover.home].nodes == mover.totals.nodes;
  }

  /// The graph with a supernode for each block, in time that does not depend on the supernodes.
  [[nodiscard]] CoarseGraph block_graph() const;

  /// The score is updated by `gain`, which must be leave_gain() + join_gain() unless rescore()
  /// follows.
  void move(const Mover& mover, BlockId block, double gain);
  /// O(cells of the matrices).
  void rescore();

 private:
  // For Criterion::upper_level, in nested/upper_gains.cpp.
  [[nodiscard]] double upper_score() const;
  [[nodiscard]] double upper_leave_gain(const Mover& mover) const;
  [[nodiscard]] double upper_join_gain(const Mover& mover, BlockId block) const;
  /// What a new size does to the block's edges to all others but one.
  [[nodiscard]] double resize_gain(BlockId block, std::uint64_t size, BlockId left_out) const;
  /// What a new size and new inner edges do to the block's own terms.
  [[nodiscard]] double upper_inner_gain(BlockId block, Count size, Count inner) const;

  const Objective* objective_;
  std::shared_ptr<const Nesting> nesting_;
  ArcKeys keys_;
  Count class_count_;
  CountMatrix edges_;
  CountMatrix nodes_;
  std::vector<Totals> totals_;
  double score_ = 0;
};

/// A partition of some supernodes with its counts.
struct BlockState {
  BlockState(const Objective& objective, const CoarseGraph& graph, Partition initial)
      : partition(std::move(initial)), counts(objective, graph, partition) {}
  BlockState(Partition initial, BlockCounts its_counts)
      : partition(std::move(initial)), counts(std::move(its_counts)) {}

  void move(Count supernode, const Mover& mover, BlockId block, double gain) {
    counts.move(mover, block, gain);
    partition.block_of[supernode] = block;
  }

  Partition partition;
  BlockCounts counts;
};

}  // namespace topoforge
