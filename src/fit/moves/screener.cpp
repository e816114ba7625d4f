// Turns a mover into terms for screening. Nearly all of a join's gain is the change of one function
// at some counts of the block: its edges to each block that the mover has links to, its inner
// edges, its nodes of the mover's degrees and its edge ends. Each is a row with an entry for every
// block.

#include "fit/moves/screener.hpp"

#include <algorithm>

#include "fit/nested/nesting.hpp"

namespace topoforge {

BlockRows::BlockRows(const BlockCounts& counts) : counts_(counts) {
  const std::size_t width = CountMatrix::padded(counts.blocks());
  for (auto* row : {&nodes_, &out_, &in_, &inner_}) row->resize(width);
  for (auto* row : {&per_node_, &per_out_, &per_in_}) row->resize(width);
}

void BlockRows::update() {
  const Objective& objective = counts_.objective();
  for (BlockId block = 0; block < counts_.blocks(); ++block) {
    inner_[block] = counts_.edges()(counts_.keys().make(block, 0), block);
    const Totals& totals = counts_.totals(block);
    if (totals == Totals{nodes_[block], out_[block], in_[block]}) continue;
    nodes_[block] = totals.nodes;
    out_[block] = totals.out;
    in_[block] = totals.in;
    const double prior = objective.degree_prior(totals);
    const auto slope = [&](Totals step) {
      return static_cast<float>(objective.degree_prior(totals + step) - prior);
    };
    per_node_[block] = slope({1, 0, 0});
    per_out_[block] = slope({0, 1, 0});
    if (counts_.keys().directed()) per_in_[block] = slope({0, 0, 1});
  }
}

Screener::Screener(const BlockRows& rows)
    : rows_(rows), size_gains_(rows.nodes_.size()), gains_(rows.nodes_.size()) {}

void Screener::score_size(const Mover& mover) {
  const BlockCounts& counts = rows_.counts_;
  const Objective& objective = counts.objective();
  const bool directed = counts.keys().directed();
  const bool counts_classes = objective.criterion() == Criterion::description_length;
  const Totals more = mover.totals;
  const BlockId blocks = counts.blocks();
  float* gains = size_gains_.data();

  other_terms_.resize(std::max(other_terms_.size(), mover.classes.size() + 4));
  std::size_t terms = 0;
  const auto add = [&](const Count* row, Count count, float weight) {
    if (count > 0) other_terms_[terms++] = {row, static_cast<float>(count), weight};
  };
  if (objective.kind() == ModelKind::sbm) {
    for (BlockId block = 0; block < blocks; ++block)
      gains[block] = static_cast<float>(objective.weight_change(counts.totals(block), more));
  } else {
    for (std::size_t block = 0; block < blocks; ++block)
      gains[block] = rows_.prior_change(block, more);
    add(rows_.out_.data(), more.out, -1);
    add(rows_.in_.data(), more.in, -1);
    if (directed && counts_classes) add(rows_.nodes_.data(), more.nodes, -1);
  }
  std::ranges::fill(std::span(size_gains_).subspan(blocks), never);
  add(rows_.inner_.data(), mover.inner, directed ? 1 : 0.5F);
  if (counts_classes) {
    for (const auto [node_class, count] : mover.classes)
      add(counts.nodes().row(node_class), count, 1);
  }
  score_blocks(
      {size_gains_.size(), {}, {other_terms_.data(), terms}, objective.slope_offset(), gains},
      gains);
}

std::span<float> Screener::join_gains(const Mover& mover) {
  const BlockCounts& counts = rows_.counts_;
  // Movers without inner edges are single nodes or twins, whose totals tell their degree classes.
  if (mover.inner > 0 || mover.totals != sized_for_) score_size(mover);
  sized_for_ = mover.inner > 0 ? Totals{} : mover.totals;

  single_terms_.resize(std::max(single_terms_.size(), mover.links.size()));
  other_terms_.resize(std::max(other_terms_.size(), mover.links.size()));
  std::size_t singles = 0;
  std::size_t others = 0;
  for (const auto [key, count] : mover.links) {
    single_terms_[singles] = counts.edges().row(key);
    other_terms_[others] = {counts.edges().row(key), static_cast<float>(count)};
    singles += std::size_t{count == 1};
    others += std::size_t{count != 1};
  }
  score_blocks({.width = gains_.size(),
                .single_terms = {single_terms_.data(), singles},
                .other_terms = {other_terms_.data(), others},
                .slope_offset = counts.objective().slope_offset(),
                .base = size_gains_.data()},
               gains_.data());
  if (const Nesting* nesting = counts.nesting()) {
    for (const auto [key, count] : mover.links)
      charge_blocks(gains_, nesting->edge_prices(key), static_cast<float>(count));
    if (mover.inner > 0)
      charge_blocks(gains_, nesting->inner_prices(), static_cast<float>(mover.inner));
  }
  gains_[mover.home] = never;
  return gains_;
}

}  // namespace topoforge
