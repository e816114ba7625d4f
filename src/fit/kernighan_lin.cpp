#include "fit/kernighan_lin.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/random.hpp"

namespace topoforge {
namespace {

/// All that the gain of a unit's moves depends on. In a sparse graph most units share theirs with
/// many others, and the gain is worked out once for all of them.
struct Situation {
  BlockId home;
  Totals totals;
  Count inner;
  std::vector<Tally> links;

  /// Wraps around, so adding the negated count subtracts.
  void add_links(Count end, Count count) {
    auto place = std::ranges::lower_bound(links, end, {}, &Tally::key);
    if (place == links.end() || place->key != end) place = links.insert(place, {end, 0});
    if ((place->count += count) == 0) links.erase(place);
  }

  bool operator<(const Situation& other) const {
    return std::tie(home, totals, inner, links) <
           std::tie(other.home, other.totals, other.inner, other.links);
  }
};

class Pass {
 public:
  Pass(const UnitGraph& graph, BlockState& state) : graph_(graph), state_(state) {
    for (Count unit = 0; unit < graph.size(); ++unit)
      places_.push_back(file(unit, situation_of(unit)));
  }

  /// Whether the state ends better than it began.
  bool run() {
    constexpr double least_gain = 1e-6;
    std::vector<Move> undo;
    std::size_t kept = 0;
    double best_score = state_.counts.score();
    while (const std::optional<Move> move = best_move()) {
      undo.push_back({move->unit, state_.partition.block_of[move->unit], -move->gain});
      make(*move);
      retire(move->unit, undo.back().block, move->block);
      if (state_.counts.score() > best_score + least_gain) {
        best_score = state_.counts.score();
        kept = undo.size();
      }
    }
    for (; undo.size() > kept; undo.pop_back()) make(undo.back());
    return kept > 0;
  }

 private:
  using Waiting = std::map<Situation, std::set<Count>>;
  struct Move {
    Count unit;
    BlockId block;
    double gain;
  };

  [[nodiscard]] std::optional<Move> best_move() const {
    const BlockCounts& counts = state_.counts;
    std::optional<Move> best;
    for (const auto& [situation, units] : waiting_) {
      const Count unit = *units.begin();
      const Mover mover{situation.home, situation.totals, situation.inner, situation.links,
                        graph_.classes[unit]};
      if (counts.would_empty(mover)) continue;
      const double leave_gain = counts.leave_gain(mover);
      for (BlockId block = 0; block < counts.blocks(); ++block) {
        if (block == mover.home) continue;
        const double gain = leave_gain + counts.join_gain(mover, block);
        if (!best || gain > best->gain) best = {unit, block, gain};
      }
    }
    return best;
  }

  void make(const Move& move) {
    state_.move(move.unit, mover_of(graph_, state_.partition, move.unit, sheet_), move.block,
                move.gain);
  }

  Situation situation_of(Count unit) {
    const Mover mover = mover_of(graph_, state_.partition, unit, sheet_);
    Situation situation{
        mover.home, mover.totals, mover.inner, {mover.links.begin(), mover.links.end()}};
    std::ranges::sort(situation.links);
    return situation;
  }

  Waiting::iterator file(Count unit, Situation situation) {
    const auto place = waiting_.try_emplace(std::move(situation)).first;
    place->second.insert(unit);
    return place;
  }

  /// Takes a waiting unit out, and returns the situation that it was in.
  Situation unfile(Count unit) {
    const auto place = std::exchange(places_[unit], waiting_.end());
    place->second.erase(unit);
    if (!place->second.empty()) return place->first;
    return std::move(waiting_.extract(place).key());
  }

  /// Takes a moved unit out of the pass, and files its neighbours under their new situations.
  /// Those are not counted anew, which would be quadratic in a hub's degree.
  void retire(Count unit, BlockId from, BlockId to) {
    const Ends ends = graph_.ends;
    unfile(unit);
    for (const auto [end, count] : graph_.arcs[unit]) {
      const Count neighbour = ends.owner(end);
      if (places_[neighbour] == waiting_.end()) continue;
      const Count side = ends.other_side(ends.side(end));
      Situation situation = unfile(neighbour);
      situation.add_links(ends.make(from, side), -count);
      situation.add_links(ends.make(to, side), count);
      places_[neighbour] = file(neighbour, std::move(situation));
    }
  }

  const UnitGraph& graph_;
  BlockState& state_;
  TallySheet sheet_;
  Waiting waiting_;
  std::vector<Waiting::iterator> places_;
};

}  // namespace

BlockState kernighan_lin_search(const UnitGraph& graph, const Objective& objective, BlockId blocks,
                                Seed seed) {
  Partition start{std::vector<BlockId>(graph.size()), blocks};
  for (Count unit = 0; unit < graph.size(); ++unit) start.block_of[unit] = unit % blocks;
  Random(seed).shuffle(start.block_of);
  BlockState state(objective, graph, std::move(start));
  while (Pass(graph, state).run()) {
  }
  return state;
}

}  // namespace topoforge
