// Moves of a node together with the tree that hangs from it. A router's leaves have settled in
// blocks that suit the router's, so moving either alone loses. Here the root moves first, each
// child then draws a block as the model would give it to a neighbour of its parent, and the whole
// series is kept or undone by its total gain.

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
  TreeMove(const CoarseGraph& graph, const Groups<Count>& children, BlockState& state,
           Random& random)
      : graph_(graph), children_(children), state_(state), random_(random) {}

  void attempt(Count root, BlockId block, double threshold) {
    const double before = state_.counts.score();
    steps_.clear();
    move(root, block, false);
    for (std::size_t done = 0; done < steps_.size();) {  // The list grows meanwhile.
      const Count parent = steps_[done++].supernode;
      for (const Count child : children_[parent]) {
        // A leaf can tell at once whether it gains. Any other child waits for its own children.
        move(child, draw_block_for(child, parent), children_.size_of(child) == 0);
      }
    }
    if (state_.counts.score() - before > threshold) return;
    for (; !steps_.empty(); steps_.pop_back()) {
      const auto [supernode, from, gain] = steps_.back();
      state_.move(supernode, mover_of(graph_, state_.partition, supernode, accumulator_), from,
                  -gain);
    }
  }

 private:
  struct Step {
    Count supernode;
    BlockId from;
    double gain;
  };

  void move(Count supernode, BlockId block, bool only_if_better) {
    if (block == state_.partition.block_of[supernode]) return;
    const Mover mover = mover_of(graph_, state_.partition, supernode, accumulator_);
    if (state_.counts.would_empty(mover)) return;
    const double gain = state_.counts.leave_gain(mover) + state_.counts.join_gain(mover, block);
    if (only_if_better && gain <= 0) return;
    steps_.push_back({supernode, mover.home, gain});
    state_.move(supernode, mover, block, gain);
  }

  /// The block at the far end of a random edge of the parent's block, in the child's direction.
  BlockId draw_block_for(Count child, Count parent) {
    const ArcKeys keys = graph_.keys;
    const KeyCount arc = *std::ranges::find(graph_.arcs[child], parent,
                                            [&](KeyCount own) { return keys.neighbour(own.key); });
    const BlockId parent_block = state_.partition.block_of[parent];
    const Totals& totals = state_.counts.totals(parent_block);
    const bool leads_to_parent = keys.directed() && keys.direction(arc.key) == 0;
    const Count key = keys.make(parent_block, keys.direction(arc.key));
    Count rest = random_.below(leads_to_parent ? totals.in : totals.out);
    BlockId block = 0;
    while (rest >= state_.counts.edges()(key, block)) rest -= state_.counts.edges()(key, block++);
    return block;
  }

  const CoarseGraph& graph_;
  const Groups<Count>& children_;
  BlockState& state_;
  Random& random_;
  SparseAccumulator accumulator_;
  std::vector<Step> steps_;
};

}  // namespace

Groups<Count> find_hanging_trees(const CoarseGraph& graph) {
  LeafPeeler peeler(graph.size());
  std::vector<Count> last_seen_from(graph.size(), no_node);
  std::vector<Count> arcs_left(graph.size());
  std::vector<Count> queue;
  // A leaf of a directed graph may have an arc to its parent and one back.
  const auto queue_if_few_arcs = [&](Count supernode) {
    if (arcs_left[supernode] <= graph.keys.directions()) queue.push_back(supernode);
  };
  for (Count supernode = 0; supernode < graph.size(); ++supernode) {
    for (const KeyCount arc : graph.arcs[supernode]) {
      const Count neighbour = graph.keys.neighbour(arc.key);
      if (std::exchange(last_seen_from[neighbour], supernode) != supernode)
        peeler.add_neighbour(supernode, neighbour);
    }
    arcs_left[supernode] = graph.arcs.size_of(supernode);
    queue_if_few_arcs(supernode);
  }
  std::vector<Count> tree_size(graph.size(), 1);
  for (std::size_t head = 0; head < queue.size();) {  // The queue grows meanwhile.
    const Count supernode = queue[head++];
    if (!peeler.is_leaf(supernode) || tree_size[supernode] > largest_tree) continue;
    const Count parent = peeler.peel(supernode);
    tree_size[parent] += tree_size[supernode];
    arcs_left[parent] -= arcs_left[supernode];
    queue_if_few_arcs(parent);
  }
  return group_by_key<Count>(graph.size(), graph.size(), [&](std::size_t index, const auto& emit) {
    const auto supernode = static_cast<Count>(index);
    if (peeler.is_peeled(supernode)) emit(peeler.parent(supernode), supernode);
  });
}

void sweep_trees(const CoarseGraph& graph, const Groups<Count>& children, BlockState& state,
                 double temperature, Random& random) {
  constexpr BlockId few_blocks = 8;
  const BlockId blocks = state.partition.blocks;
  if (blocks > most_blocks) return;
  TreeMove move(graph, children, state, random);
  for (Count supernode = 0; supernode < graph.size(); ++supernode) {
    if (children.size_of(supernode) == 0) continue;
    const BlockId block = blocks <= few_blocks
                              ? random.below(blocks)
                              : nearby_block(graph, state.partition, supernode, random);
    move.attempt(supernode, block, least_gain - temperature * random.exponential());
  }
}

}  // namespace topoforge
