#include <set>

#include "graph/components.hpp"
#include "measure/local/cores.hpp"
#include "model/structure.hpp"
#include "realise/realise.hpp"
#include "sample/exact.hpp"
#include "sample/steer/energies/list.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "topoforge/classic.hpp"
#include "topoforge/metrics.hpp"

namespace topoforge::test {
namespace {

constexpr std::size_t no_limit = std::size_t{1} << 60;

GraphMetrics steered_figures(EdgeList graph) {
  simplify(graph);
  MetricOptions options;
  for (const Figure& figure : figure_table()) {
    if (figure.is(Figure::steered)) options.wanted.insert(figure.name);
  }
  return measure_graph(std::move(graph), options);
}

/// Squares and twins by their definitions.
std::pair<double, double> squares_and_twins(const EdgeList& graph) {
  std::vector<std::set<NodeId>> around(graph.node_count);
  for (const auto [source, target] : graph.edges) {
    around[source].insert(target);
    around[target].insert(source);
  }
  double diagonals = 0;
  std::set<NodeId> twins;
  for (NodeId node = 0; node < graph.node_count; ++node) {
    for (NodeId other = 0; other < node; ++other) {
      const auto common = static_cast<double>(std::ranges::count_if(
          around[node], [&](NodeId neighbour) { return around[other].contains(neighbour); }));
      diagonals += common * (common - 1) / 2;
      if (common > 1 && around[node] == around[other]) twins.insert(node);
    }
  }
  return {diagonals / 2, static_cast<double>(twins.size())};
}

}  // namespace

TEST_CASE("the changes in squares and twins that swaps are judged by add up to the counts") {
  Random random(6);
  std::size_t made = 0;
  for (int round = 0; round < 150; ++round) {
    EdgeList original = any_graph(round % 2 == 0 ? 12 : 40, false, random);
    keep_largest_component(original, find_components(original.node_count, original.edges));
    if (original.edges.empty()) continue;
    const Model model = model_of(original);
    const auto [squares, twins] = squares_and_twins(original);
    REQUIRE(model.targets.of("squares") == squares);
    REQUIRE(model.targets.of("twins") == twins);
    const PartCounts part = split_into_parts(model.structure).front();
    Links links = realise(part, random());
    SteeringState state(links, part.runs, model.targets, 1);
    if (state.movable_ends.empty()) continue;
    Annealer<TwinEnergy, SquareEnergy> annealer(state);
    annealer.include_searches();
    made += annealer.try_swaps(300, 1e9, no_limit);
    CHECK(std::pair(state.penalties.value(1), state.penalties.value(0)) ==
          squares_and_twins(links.list));
  }
  CHECK(made > 5000);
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
    CHECK(annealer.try_swaps(60'000, 5, no_limit) > 5000);
    const Buffer<Edge> before = links.list.edges;
    CHECK(annealer.try_undoable_swaps(5000, 5, no_limit) > 0);
    annealer.undo();
    CHECK((links.list.edges == before));

    const Misses running = annealer.tracked_misses();
    annealer.recount();
    CHECK(running.figures.size() == 5);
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
    PartCounts part{.two_way_links = {{0, 0, static_cast<Count>(graph.edges.size())}}};
    for (NodeId node = 0; node < graph.node_count; ++node) {
      part.runs.push_back({.nodes = 1,
                           .two_way = degrees.out[node],
                           .coreness = onion.coreness[node],
                           .layer = onion.layer[node]});
    }
    Links links(part, graph.edges);
    const Targets targets;
    SteeringState state(links, part.runs, targets, 1);
    OnionEnergy energy(state);
    const auto violations = [&] {
      ProposalMix mix;
      energy.recount(state);
      const Snapshot now(state, false);
      Feedback feedback{.now = now, .mix = mix};
      energy.adapt(feedback);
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
  const auto wanted = steered_figures(original);
  const auto found = steered_figures(graph);
  const Misses misses = sample.misses.value();
  for (const Figure& figure : figure_table()) {
    REQUIRE(misses.figures.contains(figure.name) == figure.is(Figure::steered));
    if (!figure.is(Figure::steered)) continue;
    const double target = wanted.value(figure.name);
    const double miss =
        (found.value(figure.name) - target) / std::max(std::abs(target), figure.floor);
    const bool is_sampled = figure.is(Figure::estimated) && !figure.is(Figure::scored);
    INFO(figure.name);
    CHECK(miss == Approx(misses.of(figure.name)).margin(is_sampled ? 0.02 : 1e-6));
    CHECK(std::abs(miss) < (figure.is(Figure::scored) ? 0.015 : 0.11));
  }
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

TEST_CASE("a sample of a grid has the grid's long paths") {
  const EdgeList grid = square_grid(24);
  const Sample sample = draw_exact(model_of(grid), {.effort = 1});
  CHECK(steered_figures(sample.graph).value("mean_path_length") == Approx(16).epsilon(0.03));
}

}  // namespace topoforge::test
