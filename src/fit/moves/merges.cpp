// Greedy merging of blocks. In the graph that has a supernode for each block, a merge is an
// ordinary move, and so needs no formulas of its own. Each block finds its best partner in
// parallel, and the merges are then made from a priority queue whose gains are refreshed lazily.

#include "fit/moves/merges.hpp"

#include <queue>

#include "fit/moves/sweeps.hpp"

namespace topoforge {
namespace {

/// With more blocks than this, each tries only this many partners, most of them nearby.
constexpr BlockId most_partners = 48;

struct Merge {
  double gain;
  BlockId block;
  BlockId partner;

  auto operator<=>(const Merge&) const = default;
};

Merge best_merge(const CoarseGraph& blocks, const BlockState& state, BlockId block,
                 SparseAccumulator& accumulator, Random random) {
  const Mover mover = mover_of(blocks, state.partition, block, accumulator);
  std::vector<BlockId> partners;
  if (blocks.size() <= most_partners) {
    partners = state.partition.block_of;
  } else {
    for (BlockId index = 0; index < most_partners; ++index) {
      partners.push_back(index % 8 == 0 ? random.pick(state.partition.block_of)
                                        : nearby_block(blocks, state.partition, block, random));
    }
    partners.push_back(state.partition.block_of[(block + 1) % blocks.size()]);
  }
  std::ranges::sort(partners);
  partners.erase(std::unique(partners.begin(), partners.end()), partners.end());

  Merge best{-std::numeric_limits<double>::infinity(), block, block};
  for (const BlockId partner : partners) {
    if (partner != block)
      best = std::max(best, {state.counts.join_gain(mover, partner), block, partner});
  }
  best.gain += state.counts.leave_gain(mover);
  return best;
}

}  // namespace

void merge_blocks(BlockState& state, BlockId fewest, bool only_if_better, Random& random) {
  const Objective& objective = state.counts.objective();
  const CoarseGraph blocks = state.counts.block_graph();
  BlockState merging(Partition::singletons(blocks.size()), std::move(state.counts));
  std::vector<Merge> merges(blocks.size());
  std::vector<SparseAccumulator> accumulators(thread_count());
  const Seed seed = random();
  parallel_chunks(merges.size(), 16, [&](std::size_t begin, std::size_t end) {
    for (auto block = static_cast<BlockId>(begin); block < end; ++block) {
      merges[block] = best_merge(blocks, merging, block, accumulators[thread_index()],
                                 Random(derive_seed(seed, block)));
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
    const double gain = merging.counts.leave_gain(mover) + merging.counts.join_gain(mover, partner);
    if (!queue.empty() && gain < queue.top().gain) {
      queue.push({gain, merge.block, partner});
      continue;
    }
    if (only_if_better && gain + objective.prior(left - 1) - objective.prior(left) <= 0) break;
    merging.move(merge.block, mover, partner, gain);
    --left;
  }

  const Partition groups = Partition::from_labels(std::move(merging.partition.block_of));
  state = BlockState(state.partition.merged_by(groups), BlockCounts(objective, blocks, groups));
}

}  // namespace topoforge
