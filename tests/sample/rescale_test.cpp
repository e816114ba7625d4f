#include "graph/components.hpp"
#include "measure/distance/dimension.hpp"
#include "sample/rescale/map.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/shell.hpp"
#include "topoforge/classic.hpp"
#include "topoforge/metrics.hpp"
#include "topoforge/sample.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge::test {
namespace {

constexpr double effort = 0.3;

GraphMetrics measured_at(const Model& model, NodeId nodes, double its_effort = effort) {
  const RescaledSampler sampler(model, nodes, 0, {.effort = its_effort});
  const Sample sample = sampler.draw(1);
  CHECK(sample.graph.edges.size() == sampler.aim().edges);
  CHECK(sample.blocks.size() == nodes);
  return measure_graph(sample.graph, {});
}

double hops_of(const EdgeList& graph) {
  return measure_graph(graph, {}).value("mean_path_length");
}

}  // namespace

TEST_CASE("the growth of neighbourhoods tells a line, a map and a small world apart") {
  CHECK(growth_dimension(Graph(path_graph(500))) == Approx(1).margin(0.15));
  CHECK(growth_dimension(Graph(square_grid(40))) == Approx(2).margin(0.35));
  CHECK(growth_dimension(Graph(preferential_attachment(2000, 3, 1))) > 4);
}

TEST_CASE("a rescaled grid has the paths of a grid of that size") {
  for (const auto& [from, to] : {std::pair(12U, 24U), {24U, 12U}}) {
    const GraphMetrics found = measured_at(model_of(square_grid(from)), to * to);
    CHECK(found.value("mean_path_length") == Approx(hops_of(square_grid(to))).epsilon(0.1));
    CHECK(found.value("triangles") == 0);
  }
}

TEST_CASE("each sample of a grown flat network is a graph of its own") {
  const Model model = model_of(square_grid(10));
  const RescaledSampler sampler(model, 350, 0, {.effort = effort});
  const auto shape = [&](Seed seed) {
    return measure_graph(sampler.draw(seed).graph, {}).value("closeness");
  };
  CHECK(shape(1) == shape(1));
  CHECK(shape(1) != shape(2));
  CHECK(sampler.aim().targets.of("squares") == Approx(3.5 * 81));
}

TEST_CASE("a grown flat network of any kind is simple and connected") {
  Random random(3);
  for (int round = 0; round < 24; ++round) {
    EdgeList original = round % 4 == 0 ? path_graph(40) : square_grid(8);
    if (round % 4 == 1) original.edges.push_back({0, 9});
    original.directed = round % 3 == 0;
    for (std::size_t link = original.edges.size(); original.directed && link-- > 0;) {
      const auto [source, target] = original.edges[link];
      if (random.below(4) > 0) original.edges.push_back({target, source});
    }
    const NodeId nodes = original.node_count + 1 + (round < 8 ? 0 : 250 + random.below(150U));
    const Model model = model_of(original, 2);
    EdgeList graph = RescaledSampler(model, nodes, 0, {.effort = 0.02}).draw(round).graph;
    CHECK(find_components(graph.node_count, graph.edges).largest_nodes() == nodes);
    const DroppedEdges dropped = simplify(graph);
    CHECK(dropped.loops + dropped.repeats == 0);
    CHECK(ratio(graph.edges.size(), nodes) ==
          Approx(ratio(model.edges, model.nodes)).epsilon(0.08));
  }
}

TEST_CASE("drawings that are laid over a map take each of its places once, and stay apart") {
  Random random(4);
  const std::vector<Place> map = even_map(900, 2, random);
  const std::vector<Place> large = even_map(400, 2, random);
  const std::vector<Place> small = even_map(100, 2, random);
  const Layout layout =
      lay_over(map, std::array<std::span<const Place>, 3>{large, large, small}, random);
  CHECK(std::ranges::is_permutation(layout.places, map));
  REQUIRE(layout.cuts.size() == 2);
  constexpr std::array starts{0, 400, 800, 900};
  for (const MapCut& cut : layout.cuts) {
    const auto side = [&](Count first, Count end) {
      return std::span(layout.turned).subspan(starts[first], starts[end] - starts[first]);
    };
    const auto across = [&](const Place& place) { return place[cut.across]; };
    CHECK(across(std::ranges::max(side(cut.first, cut.middle), {}, across)) <=
          across(std::ranges::min(side(cut.middle, cut.end), {}, across)));
  }
}

TEST_CASE("a small world grows its hubs, and hardly its paths") {
  const EdgeList original = preferential_attachment(400, 3, 1);
  const GraphMetrics own = measure_graph(original, {});
  const GraphMetrics found = measured_at(model_of(original), 3600);
  CHECK(found.value("max_degree") == Approx(3 * own.value("max_degree")).epsilon(0.25));
  CHECK(found.value("mean_degree") == Approx(own.value("mean_degree")).epsilon(0.001));
  CHECK(found.value("mean_path_length") ==
        Approx(hops_of(preferential_attachment(3600, 3, 1))).epsilon(0.1));
}

TEST_CASE("one node more or fewer changes little") {
  const Model model = model_of(square_grid(12));
  for (const NodeId nodes : {143U, 145U}) {
    CHECK(measured_at(model, nodes, 1).value("mean_path_length") ==
          Approx(model.targets.of("mean_path_length")).epsilon(0.05));
  }
}

TEST_CASE("a small world with one node more has nearly the sample of the same seed") {
  const Model model = model_of(preferential_attachment(300, 2, 1));
  const GraphMetrics own = measure_graph(Sampler(model, {.effort = effort}).draw(1).graph, {});
  for (const NodeId nodes : {299U, 301U}) {
    const GraphMetrics found = measured_at(model, nodes);
    for (const char* name : {"mean_path_length", "max_degree", "closeness", "coreness"})
      CHECK(found.value(name) == Approx(own.value(name)).epsilon(0.03));
  }
}

TEST_CASE("a small world of many blocks keeps its triangles at one node fewer") {
  Random random(7);
  const EdgeList original = hierarchical_graph(4);
  const Model model =
      build_model(original, random_partition(original.node_count, 30, random), ModelKind::dcbm)
          .model;
  const GraphMetrics own = measure_graph(Sampler(model, {.effort = effort}).draw(1).graph, {});
  CHECK(measured_at(model, original.node_count - 1).value("clustering") ==
        Approx(own.value("clustering")).epsilon(0.02));
}

TEST_CASE("a rescaled tree is a tree") {
  for (const EdgeList& tree : {path_graph(40), star_graph(39), preferential_attachment(90, 1, 1)}) {
    for (const NodeId nodes : {2U, 17U, 41U, 333U}) {
      const GraphMetrics found = measured_at(model_of(tree), nodes);
      CHECK(found.value("nodes") == nodes);
      CHECK(found.edges == nodes - 1);
    }
  }
}

TEST_CASE("a rescaled model is valid and connected, and has the size asked for") {
  Random random(6);
  for (int round = 0; round < 60; ++round) {
    EdgeList original = any_graph(60, round % 2 == 0, random);
    keep_largest_component(original, find_components(original.node_count, original.edges));
    const NodeId nodes = 61 + random.below(100U);
    const std::size_t edges = round % 3 == 0 ? 5 * nodes : 0;
    const Model model = rescale(model_of(original, 2), {nodes, edges, 0.01}).model;
    CHECK_NOTHROW(validate(model));
    const EdgeList graph = Sampler(model, {.method = SampleMethod::exact}).draw(1).graph;
    CHECK(find_components(graph.node_count, graph.edges).largest_nodes() == nodes);
    if (edges > 0) CHECK(graph.edges.size() == edges);
  }
}

TEST_CASE("a size that cannot be met is refused with the nearest that can") {
  const Model model = model_of(complete_graph(12));
  const auto refusal = [&](NodeId nodes, std::size_t edges) {
    return error_of([&] { rescale(model, {nodes, edges, effort}); });
  };
  CHECK(contains(refusal(8, 0), "--nodes must be at least 12 to keep"));
  CHECK(contains(refusal(20, 5), "--edges must be at least 19"));
  CHECK(contains(refusal(20, 500), "--edges must be at most 190"));
  CHECK((refusal(20, 19) + refusal(20, 190) + refusal(8, 20)).empty());
}

TEST_CASE("sizes may be factors, and a comparison judges only what carries over") {
  const Shell shell;
  shell.output_of("graph-classic grid --side 10 -o g.txt; sbm-fit g.txt -o m.json");
  const Outcome grown = shell.run("sbm-generate m.json --effort 0.1 --nodes 2.5x -o s.txt");
  CHECK(contains(grown.err, "rescaled to 250 nodes and 450 edges, as a flat network"));
  CHECK(contains(grown.err, "targets: "));
  CHECK(contains(shell.run("sbm-generate m.json --method exact --edges 1.5x").err,
                 "100 nodes and 270 edges"));
  for (const std::string size : {"x", "0x", "-2x", "nanx", "2xx", "0.001x", "1e30x"})
    CHECK(shell.run("sbm-generate m.json --nodes=" + size).status == 2);
  const std::string compared = shell.output_of("graph-metrics --reference g.txt s.txt");
  CHECK(contains(compared, "At 2.5 times the original's size"));
  CHECK_FALSE(contains(compared, " nodes (+"));
}

}  // namespace topoforge::test
