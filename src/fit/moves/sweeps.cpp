// Sweeps of single moves by the heat-bath rule, which picks a block with a chance that grows as
// exp(gain / temperature). Adding Gumbel noise to each gain and taking the highest draws from just
// that distribution, with no exponentials or sums.
//
// Threads propose moves for a batch of supernodes against a frozen state. The proposals are then
// scored again and made one by one, so the score stays exact and the result does not depend on the
// threads. Most supernodes are firmly in their block after a few sweeps, and those are skipped for
// a while.

#include "fit/moves/sweeps.hpp"

#include <algorithm>
#include <limits>

#include "fit/moves/screening.hpp"

namespace topoforge {
namespace {

constexpr BlockId most_screened_blocks = 1024;
constexpr std::size_t nearby_candidates = 4;
/// A supernode skips one sweep for every this many nats that its best move would lose at
/// temperature 1.
constexpr double margin_per_skip = 4;
constexpr double most_skips = 6;
constexpr float least_skip_temperature = 0.5F;
constexpr float never = -1e30F;

/// A fixed table of draws. Reading it from a random place is much cheaper than drawing anew.
std::span<const float> gumbel_noise() {
  static const std::vector<float> noise = [] {
    std::vector<float> values(8 * std::size_t{most_screened_blocks});
    Random random(0);
    for (float& value : values) value = static_cast<float>(-std::log(random.exponential()));
    return values;
  }();
  return noise;
}

/// The part of a join's gain that depends on the block's size. The degree prior is taken as linear,
/// which is near enough to pick a candidate and several times cheaper.
class SizeGains {
 public:
  void update(const BlockCounts& counts) {
    const Objective& objective = counts.objective();
    blocks_.resize(counts.blocks());
    for (BlockId block = 0; block < counts.blocks(); ++block) {
      const Totals& totals = counts.totals(block);
      if (totals == blocks_[block].totals) continue;
      const double prior = objective.degree_prior(totals);
      const auto slope = [&](Totals step) { return objective.degree_prior(totals + step) - prior; };
      blocks_[block] = {objective.block_weight(totals), slope({1, 0, 0}), slope({0, 1, 0}),
                        counts.keys().directions() > 1 ? slope({0, 0, 1}) : 0, totals};
    }
  }

  void fill(const BlockCounts& counts, const Mover& mover, std::span<float> gains) const {
    const auto [nodes, out, in] = mover.totals;
    for (BlockId block = 0; block < blocks_.size(); ++block) {
      const auto [weight, per_node, per_out, per_in, totals] = blocks_[block];
      gains[block] = static_cast<float>(counts.objective().block_weight(totals + mover.totals) -
                                        weight + nodes * per_node + out * per_out + in * per_in +
                                        counts.class_gain(mover, block));
    }
  }

 private:
  struct Block {
    double weight;
    double per_node;
    double per_out;
    double per_in;
    /// What the others were computed from. No block is empty, so a new entry is out of date.
    Totals totals;
  };
  std::vector<Block> blocks_;
};

BlockId block_after_walk(const CoarseGraph& graph, const Partition& partition, Count supernode,
                         std::size_t hops, Random& random) {
  if (graph.arcs.size_of(supernode) == 0) return random.below(partition.blocks);
  for (; hops > 0; --hops) supernode = graph.keys.neighbour(random.pick(graph.arcs[supernode]).key);
  return partition.block_of[supernode];
}

struct Proposal {
  Count supernode;
  BlockId block;
  /// The move is made if its gain is above this, the noise of staying less that of moving.
  float threshold;
};

/// One thread's scratch space for choosing moves.
class alignas(64) Proposer {
 public:
  /// Without `sizes` it tries nearby blocks, and with them it screens all.
  Proposer(const CoarseGraph& graph, const BlockState& state, double temperature,
           const SizeGains* sizes)
      : graph_(graph),
        state_(state),
        temperature_(static_cast<float>(temperature)),
        sizes_(sizes),
        noise_(gumbel_noise()) {
    constexpr std::size_t multiple = CountMatrix::row_multiple;
    if (sizes != nullptr)
      base_.assign(divide_up(state.counts.blocks(), multiple) * multiple, never);
  }

  void propose(Count begin, Count end, std::span<std::uint8_t> skips, Random random,
               std::vector<Proposal>& proposals) {
    proposals.clear();
    base_supernode_ = no_node;
    for (Count supernode = begin; supernode < end; ++supernode) {
      if (const Count ahead = supernode + 4;
          graph_.outgrows_cache() && ahead < end && skips[ahead] == 0) {
        prefetch_neighbours(graph_, ahead, state_.partition.block_of.data());
      }
      if (skips[supernode] > 0) {
        --skips[supernode];
        continue;
      }
      const Mover mover = mover_of(graph_, state_.partition, supernode, accumulator_);
      if (state_.counts.would_empty(mover)) continue;
      const Choice choice = sizes_ != nullptr ? screen(supernode, mover, random)
                                              : try_nearby(supernode, mover, random);
      if (choice.block == mover.home) continue;
      const double gain = choice.join_gain + state_.counts.leave_gain(mover);
      const float threshold = temperature_ * random.pick(noise_) - choice.noise;
      if (gain > threshold) {
        proposals.push_back({supernode, choice.block, threshold});
      } else if (sizes_ != nullptr) {
        const double margin = -gain / std::max(temperature_, least_skip_temperature);
        skips[supernode] =
            static_cast<std::uint8_t>(std::clamp(margin / margin_per_skip, 0.0, most_skips));
      }
    }
  }

 private:
  struct Choice {
    BlockId block;
    double join_gain;
    float noise;
  };

  Choice try_nearby(Count supernode, const Mover& mover, Random& random) const {
    Choice best{mover.home, never, 0};
    // All are drawn first, so that their cache misses overlap.
    std::array<BlockId, nearby_candidates> blocks{};
    for (std::size_t index = 0; index < blocks.size(); ++index) {
      blocks[index] = block_after_walk(graph_, state_.partition, supernode, 1 + index % 2, random);
    }
    for (std::size_t index = 0; index < blocks.size(); ++index) {
      const BlockId block = blocks[index];
      if (block == mover.home || std::ranges::count(std::span(blocks).first(index), block) > 0)
        continue;
      const Choice choice{block, state_.counts.join_gain(mover, block),
                          temperature_ * random.pick(noise_)};
      if (choice.join_gain + choice.noise > best.join_gain + best.noise) best = choice;
    }
    return best;
  }

  Choice screen(Count supernode, const Mover& mover, Random& random) {
    const BlockCounts& counts = state_.counts;
    if (base_supernode_ == no_node || graph_.totals[base_supernode_] != mover.totals) {
      base_supernode_ = supernode;
      sizes_->fill(counts, mover, base_);
    }
    single_links_.resize(std::max(single_links_.size(), mover.links.size()));
    other_links_.resize(single_links_.size());
    std::size_t singles = 0;
    std::size_t others = 0;
    for (const auto [key, count] : mover.links) {
      single_links_[singles] = counts.edges().row(key);
      other_links_[others] = {counts.edges().row(key), static_cast<float>(count)};
      singles += std::size_t{count == 1};
      others += std::size_t{count != 1};
    }

    const float* noise = &noise_[random.below(noise_.size() - base_.size())];
    const float home_base = std::exchange(base_[mover.home], never);
    const auto [block, score] = screen_blocks({.width = base_.size(),
                                               .single_links = {single_links_.data(), singles},
                                               .other_links = {other_links_.data(), others},
                                               .slope_offset = counts.objective().slope_offset(),
                                               .base = base_.data(),
                                               .noise = noise,
                                               .temperature = temperature_});
    base_[mover.home] = home_base;
    return {block, counts.join_gain(mover, block), temperature_ * noise[block]};
  }

  const CoarseGraph& graph_;
  const BlockState& state_;
  float temperature_;
  const SizeGains* sizes_;
  std::span<const float> noise_;
  SparseAccumulator accumulator_;
  /// The size gains of each block, which all supernodes with the totals of base_supernode_ share.
  std::vector<float> base_;
  Count base_supernode_ = no_node;
  std::vector<const Count*> single_links_;
  std::vector<ScreenedLink> other_links_;
};

}  // namespace

BlockId nearby_block(const CoarseGraph& graph, const Partition& partition, Count supernode,
                     Random& random) {
  return block_after_walk(graph, partition, supernode, 1 + random.below(2U), random);
}

Sweeper::Sweeper(const CoarseGraph& graph, Candidates candidates)
    : graph_(graph), candidates_(candidates), skips_(graph.size()) {
  constexpr std::size_t work_per_supernode = 8;
  const auto work_before = [&](Count supernode) {
    return graph.arcs.starts[supernode] + work_per_supernode * supernode;
  };
  const std::size_t work = std::clamp<std::size_t>(work_before(graph.size()) / 128, 512, 1 << 14);
  for (Count supernode = 1; supernode < graph.size(); ++supernode) {
    if (work_before(supernode) - work_before(chunk_starts_.back()) >= work)
      chunk_starts_.push_back(supernode);
  }
  chunk_starts_.push_back(graph.size());
}

std::size_t Sweeper::sweep(BlockState& state, double temperature, Random& random) {
  BlockCounts& counts = state.counts;
  if (counts.blocks() < 2) return 0;
  const bool screens = candidates_ == Candidates::all && counts.edges().is_dense() &&
                       counts.blocks() <= most_screened_blocks;
  const std::size_t chunks = chunk_starts_.size() - 1;
  const std::size_t batch = std::clamp<std::size_t>(chunks / 8, 1, 64);
  SizeGains sizes;
  std::vector<Proposer> proposers(thread_count(),
                                  Proposer(graph_, state, temperature, screens ? &sizes : nullptr));
  std::vector<std::vector<Proposal>> proposals(batch);
  SparseAccumulator accumulator;
  const Seed seed = random();

  std::size_t moves = 0;
  for (std::size_t first = 0; first < chunks; first += batch) {
    const std::size_t count = std::min(batch, chunks - first);
    if (screens) sizes.update(counts);
    parallel_for(count, [&](std::size_t index) {
      const std::size_t chunk = first + index;
      proposers[thread_index()].propose(chunk_starts_[chunk], chunk_starts_[chunk + 1], skips_,
                                        Random(derive_seed(seed, chunk)), proposals[index]);
    });
    for (const auto& chosen : std::span(proposals).first(count)) {
      for (std::size_t place = 0; place < chosen.size(); ++place) {
        if (graph_.outgrows_cache() && place + 4 < chosen.size()) {
          prefetch_line(graph_.arcs[chosen[place + 4].supernode].data());
          prefetch_neighbours(graph_, chosen[place + 2].supernode, state.partition.block_of.data());
        }
        const auto [supernode, block, threshold] = chosen[place];
        const Mover mover = mover_of(graph_, state.partition, supernode, accumulator);
        if (counts.would_empty(mover)) continue;
        const double gain = counts.leave_gain(mover) + counts.join_gain(mover, block);
        if (gain <= threshold + least_gain) continue;
        state.move(supernode, mover, block, gain);
        ++moves;
      }
    }
  }
  return moves;
}

}  // namespace topoforge
