#include "fit/moves/cluster_moves.hpp"
#include "fit/moves/merges.hpp"
#include "fit/moves/screener.hpp"
#include "fit/moves/sweeps.hpp"
#include "fit/moves/tree_moves.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"

namespace topoforge::test {
namespace {

/// Runs `body(objective, supernodes)` on a random multigraph in each of the eight variants.
template <class Body>
void for_each_variant(NodeId nodes, std::size_t edges, Random& random, const Body& body) {
  for (const bool directed : {false, true}) {
    const EdgeList graph = random_multigraph(nodes, edges, directed, random, 2);
    for (const Criterion criterion : {Criterion::likelihood, Criterion::description_length}) {
      for (const ModelKind kind : {ModelKind::sbm, ModelKind::dcbm}) {
        const Objective objective(criterion, kind, directed, nodes, edges);
        body(objective, coarse_graph_of(graph, objective.has_degree_classes()));
      }
    }
  }
}

}  // namespace

TEST_CASE("a move's gain equals the difference of recomputed scores") {
  Random random(1);
  for_each_variant(60, 400, random, [&](const Objective& objective, const CoarseGraph& nodes) {
    // Supernodes of several nodes have inner edges and mixed degree classes.
    const Partition clusters = random_partition(nodes.size(), 40, random);
    const CoarseGraph supernodes = contract(nodes, clusters);
    BlockState state(objective, supernodes, random_partition(supernodes.size(), 5, random));
    SparseAccumulator accumulator;
    for (int round = 0; round < 200; ++round) {
      const Count supernode = random.below(supernodes.size());
      const BlockId block = random.below(state.partition.blocks);
      const Mover mover = mover_of(supernodes, state.partition, supernode, accumulator);
      if (block == mover.home || state.counts.would_empty(mover)) continue;
      state.move(supernode, mover, block,
                 state.counts.leave_gain(mover) + state.counts.join_gain(mover, block));
      const BlockCounts recomputed(objective, nodes, clusters.merged_by(state.partition));
      REQUIRE(state.counts.score() == Approx(recomputed.score()).epsilon(1e-10));
    }
  });
}

TEST_CASE("every kind of step keeps the score true, and at temperature 0 never lowers it") {
  Random random(2);
  // With 2,000 blocks the matrix is a map, and with 12 an array.
  for (const BlockId blocks : {12, 2000}) {
    for_each_variant(4000, 5000, random, [&](const Objective& objective, const CoarseGraph& nodes) {
      const CoarseGraph supernodes = contract(nodes, group_twins(nodes));
      BlockState state(objective, supernodes, random_partition(supernodes.size(), blocks, random));
      CHECK(state.counts.edges().is_dense() == (blocks == 12));
      Sweeper sweeper(supernodes);
      const auto trees = find_hanging_trees(supernodes);
      const auto check = [&](double at_least) {
        CHECK(state.counts.score() >= at_least);
        CHECK(state.counts.score() ==
              Approx(BlockCounts(objective, supernodes, state.partition).score()).epsilon(1e-9));
        return state.counts.score();
      };
      double score = check(state.counts.score());
      sweep_trees(supernodes, trees, state, 0, random);
      score = check(score - 1e-6);
      sweep_clusters(supernodes, state, 0, 3, random);
      score = check(score);
      CHECK(sweeper.sweep(state, 0, random) > 0);
      check(score);
      const BlockId fewer = state.partition.blocks * 3 / 4;
      merge_blocks(state, fewer, false, random);
      CHECK(state.partition.blocks == fewer);
      sweeper.sweep(state, 2, random);
      check(-1e300);
    });
  }
}

TEST_CASE("screening finds the block that exact logarithms would, on every instruction set") {
  Random random(3);
  constexpr std::size_t width = 48;
  for (int round = 0; round < 200; ++round) {
    std::vector<std::vector<Count>> rows(1 + random.below(12), std::vector<Count>(width));
    std::vector<float> base(width);
    for (float& value : base) value = static_cast<float>(random.unit());
    std::vector<double> exact(base.begin(), base.end());
    std::vector<const Count*> singles;
    std::vector<ScreenedTerm> others;
    double edges = 0;
    for (std::vector<Count>& row : rows) {
      const Count count = random.below(2) == 0 ? 1 : 2 + (random.below(500U) >> random.below(9));
      edges += count;
      if (count == 1) singles.push_back(row.data());
      if (count > 1) others.push_back({row.data(), static_cast<float>(count)});
      for (std::size_t block = 0; block < width; ++block) {
        row[block] = random.below(1'000'000U) >> random.below(24);
        exact[block] += log_factorial(row[block] + count) - log_factorial(row[block]);
      }
    }
    const auto screen = [&] {
      std::vector<float> scores(width);
      score_blocks({width, singles, others, 0.5F, base.data()}, scores.data());
      return std::pair(scores, best_block(scores, base.data(), 0));
    };
    const auto first = screen();
    for (std::size_t block = 0; block < width; ++block)
      REQUIRE(first.first[block] == Approx(exact[block]).margin(0.05 * edges));
    CHECK(first.first[first.second] == std::ranges::max(first.first));
    for_each_instruction_set([&] { CHECK(screen() == first); });
  }
}

TEST_CASE("a screener ranks blocks nearly by their exact gains") {
  Random random(4);
  for_each_variant(3000, 20'000, random, [&](const Objective& objective, const CoarseGraph& nodes) {
    const CoarseGraph supernodes = contract(nodes, random_partition(nodes.size(), 2000, random));
    const BlockState state(objective, supernodes, random_partition(supernodes.size(), 7, random));
    BlockRows rows(state.counts);
    rows.update();
    Screener screener(rows);
    SparseAccumulator accumulator;
    for (Count supernode = 0; supernode < 100; ++supernode) {
      const Mover mover = mover_of(supernodes, state.partition, supernode, accumulator);
      if (mover.totals.ends() > 32) continue;
      screener.forget();
      const std::span<const float> gains = screener.join_gains(mover);
      const BlockId first = (mover.home + 1) % 7;
      const BlockId second = (mover.home + 2) % 7;
      const double lead =
          state.counts.join_gain(mover, first) - state.counts.join_gain(mover, second);
      REQUIRE(gains[first] - gains[second] == Approx(lead).margin(0.1));
      if (objective.criterion() == Criterion::likelihood) continue;
      REQUIRE(gains[first] == Approx(state.counts.join_gain(mover, first)).margin(0.3));
    }
  });
}

TEST_CASE("a change beyond the table equals the sum of its single steps") {
  const Objective likelihood(Criterion::likelihood, ModelKind::dcbm, false, 10, 10);
  const Objective length(Criterion::description_length, ModelKind::dcbm, false, 10, 10);
  for (const Count edges : {300'000U, 4'000'000'000U}) {
    for (const Count more : {0U, 1U, 2U, 290U, 5000U}) {
      double log_product = 0;
      for (Count step = 1; step <= more; ++step) log_product += std::log(edges + step);
      CHECK(length.between_change(edges, more) == Approx(log_product).epsilon(1e-12));
      const double rise = more * std::log(edges + more) + edges * std::log1p(1.0 * more / edges);
      CHECK(likelihood.between_change(edges, more) == Approx(rise).epsilon(1e-12));
    }
  }
}

}  // namespace topoforge::test
