#include "topoforge/shatter.hpp"

#include "shatter/peak_search.hpp"
#include "shatter/stages.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/shell.hpp"
#include "topoforge/classic.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge::test {
namespace {

/// The mean Es/Et and Ns/Nt over runs that must all have a peak.
std::pair<double, double> ratios_of(const ShatterResult& result) {
  Moments edges;
  Moments nodes;
  for (const ShatterRun& run : result.runs) {
    CHECK(run.has_peak);
    edges.add(ratio(run.highest.stage.edges, result.edges));
    nodes.add(ratio(run.highest.stage.nodes, result.nodes));
  }
  return {edges.mean(), nodes.mean()};
}

}  // namespace

TEST_CASE("each stage adds one edge to the one before, and knows its own components") {
  Random random(3);
  for (int round = 0; round < 30; ++round) {
    EdgeList whole = any_graph(25, false, random);
    // Far ids make the stages number their nodes anew.
    const NodeId spread = round % 3 == 0 ? 20'000 : 1;
    whole.node_count *= spread;
    for (Edge& edge : whole.edges) edge = {edge.source * spread, edge.target * spread};
    const Stages stages(whole, random());
    EdgeList earlier;
    for (std::size_t count = 1; count <= whole.edges.size(); ++count) {
      const auto [graph, order, names] = stages.graph(count);
      EdgeList stage{whole.node_count};
      for (NodeId node = 0; node < graph.node_count(); ++node) {
        REQUIRE(graph.out().size_of(node) > 0);
        for (const NodeId other : graph.out()[node])
          stage.edges.push_back({names[node], names[other]});
      }
      REQUIRE(simplify(stage).repeats == count);
      REQUIRE(stage.edges.size() == count);
      REQUIRE(std::ranges::includes(stage.edges, earlier.edges));
      const BreadthFirstOrder searched = breadth_first_order(graph);
      REQUIRE((order.components.starts == searched.components.starts));
      REQUIRE(order.depths == searched.depths);
      earlier = std::move(stage);
    }
    CHECK((earlier.edges == whole.edges));
  }
}

TEST_CASE("a stage with wide levels has its graph's edges, in breadth-first order") {
  Random random(4);
  const EdgeList whole = random_graph(2000, 3000, false, random, 2);
  const auto [graph, order, names] = stage_of(whole.node_count, whole.edges);
  EdgeList stage{whole.node_count};
  for (const Edge link : links_of(graph.out()))
    stage.edges.push_back({names[link.source], names[link.target]});
  simplify(stage);
  CHECK((stage.edges == whole.edges));
  const BreadthFirstOrder searched = breadth_first_order(graph);
  CHECK((order.components.values == searched.components.values));
  CHECK(order.depths == searched.depths);
}

TEST_CASE("the search finds a peak before or after its start, in few stages") {
  for (const double peak : {40.0, 7000.0, 612'345.0}) {
    const auto spike = [=](std::size_t stage) {
      return 5 + 80 / (1 + 10 * std::abs(std::log(static_cast<double>(stage) / peak)));
    };
    for (const std::size_t start : {std::size_t{5000}, std::size_t{900'000}}) {
      const DiameterCurve curve = search_peak(1'000'000, start, spike);
      CHECK(peak_of(curve)->first == Approx(peak).epsilon(0.003));
      CHECK(curve.rbegin()->first == 1'000'000);
      CHECK(curve.size() < 150);
    }
  }
}

TEST_CASE("the search does not stride over a peak that follows a dip") {
  const auto bumpy = [](std::size_t stage) {
    if (stage >= 7000 && stage < 7800) return 80.0;
    return stage < 3000 ? 60.0 : 30.0;
  };
  CHECK(peak_of(search_peak(10'000, 1000, bumpy))->second == 80);
}

TEST_CASE("the search strides over a long level tail, and slows down for a later peak") {
  constexpr std::size_t edges = 100'000'000;
  const auto work_of = [](const DiameterCurve& curve) {
    double work = 0;
    for (const auto& [stage, diameter] : curve) work += ratio(stage, edges);
    return work;
  };
  const auto spike = [](std::size_t stage, double peak, double height) {
    return height / (1 + 10 * std::abs(std::log(static_cast<double>(stage) / peak)));
  };
  const auto early = [&](std::size_t stage) { return 5 + spike(stage, 5e4, 80); };
  const auto both = [&](std::size_t stage) { return early(stage) + spike(stage, 3.5e7, 200); };
  CHECK(work_of(search_peak(edges, 10'000, [](std::size_t /*stage*/) { return 1.9; })) < 2.1);
  CHECK(work_of(search_peak(edges, 10'000, early)) < 2.1);
  CHECK(peak_of(search_peak(edges, 10'000, both))->first == Approx(3.5e7).epsilon(0.003));
}

TEST_CASE("a broad peak takes few more stages in a huge graph than in a small one") {
  const auto stages_for = [](std::size_t edges) {
    const auto hill = [=](std::size_t stage) {
      return 10 - 40 * std::pow(ratio(stage, edges) - 0.3, 2);
    };
    const DiameterCurve curve = search_peak(edges, edges / 10, hill);
    CHECK(ratio(peak_of(curve)->first, edges) == Approx(0.3).epsilon(0.003));
    return curve.size();
  };
  CHECK(2 * stages_for(1'000'000'000) < 3 * stages_for(100'000));
}

TEST_CASE("the search ends on a curve that rises at every edge") {
  const auto rising = [](std::size_t stage) { return static_cast<double>(stage); };
  CHECK(search_peak(1'000'000'000, 1, rising).size() < 1000);
}

TEST_CASE("a random graph shatters near n/2 edges and 0.63 n nodes by every method and start") {
  Random random(1);
  const EdgeList graph = random_graph(3000, 12'000, false, random);
  for (const auto& [method, start] : {std::pair{DistanceMethod::exact, ShatterStart::eigenvalue},
                                      {DistanceMethod::sampled, ShatterStart::proportional},
                                      {DistanceMethod::anf, ShatterStart::eigenvalue}}) {
    const auto [edges, nodes] =
        ratios_of(shatter(graph, {.runs = 6, .start = start, .distances = method}));
    CHECK(edges * 12'000 == Approx(1650).margin(160));
    CHECK(nodes == Approx(0.665).margin(0.04));
  }
}

TEST_CASE("a grid shatters near half its edges, and the Internet near a fiftieth") {
  CHECK(ratios_of(shatter(square_grid(50), {})).first == Approx(0.519).margin(0.023));
  const auto [edges, nodes] = ratios_of(shatter(read_file("data/as-22july06.txt").graph, {}));
  CHECK(edges == Approx(0.0224).margin(0.0034));
  CHECK(nodes == Approx(0.063).margin(0.009));
}

TEST_CASE("the measures at the point are those of its stage") {
  // Any two edges of a triangle are a path, and the third shortens it.
  const ShatteringPoint point = shatter(complete_graph(3), {.runs = 1}).runs[0].highest;
  CHECK(point.stage.edges == 2);
  CHECK(point.stage.nodes == 3);
  CHECK(point.stage.giant_nodes == 3);
  CHECK(point.stage.giant_edges == 2);
  CHECK(point.stage.reachable_pairs == 3);
  CHECK(point.stage.effective_diameter == Approx(1.7));
  CHECK(point.max_degree == 2);
  CHECK(point.eigenvalue == Approx(std::sqrt(2)));
  CHECK(point.triangles == 0);
}

TEST_CASE("the patterns tell the Internet from the power grid without calling that fake") {
  const auto failing = [](const ShatterResult& result) {
    std::string names;
    for (const Pattern& pattern : find_patterns(result))
      names += pattern.holds ? "" : pattern.name + " ";
    return names;
  };
  const ShatterResult internet = shatter(read_file("data/as-22july06.txt").graph, {});
  CHECK(find_patterns(internet).size() == 9);
  CHECK(failing(internet) == "random_eigenvalue ");
  CHECK(contains(describe_resemblance(internet), "resembles real Internet"));
  const ShatterResult power = shatter(read_file("data/power.txt").graph, {});
  CHECK(contains(failing(power), "node_shattering_ratio"));
  CHECK(contains(failing(power), "triangles"));
  CHECK(contains(describe_resemblance(power), "does not make it synthetic"));
}

TEST_CASE("the permutation test is calibrated, and rejects another graph") {
  Random random(2);
  const EdgeList graph = random_graph(60, 150, false, random);
  const auto p_value = [&](const EdgeList& other) {
    return compare_shattering(shatter(other, {.seed = random()}),
                              shatter(graph, {.seed = random()}), 1)
        .p_value;
  };
  Moments p_values;
  int rejections = 0;
  for (int round = 0; round < 100; ++round) {
    const double p = p_value(graph);
    p_values.add(p);
    rejections += p < 0.05 ? 1 : 0;
  }
  CHECK(rejections <= 10);
  CHECK(p_values.mean() == Approx(0.5).margin(0.1));
  CHECK(p_value(square_grid(8)) < 0.01);
}

TEST_CASE("a comparison takes enough runs by default, unless it is told how many") {
  const std::string compare = "shatter --format csv --reference $DATA/karate.txt $DATA/karate.txt";
  const Shell shell;
  CHECK(shell.output_of(compare + " | cut -d, -f6") == "runs\n100\n");
  CHECK(shell.output_of(compare + " --runs 7 | cut -d, -f6") == "runs\n7\n");
  CHECK(runs_to_compare(10'000'000) == 25);
}

TEST_CASE("paths and stars have no shattering point") {
  for (const EdgeList& graph :
       {path_graph(2), path_graph(50), path_graph(3000), star_graph(40), star_graph(3000)}) {
    for (const ShatterRun& run : shatter(graph, {.runs = 4}).runs) CHECK(!run.has_peak);
  }
}

}  // namespace topoforge::test
