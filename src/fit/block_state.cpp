// The score is a sum of terms for each cell of the block matrix, each block and each degree class
// in a block. A move touches only the cells of the blocks that the mover has edges to, so its gain
// takes time in the mover's degree, whatever the size of the graph. The gain is split into leaving
// the old block and joining the new one, because the first part is the same for all candidates.

#include "fit/block_state.hpp"

#include <array>

#include "fit/nested/nesting.hpp"

namespace topoforge {
namespace {

/// The most cells that a matrix may have as an array: a few for each edge, or a few megabytes.
std::size_t dense_budget(const CoarseGraph& graph) {
  std::size_t ends = 0;
  for (const Totals& totals : graph.totals) ends += std::size_t{totals.out} + totals.in;
  return std::max<std::size_t>(ends, 1 << 21);
}

}  // namespace

Mover mover_of(const CoarseGraph& graph, const Partition& partition, Count supernode,
               SparseAccumulator& accumulator) {
  accumulator.start(std::size_t{partition.blocks} * graph.keys.directions());
  add_links(accumulator, graph, partition, supernode);
  return {partition.block_of[supernode], graph.totals[supernode], graph.inner[supernode],
          accumulator.finish(), graph.classes[supernode]};
}

BlockCounts::BlockCounts(const Objective& objective, const CoarseGraph& graph,
                         const Partition& partition)
    : objective_(&objective),
      keys_(graph.keys),
      class_count_(graph.class_count),
      edges_(std::size_t{partition.blocks} * keys_.directions(), partition.blocks,
             dense_budget(graph)),
      nodes_(graph.class_count, partition.blocks, dense_budget(graph)) {
  const CoarseGraph blocks = contract(graph, partition);
  totals_ = blocks.totals;
  for (BlockId block = 0; block < blocks.size(); ++block) {
    for (const auto [key, count] : blocks.arcs[block]) {
      edges_.add(key, block, count);
    }
    for (Count direction = 0; direction < keys_.directions(); ++direction) {
      edges_.add(keys_.make(block, direction), block, blocks.inner[block]);
    }
    for (const auto [node_class, count] : blocks.classes[block]) {
      nodes_.add(node_class, block, count);
    }
  }
  rescore();
}

void BlockCounts::rescore() {
  const Objective& terms = *objective_;
  score_ = nesting_ ? nesting_->score() : terms.prior(blocks());
  if (is_upper()) {
    score_ += upper_score();
    return;
  }
  // The matrix lists all edges from both ends.
  score_ += edges_.sum([&](Count edges) { return terms.between(edges); }) / 2 +
            nodes_.sum([&](Count nodes) { return terms.degree_class(nodes); });
  for (BlockId block = 0; block < blocks(); ++block) {
    const Count inner = edges_(keys_.make(block, 0), block);
    score_ += terms.within(inner) - terms.between(inner) * keys_.directions() / 2 +
              terms.block(totals_[block]);
  }
}

double BlockCounts::leave_gain(const Mover& mover) const {
  return objective_->degree_prior(totals_[mover.home] - mover.totals) -
         objective_->degree_prior(totals_[mover.home]) + leave_gain_without_prior(mover);
}

double BlockCounts::leave_gain_without_prior(const Mover& mover) const {
  const Objective& terms = *objective_;
  const BlockId home = mover.home;
  const double refund = nesting_ ? nesting_->price(mover, home) : 0;
  if (is_upper()) return upper_leave_gain(mover) + refund;
  const Totals rest = totals_[home] - mover.totals;
  double gain = refund - terms.weight_change(rest, mover.totals);
  for (const auto [node_class, count] : mover.classes) {
    gain -= terms.degree_class_change(nodes_(node_class, home) - count, count);
  }
  Count to_home = 0;
  for (const auto [key, count] : mover.links) {
    const Count leaving = keys_.neighbour(key) == home ? 0 : count;
    to_home += count - leaving;
    gain -= terms.between_change(edges_(key, home) - leaving, leaving);
  }
  const Count lost = mover.inner + to_home * (2 / keys_.directions());
  return gain - terms.within_change(edges_(keys_.make(home, 0), home) - lost, lost);
}

double BlockCounts::join_gain(const Mover& mover, BlockId block) const {
  const Objective& terms = *objective_;
  const double price = nesting_ ? nesting_->price(mover, block) : 0;
  if (is_upper()) return upper_join_gain(mover, block) - price;
  double gain = terms.degree_prior(totals_[block] + mover.totals) -
                terms.degree_prior(totals_[block]) +
                terms.weight_change(totals_[block], mover.totals) - price;
  for (const auto [node_class, count] : mover.classes) {
    gain += terms.degree_class_change(nodes_(node_class, block), count);
  }
  std::array<Count, 2> to_home{};
  std::array<Count, 2> to_block{};
  for (const auto [key, count] : mover.links) {
    if (keys_.neighbour(key) == mover.home) {
      to_home[keys_.direction(key)] = count;
    } else if (keys_.neighbour(key) == block) {
      to_block[keys_.direction(key)] = count;
    } else {
      gain += terms.between_change(edges_(key, block), count);
    }
  }
  for (Count direction = 0; direction < keys_.directions(); ++direction) {
    // The mover's own edges to the block left this cell when it left its home.
    const Count before =
        edges_(keys_.make(mover.home, direction), block) - to_block[keys_.reversed(direction)];
    gain += terms.between_change(before, to_home[direction]);
  }
  const Count inner = edges_(keys_.make(block, 0), block);
  const Count won = mover.inner + to_block[0] + to_block[keys_.reversed(0)];
  return gain + terms.within_change(inner, won);
}

CoarseGraph BlockCounts::block_graph() const {
  const auto by_block = [&](const CountMatrix& matrix, const auto& keeps) {
    const std::vector<CountMatrix::Cell> cells = matrix.cells();
    return group_by_key<KeyCount>(cells.size(), blocks(), [&](std::size_t index, const auto& emit) {
      const auto [row, block, count] = cells[index];
      if (keeps(row, block)) emit(block, KeyCount{row, count});
    });
  };
  CoarseGraph graph{
      .keys = keys_,
      .arcs =
          by_block(edges_, [&](Count key, BlockId block) { return keys_.neighbour(key) != block; }),
      .totals = totals_,
      .classes = by_block(nodes_, [](Count /*node_class*/, BlockId /*block*/) { return true; }),
      .class_count = class_count_};
  for (BlockId block = 0; block < blocks(); ++block) {
    graph.inner.push_back(edges_(keys_.make(block, 0), block));
  }
  return graph;
}

void BlockCounts::move(const Mover& mover, BlockId block, double gain) {
  const BlockId home = mover.home;
  const ArcKeys keys = keys_;
  for (const auto [key, count] : mover.links) {
    const BlockId other = keys.neighbour(key);
    const Count direction = keys.reversed(keys.direction(key));
    edges_.transfer(key, home, key, block, count);
    edges_.transfer(keys.make(home, direction), other, keys.make(block, direction), other, count);
  }
  for (Count direction = 0; mover.inner > 0 && direction < keys.directions(); ++direction) {
    edges_.transfer(keys.make(home, direction), home, keys.make(block, direction), block,
                    mover.inner);
  }
  for (const auto [node_class, count] : mover.classes) {
    nodes_.transfer(node_class, home, node_class, block, count);
  }
  totals_[home] = totals_[home] - mover.totals;
  totals_[block] = totals_[block] + mover.totals;
  score_ += gain;
}

}  // namespace topoforge
