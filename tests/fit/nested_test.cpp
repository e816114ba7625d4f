#include <nlohmann/json.hpp>

#include "fit/moves/merges.hpp"
#include "fit/moves/sweeps.hpp"
#include "fit/nested/nesting.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/shell.hpp"
#include "topoforge/fit.hpp"

namespace topoforge::test {
namespace {

using Json = nlohmann::json;

double log_choose(double all, double chosen) {
  double sum = 0;
  for (int taken = 0; taken < chosen; ++taken) sum += std::log((all - taken) / (taken + 1));
  return sum;
}

/// What the levels take to state the block matrix, counted afresh from the graph's edges.
double levels_by_definition(const EdgeList& graph, std::vector<BlockId> block_of,
                            const Parents& parents) {
  double length = 0;
  for (const std::vector<BlockId>& parent_of : parents) {
    for (BlockId& block : block_of) block = parent_of[block];
    const BlockId blocks = std::ranges::max(parent_of) + 1;
    const auto size_of = [&](BlockId block) {
      return static_cast<double>(std::ranges::count(parent_of, block));
    };
    auto left = static_cast<double>(parent_of.size());
    length += std::log(left) + log_choose(left - 1, blocks - 1);
    for (BlockId from = 0; from < blocks; ++from) {
      length += log_choose(left, size_of(from));
      left -= size_of(from);
      for (BlockId to = graph.directed ? 0 : from; to < blocks; ++to) {
        const auto edges = static_cast<double>(std::ranges::count_if(graph.edges, [&](Edge edge) {
          return canonical({block_of[edge.source], block_of[edge.target]}, graph.directed) ==
                 Edge{from, to};
        }));
        const double pairs =
            size_of(from) * (from != to || graph.directed ? size_of(to) : (size_of(to) + 1) / 2);
        length += log_choose(pairs + edges - 1, edges);
      }
    }
  }
  return length;
}

Parents random_levels(BlockId blocks, Random& random) {
  Parents parents;
  while (blocks > 1) {
    Partition level = random_partition(blocks, std::max(1U, blocks / 2), random);
    blocks = level.blocks;
    parents.push_back(std::move(level.block_of));
  }
  return parents;
}

/// Cliques of five, each linked to the next.
LoadedGraph ring_of_cliques(NodeId cliques) {
  EdgeList graph{5 * cliques, false};
  for (NodeId first = 0; first < graph.node_count; first += 5) {
    for (const auto [source, target] : complete_graph(5).edges)
      graph.edges.push_back({first + source, first + target});
    graph.edges.push_back({first, (first + 6) % graph.node_count});
  }
  return {.graph = std::move(graph)};
}

}  // namespace

TEST_CASE("a nested model's description length is that of its definition") {
  Random random(1);
  for (int round = 0; round < 24; ++round) {
    const bool directed = round % 2 == 0;
    const ModelKind kind = round % 4 < 2 ? ModelKind::sbm : ModelKind::dcbm;
    const EdgeList graph = random_multigraph(60, 20 + random.below(400U), directed, random, 2);
    const Partition partition = random_partition(60, 3 + random.below(20U), random);
    const Parents parents = random_levels(partition.blocks, random);
    Model model = build_model(graph, partition, kind).model;
    const double flat = model.description_length;
    const double pairs =
        partition.blocks * (directed ? partition.blocks : (partition.blocks + 1) / 2.0);
    nest_model(model, parents);
    const double change = levels_by_definition(graph, partition.block_of, parents) -
                          log_choose(pairs + model.edges - 1, model.edges);
    CHECK(model.description_length - flat == Approx(change).margin(1e-7));

    // The search must see the same change.
    const Objective objective(Criterion::description_length, kind, directed, 60, model.edges);
    const Objective upper = Objective::upper_level(directed, 2, model.edges);
    BlockCounts counts(objective, coarse_graph_of(graph, objective.has_degree_classes()),
                       partition);
    const double flat_score = counts.score();
    nest(counts, upper, parents);
    CHECK(flat_score - counts.score() == Approx(change).margin(1e-6));
  }
}

TEST_CASE("a gain at an upper level equals the difference of recomputed scores") {
  Random random(2);
  for (const bool directed : {false, true}) {
    const Objective upper = Objective::upper_level(directed, 60, 400);
    const CoarseGraph nodes =
        coarse_graph_of(random_multigraph(60, 400, directed, random, 2), false);
    const CoarseGraph graph = contract(nodes, random_partition(60, 30, random));
    BlockState state(upper, graph, random_partition(graph.size(), 12, random));
    SparseAccumulator accumulator;
    // Some moves empty a block, as merges do.
    for (int round = 0; round < 200; ++round) {
      const Count supernode = random.below(graph.size());
      const BlockId block = random.pick(state.partition.block_of);
      const Mover mover = mover_of(graph, state.partition, supernode, accumulator);
      if (block == mover.home) continue;
      state.move(supernode, mover, block,
                 state.counts.leave_gain(mover) + state.counts.join_gain(mover, block));
      REQUIRE(state.counts.score() ==
              Approx(BlockCounts(upper, graph, state.partition).score()).margin(1e-8));
    }
  }
}

TEST_CASE("moves under the prices of upper levels gain at least what they seem to") {
  Random random(3);
  for (const bool directed : {false, true}) {
    const Objective objective(Criterion::description_length, ModelKind::dcbm, directed, 300, 1500);
    const Objective upper = Objective::upper_level(directed, 40, 1500);
    const CoarseGraph graph =
        coarse_graph_of(random_multigraph(300, 1500, directed, random, 2), true);
    BlockState state(objective, graph, random_partition(300, 40, random));
    const Parents parents = random_levels(state.partition.blocks, random);
    nest(state.counts, upper, parents);
    for (int round = 0; round < 3; ++round) {
      const double before = state.counts.score();
      Sweeper(graph).sweep(state, 0, random);
      const double seeming = state.counts.score();
      nest(state.counts, upper, parents);
      CHECK(seeming > before);
      CHECK(state.counts.score() >= seeming - 1e-3);
      CHECK(state.counts.score() - before < 2 * (seeming - before));
    }
    merge_blocks(state, 20, false, random);
    CHECK(state.counts.nesting()->parents().front().size() == state.partition.blocks);
  }
}

TEST_CASE(
    "a nested fit finds blocks that are too small for a flat one, and none in a random graph") {
  const LoadedGraph ring = ring_of_cliques(200);
  const Model flat = fit_model(ring, {}).model;
  const Model nested = fit_model(ring, {.nested = true}).model;
  CHECK_NOTHROW(validate(nested));
  CHECK(nested.blocks() > 2 * flat.blocks());
  CHECK(nested.levels().size() > 2);
  CHECK(nested.description_length < 0.95 * flat.description_length);

  Random random(4);
  const LoadedGraph noise{.graph = random_graph(500, 2500, true, random)};
  CHECK(fit_model(noise, {.nested = true}).model.levels() == std::vector<Count>{1});
}

TEST_CASE("a dense graph gets its few blocks, and not one for each node") {
  Random random(6);
  for (const bool directed : {false, true}) {
    for (const BlockId blocks : {1U, 3U}) {
      LoadedGraph dense{.graph = complete_graph(90, directed)};
      std::erase_if(dense.graph.edges, [&](Edge edge) {
        return random.unit() < (edge.source % blocks == edge.target % blocks ? 0.05 : 0.7);
      });
      for (const bool nested : {false, true}) {
        CHECK(find_partition(dense.graph, {.nested = nested}).blocks == blocks);
      }
    }
  }
}

TEST_CASE("any graph has a nested model that survives its file") {
  Random random(5);
  for (int round = 0; round < 40; ++round) {
    const LoadedGraph loaded{.graph = round % 3 == 0
                                          ? random_multigraph(12, 80, round % 2 == 0, random, 2)
                                          : any_graph(30, round % 2 == 0, random)};
    SearchOptions options{.kind = round % 4 < 2 ? ModelKind::sbm : ModelKind::dcbm, .nested = true};
    if (round % 5 < 2) options.blocks = 1 + random.below(loaded.graph.node_count);
    const Model model = fit_model(loaded, options).model;
    Input input = Input::from_bytes("m.json", format_model(model));
    CHECK((read_model(input) == model));
    CHECK(model.levels().front() == options.blocks.value_or(model.blocks()));
  }
}

TEST_CASE("a stored nested model opens whole, and its edited levels are refused") {
  Input stored = Input::open(TOPOFORGE_ROOT "/tests/fixtures/model-v2-nested.json");
  const Json file = Json::parse(stored.peek(1 << 20));
  const Model model = read_model(stored);
  CHECK(model.ignored.empty());
  CHECK(model.levels().size() > 2);

  const auto error_after = [&](const auto& edit) {
    Json edited = file;
    edit(edited);
    Input input = Input::from_bytes("m.json", edited.dump());
    return error_of([&] { read_model(input); });
  };
  CHECK(contains(error_after([](Json& json) { json.erase("levels"); }), "levels"));
  CHECK(contains(error_after([](Json& json) { json.erase("parents"); }), "parents"));
  CHECK(contains(error_after([](Json& json) { json["levels"].back() = 2; }), "ends in 1"));
  CHECK(contains(error_after([](Json& json) { json["levels"] = {1}; }), "start with"));
  CHECK(
      contains(error_after([](Json& json) { json["parents"]["level1"].erase(0); }), "as long as"));
  CHECK(contains(error_after([](Json& json) { json["parents"]["level1"][0] = 99; }),
                 "each block of level 1"));
}

TEST_CASE("sbm-fit --nested writes its levels everywhere, and takes them back") {
  const Shell shell;
  shell.output_of(R"(
    sbm-fit --nested $DATA/power.txt -o m.json --assignments a.csv --block-table t.csv --plot p.svg
    sbm-fit --nested $DATA/power.txt --threads 3 | cmp - m.json
    sbm-fit --nested $DATA/power.txt --partition a.csv | cmp - m.json
    sbm-generate m.json --method exact --labels a.csv > /dev/null
    sbm-generate m.json --method exact --nodes 2x > /dev/null)");
  const std::size_t levels = Json::parse(shell.read("m.json"))["levels"].size();
  REQUIRE(levels > 2);
  std::string columns;
  for (std::size_t level = 1; level < levels; ++level) columns += ",level" + std::to_string(level);
  CHECK(shell.read("a.csv").starts_with("node,block,id,model" + columns + "\n"));
  CHECK(shell.read("t.csv").starts_with("block" + columns + ",role,"));
  CHECK(contains(shell.read("p.svg"), "level1 0: "));
}

TEST_CASE("sbm-fit --nested puts levels above blocks that are given or private") {
  const Shell shell;
  shell.write("g.txt", "a b\nb c\nc d\nd a\n");
  const auto levels_of = [&](const std::string& arguments) {
    return Json::parse(shell.output_of("sbm-fit " + arguments))
        .value("levels", std::vector<Count>());
  };
  shell.write("named.csv", "Node,Level1,Block\na,west,w\nb,west,x\nc,east,y\nd,east,z\n");
  CHECK(levels_of("--nested g.txt --partition named.csv") == std::vector<Count>{4, 2, 1});
  CHECK(levels_of("g.txt --partition named.csv").empty());
  shell.write("flat.tsv", "a 1\nb 1\nc 2\nd 2\n");
  CHECK(levels_of("--nested g.txt --partition flat.tsv") == std::vector<Count>{2, 1});
  CHECK(levels_of("--nested -k 3 --search kl g.txt").front() == 3);
  CHECK(levels_of("--nested --private 2 $DATA/karate.txt").back() == 1);

  shell.write("torn.csv", "node,block,level1\na,w,0\nb,w,1\nc,y,1\nd,z,1\n");
  const Outcome torn = shell.run("sbm-fit --nested g.txt --partition torn.csv");
  CHECK(torn.status == 1);
  CHECK(contains(torn.err, "block 'w' is put in a second block of level1"));
}

}  // namespace topoforge::test
