// Greedy merging of blocks. In the graph that has a supernode for each block, a merge is an
// ordinary move, and so needs no formulas of its own. Each block finds its best partner in
// parallel, and the merges are then made from a priority queue whose gains are refreshed lazily.

#include "fit/moves/merges.hpp"

#include <queue>

#include "fit/moves/screener.hpp"
#include "fit/moves/sweeps.hpp"
#include "fit/nested/nesting.hpp"
#include "model/levels.hpp"

namespace topoforge {
namespace {

/// How many partners a block weighs exactly: the best by screening, or else mostly nearby ones.
constexpr std::size_t screened_partner_count = 3;
constexpr BlockId drawn_partner_count = 48;
/// At an upper level each costs more, and the choice matters less.
constexpr BlockId upper_partner_count = 10;

struct Merge {
  double gain;
  BlockId block;
  BlockId partner;

  auto operator<=>(const Merge&) const = default;
};

std::vector<BlockId> screened_partners(const Mover& mover, Screener& screener) {
  const std::span<float> gains = screener.join_gains(mover);
  std::vector<BlockId> partners;
  while (partners.size() < screened_partner_count) {
    const BlockId block = best_block(gains, gains.data(), 0);
    if (std::exchange(gains[block], Screener::never) <= Screener::never) break;
    partners.push_back(block);
  }
  return partners;
}

std::vector<BlockId> drawn_partners(const CoarseGraph& blocks, const BlockState& state,
                                    BlockId block, Random random) {
  const BlockId count = state.counts.is_upper() ? upper_partner_count : drawn_partner_count;
  std::vector<BlockId> partners{(block + 1) % blocks.size()};
  for (BlockId index = 0; index < count; ++index) {
    partners.push_back(index % 8 == 0 ? random.below(blocks.size())
                                      : nearby_block(blocks, state.partition, block, random));
  }
  std::ranges::sort(partners);
  partners.erase(std::unique(partners.begin(), partners.end()), partners.end());
  return partners;
}

/// The part of a merge's gain that is the same for all partners.
double emptying_gain(const BlockCounts& counts, const Mover& mover) {
  const Nesting* nesting = counts.nesting();
  return counts.leave_gain(mover) + (nesting != nullptr ? nesting->removal_gain(mover.home) : 0);
}

Merge best_merge(const BlockCounts& counts, const Mover& mover, std::span<const BlockId> partners) {
  const BlockId block = mover.home;
  Merge best{-std::numeric_limits<double>::infinity(), block, block};
  for (const BlockId partner : partners) {
    if (partner != block) best = std::max(best, {counts.join_gain(mover, partner), block, partner});
  }
  best.gain += emptying_gain(counts, mover);
  return best;
}

}  // namespace

void merge_blocks(BlockState& state, BlockId fewest, bool only_if_better, Random& random) {
  const Objective& objective = state.counts.objective();
  const CoarseGraph blocks = state.counts.block_graph();
  BlockState merging(Partition::singletons(blocks.size()), std::move(state.counts));
  const Nesting* nesting = merging.counts.nesting();
  std::vector<Merge> merges(blocks.size());
  std::vector<SparseAccumulator> accumulators(thread_count());
  const Seed seed = random();
  BlockRows rows(merging.counts);
  const bool screens = can_screen(merging.counts);
  if (screens) rows.update();
  parallel_chunks(merges.size(), 16, [&](std::size_t begin, std::size_t end) {
    Screener screener(rows);
    for (auto block = static_cast<BlockId>(begin); block < end; ++block) {
      const Mover mover = mover_of(blocks, merging.partition, block, accumulators[thread_index()]);
      screener.forget();
      merges[block] = best_merge(
          merging.counts, mover,
          screens ? screened_partners(mover, screener)
                  : drawn_partners(blocks, merging, block, Random(derive_seed(seed, block))));
    }
  });

  // Earlier merges change what later ones gain, so each is weighed again when its turn comes.
  std::priority_queue<Merge> queue({}, std::move(merges));
  SparseAccumulator& accumulator = accumulators.front();
  for (BlockId left = blocks.size(); left > fewest && !queue.empty();) {
    const Merge merge = queue.top();
    queue.pop();
    const Mover mover = mover_of(blocks, merging.partition, merge.block, accumulator);
    const BlockId partner = merging.partition.block_of[merge.partner];
    if (!merging.counts.would_empty(mover) || partner == mover.home) continue;
    const double gain =
        emptying_gain(merging.counts, mover) + merging.counts.join_gain(mover, partner);
    if (!queue.empty() && gain < queue.top().gain) {
      queue.push({gain, merge.block, partner});
      continue;
    }
    const double prior_gain =
        nesting != nullptr ? 0 : objective.prior(left - 1) - objective.prior(left);
    if (only_if_better && gain + prior_gain <= 0) break;
    merging.move(merge.block, mover, partner, gain);
    --left;
  }

  const Partition groups = Partition::from_labels(merging.partition.block_of);
  state = BlockState(state.partition.merged_by(groups), BlockCounts(objective, blocks, groups));
  if (nesting == nullptr) return;
  std::vector<BlockId> survivors(groups.blocks);
  for (BlockId block = 0; block < blocks.size(); ++block)
    survivors[groups.block_of[block]] = merging.partition.block_of[block];
  nest(state.counts, nesting->upper(), parents_of(nesting->parents(), survivors));
}

}  // namespace topoforge
