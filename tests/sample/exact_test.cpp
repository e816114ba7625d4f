#include "sample/exact.hpp"

#include <numeric>

#include "graph/components.hpp"
#include "measure/local/cores.hpp"
#include "model/structure.hpp"
#include "realise/realise.hpp"
#include "sample/steer/energies/list.hpp"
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

GraphMetrics metrics_of(EdgeList graph) {
  simplify(graph);
  return measure_graph(std::move(graph),
                       {.wanted = {"nodes", "mean_degree", "assortativity", "clustering"}});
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
    const EdgeList graph = draw_exact(model, {.effort = effort, .seed = random()}).graph;
    const std::vector<BlockId> block_of = model.node_blocks();
    REQUIRE(is_simple(graph));
    CHECK(count_degrees(graph) == expand_runs(model.degrees));
    CHECK(count_edges_between(graph, block_of, block_of) == model.block_edges);
    CHECK(without_direction(graph).edges.size() == without_direction(original).edges.size());
    CHECK((is_bipartite(graph) || !is_bipartite(original)));
    CHECK(find_components(graph.node_count, graph.edges).largest_nodes() ==
          find_components(original.node_count, original.edges).largest_nodes());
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

TEST_CASE("the annealer's running figures equal a recount, also after taking swaps back") {
  Random random(3);
  for (const bool directed : {false, true}) {
    // Large enough that swaps are judged in batches.
    const Model model = model_of(random_graph(30'000, 60'000, directed, random, 4), 3);
    const PartCounts part = split_into_parts(model.structure).front();
    Links links = realise(part, 1);
    SteeringState state(links, part.runs, model.targets, 1);
    FaithfulAnnealer annealer(state);
    CHECK(annealer.try_swaps(60'000, 5) > 5000);
    const Buffer<Edge> before = links.list.edges;
    CHECK(annealer.try_undoable_swaps(5000, 5) > 0);
    annealer.undo();
    CHECK((links.list.edges == before));

    const Misses running = annealer.tracked_misses();
    annealer.recount();
    CHECK(running.figures.size() == 4);
    for (const auto& [name, miss] : annealer.tracked_misses().figures) {
      CHECK(running.of(name) == Approx(miss).margin(1e-9));
    }
  }
}

TEST_CASE("a graph meets the bounds of its own onion layers, and a rewired one does not") {
  Random random(4);
  std::size_t violations_after_rewiring = 0;
  for (int round = 0; round < 100; ++round) {
    EdgeList graph = any_graph(60, false, random);
    keep_largest_component(graph, find_components(graph.node_count, graph.edges));
    const Onion onion = peel_onion(Graph(graph));
    const Degrees degrees = count_degrees(graph);
    // A group for each node keeps it from exchanging its layer with another.
    PartCounts part{.two_way_links = {{0, 0, static_cast<Count>(graph.edges.size())}}};
    for (NodeId node = 0; node < graph.node_count; ++node) {
      part.runs.push_back({.nodes = 1,
                           .group = node,
                           .two_way = degrees.out[node],
                           .coreness = onion.coreness[node],
                           .layer = onion.layer[node]});
    }
    Links links(part, graph.edges);
    std::ranges::fill(links.group_of, 0);
    const Targets targets;
    SteeringState state(links, part.runs, targets, 1);
    OnionEnergy energy(state);
    const auto violations = [&] {
      ProposalMix mix;
      energy.recount(state);
      energy.adapt({}, mix);
      return mix.focus.size();
    };
    CHECK(violations() == 0);
    for (End end = 0; end < state.swapper.end_count(); ++end) {
      const End peer = state.swapper.random_peer(end, random);
      if (state.swapper.allows(end, peer)) state.swapper.swap(end, peer);
    }
    violations_after_rewiring += violations();
  }
  CHECK(violations_after_rewiring > 100);
}

TEST_CASE("the misses that a directed sample reports are those that the metrics show") {
  Random random(5);
  const EdgeList original = random_graph(300, 1500, true, random, 2.5);
  const Sample sample = draw_exact(model_of(original, 2), {.effort = 0.3});
  EdgeList graph = sample.graph;
  simplify(graph);
  const auto wanted = measure_graph(original, {});
  const auto found = measure_graph(graph, {});
  const Misses misses = sample.misses.value();
  CHECK(misses.total() < 0.03);
  for (const Figure& figure : figure_table()) {
    REQUIRE(misses.figures.contains(figure.name) == figure.is(Figure::steered));
    if (!figure.is(Figure::steered)) continue;
    const double target = wanted.value(figure.name);
    CHECK(found.value(figure.name) - target ==
          Approx(misses.of(figure.name) * std::max(std::abs(target), figure.floor)).margin(1e-6));
  }
}

TEST_CASE("a long path is not steered, whatever its sampled lengths seem to miss") {
  const Model model = model_of(path_graph(30'000));
  for (Seed seed = 0; seed < 3; ++seed) {
    CHECK((draw_exact(model, {.effort = 1, .seed = seed}).graph.edges ==
           draw_exact(model, {.seed = seed}).graph.edges));
  }
}

TEST_CASE("a model is not shrunk to fewer nodes than its mean degree needs") {
  const Model model = model_of(square_grid(20));
  CHECK(contains(error_of([&] { rescale(model, 4, 1); }), "at least 5 to keep"));
  CHECK(rescale(model, 12, 1).nodes == 12);
}

TEST_CASE("swaps judged in batches give one graph at any thread count") {
  Random random(7);
  const Model model = model_of(random_graph(20'000, 60'000, false, random, 3), 3);
  const auto draw_with = [&](std::size_t threads) {
    EdgeList graph;
    run_with_threads(threads, [&] { graph = draw_exact(model, {.effort = 0.02}).graph; });
    return graph;
  };
  const EdgeList graph = draw_with(1);
  CHECK((graph.edges == draw_with(3).edges));
  CHECK(is_simple(graph));
  CHECK(count_degrees(graph) == simple_degrees(model));
}

TEST_CASE("common neighbours are found in each of three ways, on every instruction set") {
  // Of 300,000 nodes, those of degree 587 and more are hubs, and lists up to 400 are compared.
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
    std::vector<NodeId> room;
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

TEST_CASE("a rescaled model is valid, has the nodes asked for, and can be sampled") {
  Random random(6);
  for (int round = 0; round < 60; ++round) {
    EdgeList original = any_graph(60, round % 2 == 0, random);
    keep_largest_component(original, find_components(original.node_count, original.edges));
    const NodeId nodes = 16 + random.below(150U);
    const Model model = rescale(model_of(original, 2), nodes, 1);
    CHECK_NOTHROW(validate(model));
    const EdgeList graph = draw_exact(model, {}).graph;
    CHECK(find_components(graph.node_count, graph.edges).largest_nodes() == nodes);
  }
}

TEST_CASE("rescaling the Internet keeps its mean degree, assortativity and clustering") {
  const EdgeList original = read_file("data/as-22july06.txt").graph;
  const auto wanted = metrics_of(original);
  for (const NodeId nodes : {3000, 30'000}) {
    const Model model = rescale(model_of(original), nodes, 1);
    const GraphMetrics found = metrics_of(draw_exact(model, {.effort = 0.3}).graph);
    CHECK(found.value("nodes") == nodes);
    CHECK(found.value("mean_degree") == Approx(wanted.value("mean_degree")).epsilon(0.05));
    CHECK(found.value("assortativity") == Approx(wanted.value("assortativity")).margin(0.05));
    CHECK(found.value("clustering") == Approx(wanted.value("clustering")).epsilon(0.2));
  }
}

}  // namespace topoforge::test
