#include <numeric>

#include "base/parallel.hpp"
#include "graph/components.hpp"
#include "measure/histogram.hpp"
#include "measure/links/max_flows.hpp"
#include "measure/links/path_lengths.hpp"
#include "measure/links/traffic.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge::test {
namespace {

using Matrix = std::vector<std::vector<double>>;

/// Whole numbers from 0, which make for ties, or reals of very different sizes.
std::vector<double> random_values(const EdgeList& graph, Random& random) {
  const bool are_whole = random.below(2) == 0;
  std::vector<double> values(graph.edges.size());
  for (double& value : values) value = are_whole ? random.below(4) : std::exp(9 * random.unit());
  return values;
}

Matrix matrix_of(const EdgeList& graph, std::span<const double> values, double without_link) {
  Matrix matrix(graph.node_count, std::vector(graph.node_count, without_link));
  for (std::size_t link = 0; link < values.size(); ++link) {
    const auto [source, target] = graph.edges[link];
    matrix[source][target] = matrix[target][source] = values[link];
  }
  return matrix;
}

Matrix floyd_warshall(Matrix least) {
  for (std::size_t via = 0; via < least.size(); ++via) {
    for (std::vector<double>& row : least) {
      for (std::size_t to = 0; to < row.size(); ++to)
        row[to] = std::min(row[to], row[via] + least[via][to]);
    }
  }
  return least;
}

/// The least of all cuts.
double plain_max_flow(const EdgeList& graph, std::span<const double> capacities, Edge pair) {
  double least = INFINITY;
  for (unsigned side = 0; side < 1U << graph.node_count; ++side) {
    const auto is_cut = [&](Edge edge) { return (side >> edge.source ^ side >> edge.target) & 1; };
    double cut = 0;
    for (std::size_t link = 0; link < capacities.size(); ++link)
      cut += is_cut(graph.edges[link]) * capacities[link];
    if (is_cut(pair)) least = std::min(least, cut);
  }
  return least;
}

EdgeList connected(EdgeList graph) {
  keep_largest_component(graph, find_components(graph.node_count, graph.edges));
  return graph;
}

}  // namespace

TEST_CASE("path lengths agree with Floyd and Warshall's") {
  Random random(1);
  for (int trial = 0; trial < 60; ++trial) {
    const EdgeList graph = trial < 3 ? random_graph(200, 300 << trial, false, random, 2)
                                     : any_graph(50, false, random);
    const std::vector<double> lengths = random_values(graph, random);
    const Matrix least = floyd_warshall(matrix_of(graph, lengths, INFINITY));
    std::vector<double> paths;
    for (NodeId node = 0; node < graph.node_count; ++node) {
      std::copy_if(least[node].begin(), least[node].begin() + node, std::back_inserter(paths),
                   [](double length) { return std::isfinite(length); });
    }
    const PathLengths found = measure_path_lengths(graph.node_count, graph.edges, lengths);
    CHECK(count_of(found.histogram) == static_cast<double>(paths.size()));
    if (paths.empty()) continue;
    std::ranges::sort(paths);
    std::size_t beaten = 0;
    for (std::size_t link = 0; link < lengths.size(); ++link)
      beaten += least[graph.edges[link].source][graph.edges[link].target] < lengths[link];
    CHECK(found.mean.value == Approx(ratio(std::reduce(paths.begin(), paths.end()), paths.size())));
    CHECK(found.percentile_95.value == Approx(paths[divide_up(95 * paths.size(), 100) - 1]));
    CHECK(found.beaten_links.value == ratio(beaten, lengths.size()));
  }
}

TEST_CASE("sampled path lengths lie within their stated errors, at any thread count") {
  Random random(2);
  const EdgeList graph = connected(random_graph(1500, 2200, false, random));
  std::vector<double> lengths(graph.edges.size());
  for (double& length : lengths) length = std::exp(6 * random.unit());
  const auto measure = [&](std::size_t sources, Seed seed) {
    const PathLengths found =
        measure_path_lengths(graph.node_count, graph.edges, lengths, {sources, seed});
    return std::array{found.mean, found.percentile_95, found.beaten_links};
  };
  const auto exact = measure(0, 0);
  CHECK(exact[0].standard_error == 0);
  std::array<Moments, 3> squared_scores;
  for (Seed seed = 0; seed < 20; ++seed) {
    const auto sampled = measure(512, seed);
    for (std::size_t index = 0; index < exact.size(); ++index) {
      const auto [value, error] = sampled[index];
      squared_scores[index].add(std::pow((value - exact[index].value) / error, 2));
    }
  }
  for (const Moments& squares : squared_scores) CHECK(std::abs(std::log(squares.mean())) < 1.3);
  double alone = 0;
  run_with_threads(1, [&] { alone = measure(100, 1)[0].value; });
  run_with_threads(3, [&] { CHECK(measure(100, 1)[0].value == alone); });
}

TEST_CASE("the mean direct distance of many places is sampled closely") {
  Places line{Surface::plane};
  for (int node = 0; node < 3002; ++node) line.of_node.push_back({1.0 * node, 0, 0});
  const Estimate mean = mean_direct_distance(line, 1);
  CHECK(std::abs(mean.value - 1001) < 4 * mean.standard_error);
  line.of_node.resize(32);
  CHECK(mean_direct_distance(line, 1).value == Approx(11));
}

TEST_CASE("maximum flows agree with the least of all cuts") {
  Random random(3);
  for (int trial = 0; trial < 60; ++trial) {
    const EdgeList graph = connected(any_graph(9, false, random));
    const std::vector<double> capacities = random_values(graph, random);
    std::vector<double> flows;
    for (const Edge pair : complete_graph(graph.node_count).edges)
      flows.push_back(plain_max_flow(graph, capacities, pair));
    if (flows.empty()) continue;
    std::ranges::sort(flows);
    const MaxFlows found = measure_max_flows(graph.node_count, graph.edges, capacities, 1);
    CHECK(found.median.value == Approx(flows[(flows.size() - 1) / 2]));
    CHECK(sum_of(found.histogram) == Approx(std::reduce(flows.begin(), flows.end())));
  }
}

TEST_CASE("a sampled median flow lies within its stated error") {
  Random random(4);
  const EdgeList graph = connected(random_graph(400, 1200, false, random));
  std::vector<double> capacities(graph.edges.size());
  for (double& capacity : capacities) capacity = random.exponential();
  const Estimate exact = measure_max_flows(graph.node_count, graph.edges, capacities, 1).median;
  CHECK(exact.standard_error == 0);
  for (Seed seed = 0; seed < 5; ++seed) {
    const Estimate sampled =
        measure_max_flows(graph.node_count, graph.edges, capacities, seed, 1).median;
    CHECK(std::abs(sampled.value - exact.value) < 4 * sampled.standard_error);
  }
}

TEST_CASE("each arc's opposite is found") {
  Random random(5);
  const EdgeList graph = random_graph(30, 300, true, random, 2);
  const std::vector<Count> opposites = opposite_arcs(graph);
  for (std::size_t arc = 0; arc < opposites.size(); ++arc) {
    const auto found =
        std::ranges::find(graph.edges, Edge{graph.edges[arc].target, graph.edges[arc].source});
    CHECK(opposites[arc] == (found == graph.edges.end() ? no_node : found - graph.edges.begin()));
  }
}

TEST_CASE("traffic's figures are right on a small example") {
  const EdgeList graph = graph_of({{0, 1}, {0, 2}, {0, 3}, {1, 0}, {2, 0}, {2, 3}}, true);
  const Traffic traffic =
      measure_traffic(graph, std::vector<double>{1, 10, 500, 100, 10, undefined});
  CHECK(traffic.top_arc_share == Approx(500.0 / 621));
  // The logarithms are (0, 2), (2, 0) and twice (1, 1).
  CHECK(traffic.direction_correlation == Approx(-1));
  // The hosts' bytes rank 4, 2, 1, 3 and their degrees 4, 1.5, 3, 1.5.
  CHECK(traffic.degree_correlation == Approx(1.5 / std::sqrt(5 * 4.5)));
  CHECK(quantile(traffic.of_hosts, 0.5) == 101);

  const Histogram other = histogram_of(std::vector<double>{10, 50, 50, 50});
  CHECK(kolmogorov_smirnov_distance(traffic.of_arcs, other) == Approx(0.4));
  CHECK(largest_share_gap(traffic.of_arcs, other) == Approx(0.75));
}

}  // namespace topoforge::test
