#include "topoforge/classic.hpp"

#include <map>

#include "measure/local/triangles.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge::test {

TEST_CASE("each classic family is simple and has its counts") {
  using Case = std::tuple<EdgeList, NodeId, std::size_t>;
  for (const auto& [graph, nodes, edges] :
       {Case{erdos_renyi(100, 300, 1), 100, 300}, Case{erdos_renyi(30, 430, 1), 30, 430},
        Case{preferential_attachment(100, 3, 1), 100, 294},
        Case{small_world(100, 3, 0.5, 1), 100, 300}, Case{small_world(7, 3, 1, 1), 7, 21},
        Case{square_grid(5), 25, 40}, Case{hierarchical_graph(3), 125, 394},
        Case{planted_blocks(101, 300, 4, 0.2, 1), 101, 300}}) {
    CHECK(graph.node_count == nodes);
    CHECK(graph.edges.size() == edges);
    CHECK(is_simple(graph));
  }
}

TEST_CASE("a block matrix links each pair of nodes with the chance of their blocks") {
  constexpr int draws = 2000;
  for (const bool directed : {false, true}) {
    const BlockMatrix matrix{
        {3, 1, 2}, {0.3, 1, 0.05, directed ? 0 : 1.0, 0.5, 0, 0.05, 0, 0.9}, directed};
    const std::vector<BlockId> block_of = stochastic_partition(matrix);
    REQUIRE(block_of == std::vector<BlockId>{0, 0, 0, 1, 2, 2});
    std::map<Edge, double> counts;
    for (Seed seed = 0; seed < draws; ++seed) {
      const EdgeList graph = stochastic_blocks(matrix, seed);
      REQUIRE(is_simple(graph));
      for (const Edge edge : graph.edges) ++counts[edge];
    }
    for (const Edge pair : complete_graph(6, directed).edges) {
      const double chance = matrix.probabilities[3 * block_of[pair.source] + block_of[pair.target]];
      CHECK(counts[canonical(pair, directed)] / draws ==
            Approx(chance).margin(4 * std::sqrt(chance * (1 - chance) / draws)));
    }
  }
  const EdgeList sparse = stochastic_blocks({{5'000'000}, {1e-8}}, 1);
  CHECK(sparse.edges.size() == Approx(125'000).epsilon(0.02));
}

TEST_CASE("G(n, m) is uniform, sparse or dense") {
  for (const std::size_t edges : {2, 4}) {
    std::map<Buffer<Edge>, double> counts;
    for (Seed seed = 0; seed < 6000; ++seed)
      ++counts[without_direction(erdos_renyi(4, edges, seed)).edges];
    CHECK(counts.size() == 15);
    for (const auto& [graph, count] : counts) CHECK(count == Approx(400).margin(80));
  }
}

TEST_CASE("the classic families have their known shapes") {
  // Preferential attachment leaves 2 / (m + 2) of the nodes at the least degree.
  CHECK(ratio(std::ranges::count(count_degrees(preferential_attachment(20'000, 3, 1)).out, 3),
              20'000) == Approx(0.4).margin(0.015));
  // A ring's transitivity, 3 (k - 1) / (2 (2k - 1)), falls by about (1 - p)^3.
  CHECK(measure_clustering(Graph(small_world(20'000, 3, 0.1, 1))).transitivity ==
        Approx(0.6 * 0.729).margin(0.02));
  CHECK(count_degrees(hierarchical_graph(3)).out[0] == 4 + 16 + 64);
  const auto joins_blocks = [](Edge edge) { return edge.source % 4 != edge.target % 4; };
  CHECK(std::ranges::count_if(planted_blocks(101, 300, 4, 0.2, 1).edges, joins_blocks) == 60);
}

}  // namespace topoforge::test
