#include "topoforge/fit.hpp"

#include <set>

#include "support/catch.hpp"
#include "support/graphs.hpp"

namespace topoforge::test {
namespace {

Model fit(const EdgeList& graph, const SearchOptions& options) {
  return build_model(graph, find_partition(graph, options), options.kind).model;
}

/// Whether the partition is that of planted_graph(), but for the blocks' numbers.
bool is_planted(const Partition& partition, BlockId blocks) {
  std::set<std::pair<BlockId, BlockId>> matches;
  for (NodeId node = 0; node < partition.block_of.size(); ++node) {
    matches.emplace(node % blocks, partition.block_of[node]);
  }
  return partition.blocks == blocks && matches.size() == blocks;
}

}  // namespace

TEST_CASE("both searches find the best of all two-block partitions") {
  Random random(1);
  for (int round = 0; round < 8; ++round) {
    const EdgeList graph = random_multigraph(9, 14, round % 2 == 0, random, 1.5);
    const ModelKind kind = round % 4 < 2 ? ModelKind::sbm : ModelKind::dcbm;
    double best = -1e300;
    for (Count subset = 1; subset < 1 << 8; ++subset) {
      Partition partition{{}, 2};
      for (NodeId node = 0; node < 9; ++node) partition.block_of.push_back(subset >> node & 1);
      best = std::max(best, build_model(graph, partition, kind).model.log_likelihood);
    }
    for (const SearchMethod method : {SearchMethod::multilevel, SearchMethod::kernighan_lin}) {
      CHECK(fit(graph, {.kind = kind, .blocks = 2, .method = method}).log_likelihood ==
            Approx(best));
    }
  }
}

TEST_CASE("planted blocks are recovered, with their number given or not") {
  Random random(2);
  for (const bool directed : {false, true}) {
    const EdgeList graph = planted_graph(600, 12'000, 6, directed, random);
    for (const ModelKind kind : {ModelKind::sbm, ModelKind::dcbm}) {
      CHECK(is_planted(find_partition(graph, {.kind = kind}), 6));
      CHECK(is_planted(find_partition(graph, {.kind = kind, .blocks = 6, .restarts = 2}), 6));
    }
  }
  const EdgeList small = planted_graph(90, 1200, 3, false, random);
  CHECK(is_planted(find_partition(small, {.blocks = 3, .method = SearchMethod::kernighan_lin}), 3));
}

TEST_CASE("a random graph gets one block") {
  Random random(3);
  for (const bool directed : {false, true}) {
    for (const ModelKind kind : {ModelKind::sbm, ModelKind::dcbm}) {
      CHECK(find_partition(random_graph(1000, 5000, directed, random), {.kind = kind}).blocks == 1);
    }
  }
}

TEST_CASE("the fit of the power grid is shorter than graph-tool's") {
  // The best of three runs of minimize_blockmodel_dl in graph-tool 2.98.
  CHECK(fit(read_file("data/power.txt").graph, {}).description_length < 53'222);
}

TEST_CASE("a fit has exactly the blocks asked for, up to one for each node") {
  Random random(4);
  for (int round = 0; round < 40; ++round) {
    const EdgeList graph = round == 0 ? star_graph(9) : any_graph(25, round % 2 == 0, random);
    for (const BlockId blocks : {1 + random.below(graph.node_count), graph.node_count}) {
      const auto method = round % 4 < 2 ? SearchMethod::multilevel : SearchMethod::kernighan_lin;
      const Model model =
          fit(graph, {.blocks = blocks, .method = method, .restarts = 1, .effort = 0.3});
      CHECK(model.blocks() == blocks);
      CHECK_NOTHROW(validate(model));
    }
    CHECK(fit(graph, {}).description_length <= model_of(graph).description_length + 1e-6);
  }
  CHECK(contains(error_of([] { fit(path_graph(4), {.blocks = 5}); }),
                 "more blocks than the graph's 4 nodes"));
}

}  // namespace topoforge::test
