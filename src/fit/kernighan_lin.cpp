// The Kernighan-Lin search. A pass makes the best remaining move again and again, even at a loss,
// and moves each supernode only once; going downhill for a while lets it cross to a better optimum.
// Finding the best move would mean scoring every supernode at every step. But supernodes with the
// same block, size and edges to each block gain alike, so they wait in one bucket, and each bucket
// is scored once.

#include "fit/kernighan_lin.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/random.hpp"

namespace topoforge {
namespace {

/// All that the gain of a supernode's moves depends on. In a sparse graph most supernodes share
/// theirs.
struct Signature {
  BlockId home;
  Totals totals;
  Count inner;
  std::vector<KeyCount> links;

  /// Wraps around, so adding the negated count subtracts.
  void add_links(Count key, Count count) {
    auto place = std::ranges::lower_bound(links, key, {}, &KeyCount::key);
    if (place == links.end() || place->key != key) place = links.insert(place, {key, 0});
    if ((place->count += count) == 0) links.erase(place);
  }

  bool operator<(const Signature& other) const {
    return std::tie(home, totals, inner, links) <
           std::tie(other.home, other.totals, other.inner, other.links);
  }
};

class Pass {
 public:
  Pass(const CoarseGraph& graph, BlockState& state) : graph_(graph), state_(state) {
    for (Count supernode = 0; supernode < graph.size(); ++supernode)
      bucket_of_.push_back(put_in_bucket(supernode, signature_of(supernode)));
  }

  /// Whether the state ends better than it began.
  bool run() {
    constexpr double least_gain = 1e-6;
    std::vector<Move> undo;
    std::size_t kept = 0;
    double best_score = state_.counts.score();
    while (const std::optional<Move> move = best_move()) {
      undo.push_back({move->supernode, state_.partition.block_of[move->supernode], -move->gain});
      make(*move);
      lock(move->supernode, undo.back().block, move->block);
      if (state_.counts.score() > best_score + least_gain) {
        best_score = state_.counts.score();
        kept = undo.size();
      }
    }
    for (; undo.size() > kept; undo.pop_back()) make(undo.back());
    return kept > 0;
  }

 private:
  using Buckets = std::map<Signature, std::set<Count>>;
  struct Move {
    Count supernode;
    BlockId block;
    double gain;
  };

  [[nodiscard]] std::optional<Move> best_move() const {
    const BlockCounts& counts = state_.counts;
    std::optional<Move> best;
    for (const auto& [signature, supernodes] : buckets_) {
      const Count supernode = *supernodes.begin();
      const Mover mover{signature.home, signature.totals, signature.inner, signature.links,
                        graph_.classes[supernode]};
      if (counts.would_empty(mover)) continue;
      const double leave_gain = counts.leave_gain(mover);
      for (BlockId block = 0; block < counts.blocks(); ++block) {
        if (block == mover.home) continue;
        const double gain = leave_gain + counts.join_gain(mover, block);
        if (!best || gain > best->gain) best = {supernode, block, gain};
      }
    }
    return best;
  }

  void make(const Move& move) {
    state_.move(move.supernode, mover_of(graph_, state_.partition, move.supernode, accumulator_),
                move.block, move.gain);
  }

  Signature signature_of(Count supernode) {
    const Mover mover = mover_of(graph_, state_.partition, supernode, accumulator_);
    Signature signature{
        mover.home, mover.totals, mover.inner, {mover.links.begin(), mover.links.end()}};
    std::ranges::sort(signature.links);
    return signature;
  }

  Buckets::iterator put_in_bucket(Count supernode, Signature signature) {
    const auto place = buckets_.try_emplace(std::move(signature)).first;
    place->second.insert(supernode);
    return place;
  }

  /// Returns the supernode's signature.
  Signature take_from_bucket(Count supernode) {
    const auto place = std::exchange(bucket_of_[supernode], buckets_.end());
    place->second.erase(supernode);
    if (!place->second.empty()) return place->first;
    return std::move(buckets_.extract(place).key());
  }

  /// Locks a moved supernode for the rest of the pass, and moves its neighbours to their new
  /// buckets. Their signatures are patched, since recounting them would be quadratic in a hub's
  /// degree.
  void lock(Count supernode, BlockId from, BlockId to) {
    const ArcKeys keys = graph_.keys;
    take_from_bucket(supernode);
    for (const auto [key, count] : graph_.arcs[supernode]) {
      const Count neighbour = keys.neighbour(key);
      if (bucket_of_[neighbour] == buckets_.end()) continue;
      const Count direction = keys.reversed(keys.direction(key));
      Signature signature = take_from_bucket(neighbour);
      signature.add_links(keys.make(from, direction), -count);
      signature.add_links(keys.make(to, direction), count);
      bucket_of_[neighbour] = put_in_bucket(neighbour, std::move(signature));
    }
  }

  const CoarseGraph& graph_;
  BlockState& state_;
  SparseAccumulator accumulator_;
  Buckets buckets_;
  std::vector<Buckets::iterator> bucket_of_;
};

}  // namespace

BlockState kernighan_lin_search(const CoarseGraph& graph, const Objective& objective,
                                BlockId blocks, Seed seed) {
  Partition start{std::vector<BlockId>(graph.size()), blocks};
  for (Count supernode = 0; supernode < graph.size(); ++supernode)
    start.block_of[supernode] = supernode % blocks;
  Random(seed).shuffle(start.block_of);
  BlockState state(objective, graph, std::move(start));
  while (Pass(graph, state).run()) {
  }
  return state;
}

}  // namespace topoforge
