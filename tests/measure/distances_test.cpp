#include "measure/distance/distances.hpp"

#include "graph/components.hpp"
#include "graph/level_search.hpp"
#include "measure/distance/deep_search.hpp"
#include "measure/distance/exact_search.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "topoforge/classic.hpp"

namespace topoforge::test {
namespace {

Distances floyd_warshall(const EdgeList& graph) {
  constexpr int far = 10'000;
  const std::size_t size = graph.node_count;
  std::vector<std::vector<int>> hops(size, std::vector<int>(size, far));
  for (const auto [source, target] : graph.edges) {
    hops[source][target] = 1;
    if (!graph.directed) hops[target][source] = 1;
  }
  for (std::size_t via = 0; via < size; ++via) {
    const int* onward = hops[via].data();
    for (auto& row : hops) {
      const int first = row[via];
      int* known = row.data();
      for (std::size_t to = 0; first < far && to < size; ++to) {
        known[to] = std::min(known[to], first + onward[to]);
      }
    }
  }
  Distances distances{.closeness = 0};
  std::vector<double>& pairs_at = distances.counts.pairs_at;
  for (std::size_t from = 0; from < size; ++from) {
    double reached = 0;
    double sum = 0;
    for (std::size_t to = 0; to < size; ++to) {
      if (to == from || hops[from][to] >= far) continue;
      pairs_at.resize(std::max<std::size_t>(pairs_at.size(), hops[from][to] + 1));
      ++pairs_at[hops[from][to]];
      ++reached;
      sum += hops[from][to];
    }
    if (reached > 0) distances.closeness += reached / sum / static_cast<double>(size);
  }
  return distances;
}

void check_equal(const Reach& found, const Reach& expected) {
  CHECK(found.pairs_at == expected.pairs_at);
  CHECK(std::ranges::equal(found.nodes, expected.nodes, [](NodeReach one, NodeReach other) {
    return one.reached == other.reached && one.distance_sum == other.distance_sum;
  }));
}

}  // namespace

TEST_CASE("the effective diameter of a path of ten nodes is 6.5, or 7 hops") {
  const DistanceCounts counts = measure_distances(Graph(path_graph(10)), {}).counts;
  CHECK(counts.effective_diameter() == 6.5);
  CHECK(counts.effective_diameter_hops() == 7);
  CHECK(counts.longest() == 9);
  // Exactly 90% of a five-node path's pairs lie within three hops.
  CHECK(measure_distances(Graph(path_graph(5)), {}).counts.effective_diameter_hops() == 3);
}

TEST_CASE("multi-source BFS equals Floyd-Warshall on every instruction set") {
  Random random(1);
  std::vector<EdgeList> graphs{path_graph(600), star_graph(520),
                               random_graph(700, 900, false, random),
                               random_graph(600, 1000, true, random)};
  for (int round = 0; round < 60; ++round) graphs.push_back(any_graph(120, round % 2 == 0, random));
  for (const EdgeList& graph : graphs) {
    const Distances expected = floyd_warshall(graph);
    for_each_instruction_set([&] {
      const Distances found = measure_distances(Graph(graph), {.method = DistanceMethod::exact});
      CHECK(found.counts.pairs_at == expected.counts.pairs_at);
      CHECK(found.closeness == Approx(expected.closeness).epsilon(1e-12));
    });
  }
}

TEST_CASE("exact distances with twins folded equal those of a search from every node") {
  Random random(5);
  // Clients of one or two servers, in classes of many sizes, beside two small components.
  EdgeList list = random_graph(300, 600, false, random);
  list.node_count = 5000;
  for (NodeId client = 300; client < 4900; ++client) {
    const NodeId server = random.below(1 + random.below(300U));
    list.edges.push_back({server, client});
    if (client % 3 == 0) list.edges.push_back({(server + 1 + random.below(2U)) % 300, client});
  }
  for (NodeId leaf = 4902; leaf < 4990; ++leaf) list.edges.push_back({4900 + leaf % 2, leaf});
  simplify(list);
  const Graph graph(list);
  const BreadthFirstOrder order = breadth_first_order(graph);
  const ExactSearch search(graph, order);
  CHECK(search.work() < 5 * wide_batch_work(graph, order.depth()));

  Reach expected(graph.node_count());
  LevelSearch plain(graph.out());
  for (NodeId node = 0; node < graph.node_count(); ++node, plain.reset()) {
    plain.search_from(node, [&](Count hops, std::span<const NodeId> level) {
      const auto size = static_cast<double>(hops > 0 ? level.size() : 0);
      expected.add_pairs(hops, size);
      expected.nodes[node].reached += size;
      expected.nodes[node].distance_sum += size * hops;
    });
  }
  check_equal(search.run({}), expected);
}

TEST_CASE("pairs are counted rightly when small components get few sources") {
  Random random(6);
  const EdgeList graph = random_graph(900, 430, false, random);
  const DistanceCounts truth = floyd_warshall(graph).counts;
  const Distances found = measure_distances(Graph(graph), {.method = DistanceMethod::sampled,
                                                           .replicates = 200,
                                                           .sources = 8,
                                                           .wants_closeness = false});
  CHECK(found.counts.pairs() == Approx(truth.pairs()));
  CHECK(found.counts.mean() == Approx(truth.mean()).epsilon(0.01));
  CHECK(found.counts.effective_diameter() == Approx(truth.effective_diameter()).epsilon(0.02));
}

TEST_CASE("sampled BFS and ANF come close to Floyd-Warshall, and within their stated errors") {
  Random random(2);
  for (const EdgeList& graph :
       {random_graph(500, 1500, false, random, 2), random_graph(600, 350, false, random),
        random_graph(500, 700, true, random, 2), square_grid(20)}) {
    const Distances truth = floyd_warshall(graph);
    for (const DistanceMethod method : {DistanceMethod::sampled, DistanceMethod::anf}) {
      const Distances found =
          measure_distances(Graph(graph), {.method = method, .replicates = 32, .sources = 64});
      const auto check = [](double estimate, double error, double exact) {
        CHECK(estimate == Approx(exact).epsilon(0.04));
        CHECK(std::abs(estimate - exact) < 4 * error + 0.005 * exact);
        CHECK(error > 0);
      };
      CHECK(found.method == method);
      check(found.mean_path_length, found.errors.mean_path_length, truth.counts.mean());
      check(found.closeness, found.errors.closeness, truth.closeness);
      check(found.counts.effective_diameter(), found.errors.effective_diameter,
            truth.counts.effective_diameter());
      CHECK(found.counts.pairs() == Approx(truth.counts.pairs()).epsilon(0.08));
      CHECK(found.counts.longest() <= truth.counts.longest());
    }
  }
}

TEST_CASE("searching only the 2-core finds what growing balls does") {
  Random random(4);
  for (int round = 0; round < 100; ++round) {
    const NodeId size = 2 + random.below(300U);
    const Graph graph(round == 0 ? path_graph(50)
                                 : random_graph(size, size * (4 + round % 8) / 8, false, random));
    const Groups<NodeId> components = breadth_first_order(graph).components;
    Reach expected(graph.node_count());
    Reach found(graph.node_count());
    Balls balls(graph, Sketch::bits64);
    std::vector<NodeId> scratch(graph.node_count());
    for (std::size_t index = 0; index < components.size(); ++index) {
      std::vector<NodeId> sources(components[index].begin(), components[index].end());
      random.shuffle(sources);
      sources.resize(std::min<std::size_t>(sources.size(), 1 + round % 64));
      for (std::size_t lane = 0; lane < sources.size(); ++lane) balls.mark_bit(sources[lane], lane);
      search_deep_component(graph, components[index], sources, 1, scratch, found);
    }
    balls.grow(expected);
    check_equal(found, expected);
  }
}

TEST_CASE("ANF gives the same numbers on every instruction set") {
  Random random(3);
  const Graph graph(random_graph(9000, 20'000, true, random));
  const DistanceOptions options{.method = DistanceMethod::anf, .replicates = 2};
  const std::vector<double> expected = measure_distances(graph, options).counts.pairs_at;
  for_each_instruction_set(
      [&] { CHECK(measure_distances(graph, options).counts.pairs_at == expected); });
}

TEST_CASE("distances are sampled when exact ones would take long") {
  CHECK(measure_distances(Graph(path_graph(2000)), {}).method == DistanceMethod::exact);
  const Distances found = measure_distances(Graph(path_graph(40'000)), {.replicates = 2});
  CHECK(found.method == DistanceMethod::sampled);
  CHECK(found.counts.mean() == Approx(40'001 / 3.0).epsilon(0.08));
}

}  // namespace topoforge::test
