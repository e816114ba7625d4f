// Sweeps of single moves by the heat-bath rule, which picks a block with a chance that grows as
// exp(gain / temperature). Adding Gumbel noise to each gain and taking the highest draws from just
// that distribution, with no exponentials or sums.
//
// Threads propose moves for a batch of supernodes against a frozen state. The proposals are then
// scored again and made one by one, so the result does not depend on the threads. Most supernodes
// are firmly in their block after a few sweeps, and those are skipped for a while.

#include "fit/moves/sweeps.hpp"

#include <algorithm>
#include <limits>

#include "fit/moves/screener.hpp"

namespace topoforge {
namespace {

constexpr std::size_t nearby_candidates = 4;
/// A supernode skips one sweep for every this many nats that its best move would lose at
/// temperature 1.
constexpr double margin_per_skip = 4;
constexpr double most_skips = 6;
constexpr float least_skip_temperature = 0.5F;
/// Screening errs by little for a supernode with few edge ends. Up to the first figure its estimate
/// decides whether a move is proposed, and up to the second a warm sweep does not check it again.
constexpr double most_trusted_ends = 32;
constexpr double most_unchecked_ends = 3;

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

BlockId block_after_walk(const CoarseGraph& graph, const Partition& partition, Count supernode,
                         std::size_t hops, Random& random) {
  if (graph.arcs.size_of(supernode) == 0) return random.below(partition.blocks);
  for (; hops > 0; --hops) supernode = graph.keys.neighbour(random.pick(graph.arcs[supernode]).key);
  return partition.block_of[supernode];
}

/// prefetch_walk() for a loop that calls mover_of().
void prefetch_movers(const CoarseGraph& graph, std::span<const Count> supernodes, std::size_t place,
                     const Partition& partition) {
  prefetch_walk(graph, supernodes, place, partition.block_of.data());
  if (place + 8 >= supernodes.size()) return;
  const Count later = supernodes[place + 8];
  prefetch_line(&graph.totals[later]);
  prefetch_line(&graph.inner[later]);
  prefetch_line(&graph.classes.starts[later]);
  prefetch_line(graph.classes[supernodes[place + 4]].data());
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
  /// Without `rows` it tries nearby blocks, and with them it screens all.
  Proposer(const CoarseGraph& graph, const BlockState& state, double temperature,
           const BlockRows* rows)
      : graph_(graph),
        state_(state),
        temperature_(static_cast<float>(temperature)),
        rows_(rows),
        noise_(gumbel_noise()) {
    if (rows != nullptr) screener_.emplace(*rows);
  }

  void propose(Count begin, Count end, std::span<std::uint8_t> skips, Random random,
               std::vector<Proposal>& proposals) {
    proposals.clear();
    if (screener_) screener_->forget();
    const std::span<const Count> due = list_due(begin, end, skips);
    for (std::size_t place = 0; place < due.size(); ++place) {
      if (graph_.outgrows_cache()) prefetch_movers(graph_, due, place, state_.partition);
      const Count supernode = due[place];
      const Mover mover = mover_of(graph_, state_.partition, supernode, accumulator_);
      if (state_.counts.would_empty(mover)) continue;
      const Choice choice =
          screener_ ? screen(mover, random) : try_nearby(supernode, mover, random);
      if (choice.block == mover.home) continue;
      const double gain = choice.gain;
      const float threshold = temperature_ * random.pick(noise_) - choice.noise;
      if (gain > threshold) {
        proposals.push_back({supernode, choice.block, threshold});
      } else if (screener_) {
        const double margin = -gain / std::max(temperature_, least_skip_temperature);
        skips[supernode] =
            static_cast<std::uint8_t>(std::clamp(margin / margin_per_skip, 0.0, most_skips));
      }
    }
  }

 private:
  struct Choice {
    BlockId block;
    double gain;
    float noise;
  };

  /// The supernodes whose turn it is. The others wait one sweep less.
  std::span<const Count> list_due(Count begin, Count end, std::span<std::uint8_t> skips) {
    due_.resize(end - begin);
    std::size_t count = 0;
    for (Count supernode = begin; supernode < end; ++supernode) {
      const std::uint8_t left = skips[supernode];
      due_[count] = supernode;
      count += std::size_t{left == 0};
      skips[supernode] = static_cast<std::uint8_t>(left - std::uint8_t{left > 0});
    }
    return {due_.data(), count};
  }

  Choice try_nearby(Count supernode, const Mover& mover, Random& random) const {
    Choice best{mover.home, Screener::never, 0};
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
      if (choice.gain + choice.noise > best.gain + best.noise) best = choice;
    }
    if (best.block != mover.home) best.gain += state_.counts.leave_gain(mover);
    return best;
  }

  Choice screen(const Mover& mover, Random& random) {
    const BlockCounts& counts = state_.counts;
    const std::span<const float> gains = screener_->join_gains(mover);
    const float* noise = &noise_[random.below(noise_.size() - gains.size())];
    const BlockId block = best_block(gains, noise, temperature_);
    const bool is_near_enough = counts.objective().criterion() == Criterion::description_length &&
                                mover.totals.ends() <= most_trusted_ends;
    const double gain = is_near_enough
                            ? counts.leave_gain_without_prior(mover) -
                                  rows_->prior_change(mover.home, mover.totals) + gains[block]
                            : counts.leave_gain(mover) + counts.join_gain(mover, block);
    return {block, gain, temperature_ * noise[block]};
  }

  const CoarseGraph& graph_;
  const BlockState& state_;
  float temperature_;
  const BlockRows* rows_;
  std::span<const float> noise_;
  SparseAccumulator accumulator_;
  std::optional<Screener> screener_;
  Buffer<Count> due_;
};

/// Returns how many were made. With `trusts` the lightest go unchecked, and leave the score behind.
std::size_t make_moves(const CoarseGraph& graph, std::span<const Proposal> proposals, bool trusts,
                       BlockState& state, SparseAccumulator& accumulator) {
  std::vector<Count> supernodes(proposals.size());
  std::ranges::transform(proposals, supernodes.begin(), &Proposal::supernode);
  std::size_t moves = 0;
  for (std::size_t place = 0; place < proposals.size(); ++place) {
    if (graph.outgrows_cache()) prefetch_movers(graph, supernodes, place, state.partition);
    const auto [supernode, block, threshold] = proposals[place];
    const Mover mover = mover_of(graph, state.partition, supernode, accumulator);
    if (state.counts.would_empty(mover)) continue;
    double gain = 0;
    if (!trusts || mover.totals.ends() > most_unchecked_ends) {
      gain = state.counts.leave_gain(mover) + state.counts.join_gain(mover, block);
      if (gain <= threshold + least_gain) continue;
    }
    state.move(supernode, mover, block, gain);
    ++moves;
  }
  return moves;
}

}  // namespace

BlockId nearby_block(const CoarseGraph& graph, const Partition& partition, Count supernode,
                     Random& random) {
  return block_after_walk(graph, partition, supernode, 1 + random.below(2U), random);
}

Sweeper::Sweeper(const CoarseGraph& graph) : graph_(graph), skips_(graph.size()) {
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
  const bool screens = can_screen(counts);
  const std::size_t chunks = chunk_starts_.size() - 1;
  const std::size_t batch = std::clamp<std::size_t>(chunks / 8, 1, 64);
  BlockRows rows(counts);
  std::vector<Proposer> proposers(thread_count(),
                                  Proposer(graph_, state, temperature, screens ? &rows : nullptr));
  std::vector<std::vector<Proposal>> proposals(batch);
  std::vector<Proposal> chosen;
  SparseAccumulator accumulator;
  const Seed seed = random();

  // Prices are not among the counts, so a score that has them cannot be computed again.
  const bool trusts = screens && counts.nesting() == nullptr && temperature > 0 &&
                      counts.objective().criterion() == Criterion::description_length;
  std::size_t moves = 0;
  for (std::size_t first = 0; first < chunks; first += batch) {
    const std::size_t count = std::min(batch, chunks - first);
    if (screens) rows.update();
    parallel_for(count, [&](std::size_t index) {
      const std::size_t chunk = first + index;
      proposers[thread_index()].propose(chunk_starts_[chunk], chunk_starts_[chunk + 1], skips_,
                                        Random(derive_seed(seed, chunk)), proposals[index]);
    });
    chosen.clear();
    for (const auto& own : std::span(proposals).first(count))
      chosen.insert(chosen.end(), own.begin(), own.end());
    moves += make_moves(graph_, chosen, trusts, state, accumulator);
  }
  if (trusts) counts.rescore();
  return moves;
}

}  // namespace topoforge
