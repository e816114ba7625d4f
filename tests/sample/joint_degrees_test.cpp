#include "sample/joint_degrees.hpp"

#include <map>
#include <set>

#include "graph/components.hpp"
#include "measure/local/triangles.hpp"
#include "model/structure.hpp"
#include "realise/edge_set.hpp"
#include "sample/rewiring.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"

namespace topoforge::test {
namespace {

bool realises(const EdgeList& graph, const Model& model) {
  const Degrees degrees = count_degrees(graph);
  return degrees == simple_degrees(model) && is_simple(graph) &&
         count_edges_between(graph, degrees.out, degrees.in) == model.joint_degrees;
}

/// Every graph with the model's joint degrees, by trying all sets of edges.
std::set<Buffer<Edge>> all_realisations(const Model& model) {
  const EdgeList complete = complete_graph(model.nodes, model.directed);
  std::vector<int> is_taken(complete.edges.size());
  std::fill_n(is_taken.begin(), model.edges, 1);
  std::set<Buffer<Edge>> found;
  do {
    EdgeList graph{model.nodes, model.directed};
    for (std::size_t index = 0; index < is_taken.size(); ++index) {
      if (is_taken[index] != 0) graph.edges.push_back(complete.edges[index]);
    }
    if (realises(graph, model)) found.insert(graph.edges);
  } while (std::ranges::prev_permutation(is_taken).found);
  return found;
}

}  // namespace

TEST_CASE("the edge set behaves as a multiset") {
  Random random(1);
  // With few nodes, the copies of one edge fill several slots.
  const auto [nodes, capacity] = GENERATE(std::pair(9U, 50U), std::pair(3U, 200U));
  EdgeSet set(capacity, true);
  std::vector<Edge> held;
  for (int round = 0; round < 20'000; ++round) {
    const Edge edge{random.below(nodes), random.below(nodes)};
    REQUIRE(set.contains(edge) == (std::ranges::count(held, edge) > 0));
    REQUIRE(set.is_repeated(edge) == (std::ranges::count(held, edge) > 1));
    if (held.size() < capacity) {
      held.push_back(edge);
    } else {
      set.erase(std::exchange(held[random.below(held.size())], edge));
    }
    set.insert(edge);
  }
  while (!held.empty()) {
    const Edge edge = held.back();
    held.pop_back();
    set.erase(edge);
    REQUIRE(set.contains(edge) == (std::ranges::count(held, edge) > 0));
    REQUIRE(set.is_repeated(edge) == (std::ranges::count(held, edge) > 1));
  }
}

TEST_CASE("2k keeps every degree and the joint degrees, from forests to complete graphs") {
  Random random(2);
  std::vector<EdgeList> graphs{complete_graph(60),
                               complete_graph(61),
                               complete_graph(60, true),
                               star_graph(50),
                               random_multigraph(30, 300, true, random, 2),
                               random_multigraph(30, 300, false, random, 2)};
  for (int round = 0; round < 1500; ++round) {
    graphs.push_back(any_graph(round % 3 == 0 ? 40 : 9, round % 2 == 0, random));
  }
  for (const EdgeList& graph : graphs) {
    const Model model = model_of(graph, 2);
    REQUIRE(realises(draw_with_joint_degrees(model, 1, random()), model));
  }
}

TEST_CASE("2k makes two triangles of six nodes of degree 2 one time in seven") {
  const Model model = model_of(graph_of({{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 5}, {0, 5}}));
  double split = 0;
  for (Seed seed = 0; seed < 7000; ++seed) {
    if (find_components(6, draw_with_joint_degrees(model, 2, seed).edges).count() == 2) ++split;
  }
  CHECK(split == Approx(1000).margin(4 * std::sqrt(7000 * 6 / 49.0)));
}

TEST_CASE("2k mixes a degree whose nodes are too many for one shard") {
  // A ring of 2,000 nodes, each tied to the next ten. A random graph of degree d has about
  // (d - 1)^3 / 6 triangles, and one whose shards stayed apart would have many more.
  for (const bool directed : {false, true}) {
    EdgeList ring{2000, directed};
    for (NodeId node = 0; node < ring.node_count; ++node) {
      for (NodeId ahead = 1; ahead <= 10; ++ahead)
        ring.edges.push_back({node, (node + ahead) % 2000});
    }
    const Model model = model_of(ring);
    rewire_within_degrees(ring, count_degrees(ring), 20, 1);
    CHECK(realises(ring, model));
    CHECK(measure_clustering(Graph(without_direction(ring))).triangles ==
          Approx(19 * 19 * 19 / 6.0).epsilon(0.1));
  }
}

TEST_CASE("2k draws each realisation equally often") {
  for (const EdgeList& original :
       {graph_of({{0, 1}, {1, 2}, {2, 0}}, true), graph_of({{0, 1}, {1, 2}, {2, 3}, {3, 0}}, true),
        graph_of({{0, 1}, {1, 2}, {2, 0}, {3, 0}, {3, 1}, {2, 4}}, true),
        graph_of({{0, 1}, {1, 2}, {2, 0}, {0, 3}, {1, 4}, {4, 5}, {3, 5}})}) {
    const Model model = model_of(original);
    const auto realisations = all_realisations(model);
    constexpr double expected = 200;
    std::map<Buffer<Edge>, double> counts;
    for (Seed seed = 0; seed < 200 * realisations.size(); ++seed) {
      EdgeList graph = draw_with_joint_degrees(model, 5, seed);
      simplify(graph);
      ++counts[graph.edges];
    }
    CHECK(realisations.size() > 1);
    CHECK(counts.size() == realisations.size());
    for (const auto& edges : realisations)
      CHECK(counts[edges] == Approx(expected).margin(4.5 * std::sqrt(expected)));
  }
}

}  // namespace topoforge::test
