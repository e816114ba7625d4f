// The multilevel search, after the agglomerative heuristic of Peixoto (Phys. Rev. E 89, 012804).
// Moving single nodes gets stuck when there are few blocks, but not when there are many small ones.
// So the search starts with too many blocks, and alternates sweeps of moves with merges until the
// wanted number is reached or the score stops rising. Annealing then settles the borders.
//
// The first blocks are regions, in which hubs lie beside their leaves. No move or merge parts
// those, so after a few rounds each block is cut in two by degree.
//
// A nested model's upper levels are fitted anew after each round, and price the moves and merges of
// the next.
//
// A wrong merge cannot be undone by moves. Each further cycle therefore splits the best blocks so
// far and descends again, and is kept only if it ends with a better score.

#include "fit/multilevel.hpp"

#include <algorithm>
#include <cmath>

#include "fit/moves/cluster_moves.hpp"
#include "fit/moves/merges.hpp"
#include "fit/moves/splits.hpp"
#include "fit/moves/sweeps.hpp"
#include "fit/moves/tree_moves.hpp"
#include "fit/nested/level_search.hpp"

namespace topoforge {
namespace {

/// At 1 the sweeps sample the posterior. Colder, they keep blocks that only fit noise; hotter, they
/// melt real ones.
constexpr double descent_temperature = 1;
constexpr double first_annealing_temperature = 1.5;
/// A sweep's time grows with the blocks, so a search starts with no more. Splits can add to them.
constexpr double most_first_blocks = 320;
constexpr double most_first_nested_blocks = 800;
/// A cycle keeps splitting while blocks times edge ends stays below this.
constexpr double fine_split_budget = 3e7;
constexpr std::size_t cluster_levels = 6;
constexpr double large_graph_ends = 150'000;

/// How much work a search does. It depends on the graph's size and never on the clock.
struct Schedule {
  Schedule(const CoarseGraph& graph, ModelKind kind, const MultilevelOptions& options) {
    double nodes = 0;
    for (const Totals& totals : graph.totals) {
      nodes += totals.nodes;
      ends += totals.ends();
    }
    // The description length seldom allows more blocks than the root of the edges.
    double many_blocks = std::min(std::sqrt(ends / 2), most_first_blocks);
    // A small graph's first local optimum can be several per cent off, and more tries cost little.
    // Without degree correction, one cut by degree leaves too few blocks.
    double usual_cycles = std::clamp(16'000 / ends, kind == ModelKind::sbm ? 1.0 : 0.9, 8.0);
    double usual_steps = 8;
    is_brisk = ends > large_graph_ends && !options.blocks;
    if (is_brisk) {
      usual_steps = 4;
      opening_rounds = 2;
      most_kept = 0.85;
    }
    if (options.blocks) {
      many_blocks = std::max(2.0 * *options.blocks, std::min(many_blocks, 8.0 * *options.blocks));
      // With a fixed, small number of blocks the local optima are deeper, and need more work.
      usual_cycles = std::clamp(32'000 / ends, 2.0, 16.0);
      usual_steps = 40;
      opening_rounds = 0;
      least_kept = 0.7;
      rounds_per_clusters = 1;
    }
    crowded_blocks = 0.7 * many_blocks;
    if (options.upper != nullptr) {
      // Levels make small blocks affordable.
      many_blocks = std::min(2 * std::sqrt(ends / 2), most_first_nested_blocks);
      crowded_blocks = most_first_nested_blocks;
      opening_rounds = 1;
      rounds_per_clusters = 3;
    }
    // In a dense graph, blocks of one or two nodes are a deep local optimum.
    if (!options.blocks) many_blocks = std::min(many_blocks, nodes / 4);
    first_blocks = static_cast<BlockId>(std::clamp<double>(many_blocks, 1, graph.size()));
    split_blocks =
        static_cast<BlockId>(std::min(many_blocks, fine_split_budget * options.effort / ends));
    cycles = static_cast<std::size_t>(usual_cycles * options.effort);
    steps = static_cast<std::size_t>(std::max(3.0, usual_steps * std::sqrt(options.effort)));
  }

  double ends = 0;
  BlockId first_blocks;
  /// With more blocks than this at the end, a start with still more might have scored better.
  double crowded_blocks;
  /// How many blocks a cycle splits into, if that is more than twice those that it has.
  BlockId split_blocks;
  std::size_t cycles;
  std::size_t steps;
  /// A large graph's rounds differ less by chance, so fewer and coarser ones end as well.
  bool is_brisk;
  /// The rounds before the split by degree.
  std::size_t opening_rounds = 3;
  /// A round of merges keeps at least the first share of the blocks. If the merges that gain leave
  /// more than the second share, it goes on to that with merges that lose.
  double least_kept = 0.6;
  double most_kept = 0.88;
  /// Clusters cost several sweeps to form.
  std::size_t rounds_per_clusters = 4;
};

double score_as_one_block(const BlockCounts& counts) {
  const Partition one{std::vector<BlockId>(counts.blocks()), 1};
  return BlockCounts(counts.objective(), counts.block_graph(), one).score();
}

class Search {
 public:
  Search(const CoarseGraph& graph, const Objective& objective, const MultilevelOptions& options)
      : graph_(graph),
        objective_(objective),
        options_(options),
        schedule_(graph, objective.kind(), options),
        random_(options.seed),
        trees_(find_hanging_trees(graph)),
        sweeper_(graph) {}

  BlockState run() {
    BlockState best = improve(first_start());
    for (bool is_growing = may_want_more_blocks(best); cycle_ < schedule_.cycles || is_growing;) {
      Partition start = next_start(best.partition);
      ++cycle_;
      is_growing = false;
      if (start.blocks < options_.blocks.value_or(1)) continue;
      BlockState trial = improve(std::move(start));
      if (trial.counts.score() <= best.counts.score()) continue;
      is_growing =
          may_want_more_blocks(trial) && trial.counts.blocks() > 1.1 * best.counts.blocks();
      best = std::move(trial);
    }
    return best;
  }

 private:
  [[nodiscard]] bool may_want_more_blocks(const BlockState& state) const {
    return !options_.blocks && state.counts.blocks() > schedule_.crowded_blocks;
  }

  Partition first_start() {
    Partition regions = grow_regions(graph_, schedule_.first_blocks, random_);
    if (schedule_.opening_rounds == 0) return regions;
    BlockState state(objective_, graph_, std::move(regions));
    sweep(state, 3, schedule_.is_brisk ? descent_temperature / 2 : descent_temperature);
    for (std::size_t round = 1; round <= schedule_.opening_rounds && state.counts.blocks() > 1;
         ++round) {
      merge_round(state, nullptr);
      settle(state, round);
    }
    return split_at_mean_degree(graph_, state.partition);
  }

  /// Successive cycles try different kinds of split.
  Partition next_start(const Partition& best) {
    if (options_.blocks && cycle_ % 4 == 0) {
      const Partition halves = grow_regions(graph_, (*options_.blocks + 1) / 2, random_);
      return split_by_parity(graph_, halves, random_);
    }
    if (options_.blocks && cycle_ % 4 == 2) return best;
    Partition start = cycle_ % 4 == 3 ? split_by_degree(graph_, best, random_)
                                      : split_by_region(graph_, best, random_);
    // A small group inside a large block shows only when the block is cut into small pieces.
    for (BlockId before = 0;
         before < start.blocks && 3 * start.blocks < 2 * schedule_.split_blocks;) {
      before = start.blocks;
      start = split_by_region(graph_, start, random_);
    }
    return start;
  }

  BlockState improve(Partition start) {
    BlockState state = descend(BlockState(objective_, graph_, std::move(start)));
    anneal(state);
    update_levels(state);
    return state;
  }

  /// Alternates sweeps and merges, down to the wanted blocks or until the score falls from
  /// above that of a single block.
  BlockState descend(BlockState state) {
    const BlockId fewest = options_.blocks.value_or(1);
    const double first_blocks = state.counts.blocks();
    sweeper_.clear_skips();
    if (options_.blocks) sweep(state, 2, descent_temperature);
    std::optional<BlockState> best;
    for (std::size_t round = 0;; ++round) {
      report(1 - state.counts.blocks() / first_blocks);
      settle(state, round);
      update_levels(state);
      if (best && state.counts.score() <= best->counts.score()) return std::move(*best);
      if (state.counts.blocks() == fewest) return state;
      merge_round(state, &best);
    }
  }

  /// Lets the supernodes adapt to the blocks. Clusters wait for the first merges.
  void settle(BlockState& state, std::size_t round) {
    if (round % schedule_.rounds_per_clusters == 1 % schedule_.rounds_per_clusters)
      move_clusters(state, descent_temperature);
    sweep(state, round == 0 && schedule_.is_brisk ? 1 : 2, descent_temperature);
  }

  void sweep(BlockState& state, std::size_t times, double temperature) {
    for (; times > 0; --times) sweeper_.sweep(state, temperature, random_);
  }

  /// If it goes on to merges that lose, the state before those is kept in `before_loss`, unless a
  /// single block beats it.
  void merge_round(BlockState& state, std::optional<BlockState>* before_loss) {
    const BlockId blocks = state.counts.blocks();
    const auto keeping = [&](double share) {
      return std::clamp(static_cast<BlockId>(share * blocks), options_.blocks.value_or(1),
                        blocks - 1);
    };
    merge_blocks(state, keeping(schedule_.least_kept), !options_.blocks, random_);
    if (options_.blocks || state.counts.blocks() <= keeping(schedule_.most_kept)) return;
    // Merges that lose may gain once the nodes have moved to suit them.
    if (before_loss != nullptr && state.counts.score() > score_as_one_block(state.counts))
      *before_loss = state;
    merge_blocks(state, keeping(schedule_.most_kept), false, random_);
    if (!schedule_.is_brisk) sweeper_.clear_skips();
  }

  void anneal(BlockState& state) {
    sweeper_.clear_skips();
    for (std::size_t left = schedule_.steps; left-- > 0;) {
      const double temperature = first_annealing_temperature * static_cast<double>(left) /
                                 static_cast<double>(schedule_.steps);
      if (left % 6 == 2) move_clusters(state, temperature);
      if (options_.blocks || left % 6 == 1)
        sweep_trees(graph_, trees_, state, temperature, random_);
      sweeper_.sweep(state, temperature, random_);
      if (left % 4 == 2) update_levels(state);
    }
    if (options_.blocks) {
      sweeper_.clear_skips();
    } else {
      merge_blocks(state, 1, true, random_);
    }
    for (std::size_t left = schedule_.steps / 3; left > 0; --left) {
      if (sweeper_.sweep(state, 0, random_) == 0) break;
    }
  }

  /// In a nested model, fits the upper levels to the blocks as they are now. The score is then
  /// exact.
  void update_levels(BlockState& state) {
    if (options_.upper == nullptr) return;
    const Objective& upper = *options_.upper;
    const CoarseGraph blocks = as_single_nodes(state.counts.block_graph());
    const Nesting* nesting = state.counts.nesting();
    nest(state.counts, upper,
         nesting != nullptr ? improve_levels(upper, blocks, nesting->parents(), random_)
                            : first_levels(upper, blocks, random_));
  }

  /// After a small gain the next two calls are skipped.
  void move_clusters(BlockState& state, double temperature) {
    constexpr double worthwhile_gain_per_end = 1e-3;
    if (cluster_calls_to_skip_ > 0) {
      --cluster_calls_to_skip_;
      return;
    }
    const double before = state.counts.score();
    sweep_clusters(graph_, state, temperature, cluster_levels, random_);
    if (state.counts.score() - before < worthwhile_gain_per_end * schedule_.ends)
      cluster_calls_to_skip_ = 2;
  }

  void report(double share_of_cycle) const {
    constexpr std::size_t ticks = 100;
    if (!options_.progress) return;
    options_.progress(ticks * cycle_ + static_cast<std::size_t>((ticks - 1) * share_of_cycle),
                      ticks * (std::max(cycle_, schedule_.cycles) + 1));
  }

  const CoarseGraph& graph_;
  const Objective& objective_;
  const MultilevelOptions& options_;
  Schedule schedule_;
  Random random_;
  Groups<Count> trees_;
  Sweeper sweeper_;
  std::size_t cycle_ = 0;
  std::size_t cluster_calls_to_skip_ = 0;
};

}  // namespace

BlockState multilevel_search(const CoarseGraph& graph, const Objective& objective,
                             const MultilevelOptions& options) {
  return Search(graph, objective, options).run();
}

}  // namespace topoforge
