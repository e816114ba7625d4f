#include "fit/block_state.hpp"

#include <array>

namespace topoforge {
namespace {

/// The most cells that a matrix may have as an array: a few for each edge, or a few megabytes.
std::size_t dense_budget(const UnitGraph& graph) {
  std::size_t ends = 0;
  for (const Totals& totals : graph.totals) ends += std::size_t{totals.out} + totals.in;
  return std::max<std::size_t>(ends, 1 << 21);
}

}  // namespace

Mover mover_of(const UnitGraph& graph, const Partition& partition, Count unit, TallySheet& sheet) {
  sheet.start(std::size_t{partition.blocks} * graph.ends.sides());
  add_links(sheet, graph, partition, unit);
  return {partition.block_of[unit], graph.totals[unit], graph.inner[unit], sheet.finish(),
          graph.classes[unit]};
}

BlockCounts::BlockCounts(const Objective& objective, const UnitGraph& graph,
                         const Partition& partition)
    : objective_(&objective),
      ends_(graph.ends),
      class_count_(graph.class_count),
      edges_(std::size_t{partition.blocks} * ends_.sides(), partition.blocks, dense_budget(graph)),
      nodes_(graph.class_count, partition.blocks, dense_budget(graph)),
      score_(objective.prior(partition.blocks)) {
  const UnitGraph blocks = contract(graph, partition);
  totals_ = blocks.totals;
  for (BlockId block = 0; block < blocks.size(); ++block) {
    for (const auto [end, count] : blocks.arcs[block]) {
      edges_.add(end, block, count);
      score_ += objective.between(count) / 2;  // The other block lists these edges too.
    }
    for (Count side = 0; side < ends_.sides(); ++side) {
      edges_.add(ends_.make(block, side), block, blocks.inner[block]);
    }
    for (const auto [node_class, count] : blocks.classes[block]) {
      nodes_.add(node_class, block, count);
      score_ += objective.alike(count);
    }
    degree_priors_.push_back(objective.degree_prior(totals_[block]));
    score_ += objective.within(blocks.inner[block]) + objective.block(totals_[block]);
  }
}

double BlockCounts::leave_gain(const Mover& mover) const {
  const Objective& terms = *objective_;
  const BlockId home = mover.home;
  const Totals rest = totals_[home] - mover.totals;
  double gain =
      terms.degree_prior(rest) - degree_priors_[home] - terms.weight_rise(rest, mover.totals);
  for (const auto [node_class, count] : mover.classes) {
    gain -= terms.alike_rise(nodes_(node_class, home) - count, count);
  }
  Count to_home = 0;
  for (const auto [end, count] : mover.links) {
    const Count leaving = ends_.owner(end) == home ? 0 : count;
    to_home += count - leaving;
    gain -= terms.rise(edges_(end, home) - leaving, leaving);
  }
  const Count lost = mover.inner + to_home * (2 / ends_.sides());
  return gain - terms.within_rise(edges_(ends_.make(home, 0), home) - lost, lost);
}

double BlockCounts::join_gain(const Mover& mover, BlockId block) const {
  const Objective& terms = *objective_;
  double gain = terms.degree_prior(totals_[block] + mover.totals) - degree_priors_[block] +
                terms.weight_rise(totals_[block], mover.totals) + class_gain(mover, block);
  std::array<Count, 2> to_home{};
  std::array<Count, 2> to_block{};
  for (const auto [end, count] : mover.links) {
    if (ends_.owner(end) == mover.home) {
      to_home[ends_.side(end)] = count;
    } else if (ends_.owner(end) == block) {
      to_block[ends_.side(end)] = count;
    } else {
      gain += terms.rise(edges_(end, block), count);
    }
  }
  for (Count side = 0; side < ends_.sides(); ++side) {
    // The mover's own edges to the block left this cell when it left its home.
    const Count before =
        edges_(ends_.make(mover.home, side), block) - to_block[ends_.other_side(side)];
    gain += terms.rise(before, to_home[side]);
  }
  const Count inner = edges_(ends_.make(block, 0), block);
  const Count won = mover.inner + to_block[0] + to_block[ends_.other_side(0)];
  return gain + terms.within_rise(inner, won);
}

UnitGraph BlockCounts::block_graph() const {
  const auto by_block = [&](const CountMatrix& matrix, const auto& keeps) {
    const std::vector<CountMatrix::Cell> cells = matrix.cells();
    return group_by_key<Tally>(cells.size(), blocks(), [&](std::size_t index, const auto& emit) {
      const auto [row, block, count] = cells[index];
      if (keeps(row, block)) emit(block, Tally{row, count});
    });
  };
  UnitGraph graph{
      .ends = ends_,
      .arcs = by_block(edges_, [&](Count end, BlockId block) { return ends_.owner(end) != block; }),
      .totals = totals_,
      .classes = by_block(nodes_, [](Count /*node_class*/, BlockId /*block*/) { return true; }),
      .class_count = class_count_};
  for (BlockId block = 0; block < blocks(); ++block) {
    graph.inner.push_back(edges_(ends_.make(block, 0), block));
  }
  return graph;
}

void BlockCounts::move(const Mover& mover, BlockId block, double gain) {
  const BlockId home = mover.home;
  const Ends ends = ends_;
  for (const auto [end, count] : mover.links) {
    const BlockId other = ends.owner(end);
    const Count side = ends.other_side(ends.side(end));
    edges_.transfer(end, home, end, block, count);
    edges_.transfer(ends.make(home, side), other, ends.make(block, side), other, count);
  }
  for (Count side = 0; mover.inner > 0 && side < ends.sides(); ++side) {
    edges_.transfer(ends.make(home, side), home, ends.make(block, side), block, mover.inner);
  }
  for (const auto [node_class, count] : mover.classes) {
    nodes_.transfer(node_class, home, node_class, block, count);
  }
  totals_[home] = totals_[home] - mover.totals;
  totals_[block] = totals_[block] + mover.totals;
  degree_priors_[home] = objective_->degree_prior(totals_[home]);
  degree_priors_[block] = objective_->degree_prior(totals_[block]);
  score_ += gain;
}

}  // namespace topoforge
