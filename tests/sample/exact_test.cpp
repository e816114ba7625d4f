#include "sample/exact.hpp"

#include <numeric>

#include "graph/components.hpp"
#include "model/structure.hpp"
#include "realise/realise.hpp"
#include "sample/steer/neighbourhoods.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "topoforge/classic.hpp"
#include "topoforge/metrics.hpp"
#include "topoforge/sample.hpp"

namespace topoforge::test {
namespace {

bool is_bipartite(const EdgeList& graph) {
  // Only then does each component give two in the double cover.
  EdgeList cover{2 * graph.node_count};
  for (const auto [source, target] : graph.edges) {
    cover.edges.insert(cover.edges.end(),
                       {{2 * source, 2 * target + 1}, {2 * source + 1, 2 * target}});
  }
  return find_components(cover.node_count, cover.edges).count() ==
         2 * find_components(graph.node_count, graph.edges).count();
}

}  // namespace

TEST_CASE(
    "exact and faithful samples keep degrees, block counts, sides, reciprocity and the giant") {
  Random random(1);
  for (int round = 0; round < 600; ++round) {
    EdgeList original = any_graph(round % 5 == 0 ? 8 : 50, round % 2 == 0, random);
    if (round % 3 == 0)
      std::erase_if(original.edges, [](Edge edge) { return edge.source % 2 == edge.target % 2; });
    if (original.edges.empty()) continue;
    const Model model =
        build_model(original, random_partition(original.node_count, 4, random), ModelKind::dcbm)
            .model;
    const auto effort = round % 7 < 2 ? std::optional(0.02) : std::nullopt;
    const Sample sample = draw_exact(model, {.effort = effort, .seed = random()});
    const EdgeList& graph = sample.graph;
    const std::vector<BlockId> block_of = model.node_blocks();
    REQUIRE(is_simple(graph));
    CHECK(count_degrees(graph) == expand_runs(model.degrees));
    CHECK(find_components(graph.node_count, graph.edges).largest_nodes() ==
          find_components(original.node_count, original.edges).largest_nodes());
    if (effort && sample.novelty == Novelty::leaves_blocks) continue;
    CHECK(count_edges_between(graph, block_of, block_of) == model.block_edges);
    CHECK(without_direction(graph).edges.size() == without_direction(original).edges.size());
    CHECK((is_bipartite(graph) || !is_bipartite(original)));
  }
}

TEST_CASE("trees, complete graphs and multigraphs can be sampled by every method") {
  Random random(2);
  EdgeList tree{3000};
  for (NodeId node = 1; node < tree.node_count; ++node)
    tree.edges.push_back({random.below(node), node});
  for (const EdgeList& original :
       {tree, path_graph(2), star_graph(300), complete_graph(40), complete_graph(30, true),
        random_multigraph(20, 200, true, random), graph_of({{0, 0}, {1, 1}})}) {
    const Model model = model_of(original, 7);
    for (const auto& [name, method] : sample_method_names) {
      const EdgeList graph = Sampler(model, {.method = method, .effort = 0.02}).draw(1).graph;
      CHECK(is_simple(graph));
      if (!is_poisson(method)) CHECK(count_degrees(graph) == simple_degrees(model));
    }
  }
}

TEST_CASE("a model with no simple or no connected graph gets a message that says which") {
  Model model = model_of(complete_graph(3));
  model.structure.runs = {{.nodes = 1, .two_way = 4}, {.nodes = 2, .two_way = 1}};
  CHECK(contains(error_of([&] { draw_exact(model, {}); }), "no simple graph"));

  model = model_of(graph_of({{0, 2}, {2, 4}, {0, 4}, {1, 3}, {3, 5}, {1, 5}}), 2);
  model.structure.parts.clear();
  for (Group& group : model.structure.groups) group.part = 0;
  CHECK(contains(error_of([&] { draw_exact(model, {}); }), "no connected graph"));
}

TEST_CASE("common neighbours are found in each of four ways, on every instruction set") {
  // Of 300,000 nodes, those of degree 587 and more are hubs. A list of 500 is marked for
  // one of 400, and hashed for one of 1.
  Random random(8);
  const std::array<Count, 9> degrees{1, 7, 8, 16, 17, 100, 400, 500, 700};
  EdgeList graph{300'000};
  std::vector<NodeId> others(800);
  std::iota(others.begin(), others.end(), 100);
  for (NodeId node = 0; node < degrees.size(); ++node) {
    random.shuffle(others);
    for (const NodeId other : std::span(others).first(degrees[node]))
      graph.edges.push_back({node, other});
  }
  const std::vector<Count> classes(graph.node_count);
  EdgeSwapper swapper(graph, {classes, classes, graph.edges.size()});
  for_each_instruction_set([&] {
    const Neighbourhoods around(swapper);
    Neighbourhoods::Room room;
    for (NodeId first = 0; first < degrees.size(); ++first) {
      for (NodeId second = 0; second < degrees.size(); ++second) {
        std::vector<NodeId> expected;
        std::ranges::copy_if(around[first], std::back_inserter(expected), [&](NodeId node) {
          return swapper.has_edge({second, node});
        });
        CHECK(std::ranges::is_permutation(around.common(first, second, room), expected));
      }
    }
  });
}

TEST_CASE("a swap is known to cut off a small piece before it is made") {
  Random random(9);
  for (int round = 0; round < 300; ++round) {
    EdgeList graph = random_graph(16, 17, false, random);
    keep_largest_component(graph, find_components(graph.node_count, graph.edges));
    const std::vector<Count> classes(graph.node_count);
    EdgeSwapper swapper(graph, {classes, classes, graph.edges.size()});
    const End first = random.below(swapper.end_count());
    const End second = random.below(swapper.end_count());
    if (!swapper.allows(first, second)) continue;
    NodeMarks marks;
    std::vector<NodeId> read_nodes;
    const bool is_foreseen =
        Neighbourhoods(swapper).would_cut_off(Swap(swapper, first, second), marks, read_nodes);
    swapper.swap(first, second);
    CHECK(is_foreseen == (find_components(graph.node_count, graph.edges).count() > 1));
  }
}

}  // namespace topoforge::test
