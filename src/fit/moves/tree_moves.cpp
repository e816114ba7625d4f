#include "fit/moves/tree_moves.hpp"

#include <algorithm>

#include "fit/moves/sweeps.hpp"
#include "graph/hanging_trees.hpp"

namespace topoforge {
namespace {

/// A larger tree is left to its own moves, which keeps a sweep linear on a long path.
constexpr Count largest_tree = 32;
/// Drawing a child's block takes time linear in the blocks.
constexpr BlockId most_blocks = 256;

/// A series of moves that can be taken back.
class TreeMove {
 public:
  TreeMove(const UnitGraph& graph, const Groups<Count>& children, BlockState& state, Random& random)
      : graph_(graph), children_(children), state_(state), random_(random) {}

  void attempt(Count root, BlockId block, double threshold) {
    const double before = state_.counts.score();
    steps_.clear();
    move(root, block, false);
    for (std::size_t done = 0; done < steps_.size();) {  // The list grows meanwhile.
      const Count parent = steps_[done++].unit;
      for (const Count child : children_[parent]) {
        // A leaf can tell at once whether it gains. Any other child waits for its own children.
        move(child, draw_block_for(child, parent), children_.size_of(child) == 0);
      }
    }
    if (state_.counts.score() - before > threshold) return;
    for (; !steps_.empty(); steps_.pop_back()) {
      const auto [unit, from, gain] = steps_.back();
      state_.move(unit, mover_of(graph_, state_.partition, unit, sheet_), from, -gain);
    }
  }

 private:
  struct Step {
    Count unit;
    BlockId from;
    double gain;
  };

  void move(Count unit, BlockId block, bool only_if_better) {
    if (block == state_.partition.block_of[unit]) return;
    const Mover mover = mover_of(graph_, state_.partition, unit, sheet_);
    if (state_.counts.would_empty(mover)) return;
    const double gain = state_.counts.leave_gain(mover) + state_.counts.join_gain(mover, block);
    if (only_if_better && gain <= 0) return;
    steps_.push_back({unit, mover.home, gain});
    state_.move(unit, mover, block, gain);
  }

  /// The block at the other end of a random edge like the one that the child hangs by.
  BlockId draw_block_for(Count child, Count parent) {
    const Ends ends = graph_.ends;
    const Tally arc = *std::ranges::find(graph_.arcs[child], parent,
                                         [&](Tally own) { return ends.owner(own.key); });
    const BlockId parent_block = state_.partition.block_of[parent];
    const Totals& totals = state_.counts.totals(parent_block);
    const bool leads_to_parent = ends.shift > 0 && ends.side(arc.key) == 0;
    const Count end = ends.make(parent_block, ends.side(arc.key));
    Count rest = random_.below(leads_to_parent ? totals.in : totals.out);
    BlockId block = 0;
    while (rest >= state_.counts.edges()(end, block)) rest -= state_.counts.edges()(end, block++);
    return block;
  }

  const UnitGraph& graph_;
  const Groups<Count>& children_;
  BlockState& state_;
  Random& random_;
  TallySheet sheet_;
  std::vector<Step> steps_;
};

}  // namespace

Groups<Count> find_hanging_trees(const UnitGraph& graph) {
  LeafPeeler peeler(graph.size());
  std::vector<Count> last_seen_from(graph.size(), no_node);
  std::vector<Count> arcs_left(graph.size());
  std::vector<Count> queue;
  // A leaf of a directed graph may have an arc to its parent and one back.
  const auto queue_if_few_arcs = [&](Count unit) {
    if (arcs_left[unit] <= graph.ends.sides()) queue.push_back(unit);
  };
  for (Count unit = 0; unit < graph.size(); ++unit) {
    for (const Tally arc : graph.arcs[unit]) {
      const Count neighbour = graph.ends.owner(arc.key);
      if (std::exchange(last_seen_from[neighbour], unit) != unit)
        peeler.add_neighbour(unit, neighbour);
    }
    arcs_left[unit] = graph.arcs.size_of(unit);
    queue_if_few_arcs(unit);
  }
  std::vector<Count> tree_size(graph.size(), 1);
  for (std::size_t head = 0; head < queue.size();) {  // The queue grows meanwhile.
    const Count unit = queue[head++];
    if (!peeler.is_leaf(unit) || tree_size[unit] > largest_tree) continue;
    const Count parent = peeler.peel(unit);
    tree_size[parent] += tree_size[unit];
    arcs_left[parent] -= arcs_left[unit];
    queue_if_few_arcs(parent);
  }
  return group_by_key<Count>(graph.size(), graph.size(), [&](std::size_t index, const auto& emit) {
    const auto unit = static_cast<Count>(index);
    if (peeler.is_peeled(unit)) emit(peeler.parent(unit), unit);
  });
}

void sweep_trees(const UnitGraph& graph, const Groups<Count>& children, BlockState& state,
                 double temperature, Random& random) {
  constexpr BlockId few_blocks = 8;
  const BlockId blocks = state.partition.blocks;
  if (blocks > most_blocks) return;
  TreeMove move(graph, children, state, random);
  for (Count unit = 0; unit < graph.size(); ++unit) {
    if (children.size_of(unit) == 0) continue;
    const BlockId block = blocks <= few_blocks ? random.below(blocks)
                                               : nearby_block(graph, state.partition, unit, random);
    move.attempt(unit, block, least_gain - temperature * random.exponential());
  }
}

}  // namespace topoforge
