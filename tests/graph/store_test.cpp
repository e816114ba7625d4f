#include <map>
#include <set>

#include "graph/components.hpp"
#include "graph/label_index.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"

namespace topoforge::test {

TEST_CASE("simplifying agrees with a set of edges") {
  Random random(1);
  for (const NodeId nodes : {1, 5, 300, 50'000}) {
    for (const bool directed : {false, true}) {
      EdgeList graph = random_multigraph(nodes, 80'000, directed, random, 2);
      std::set<Edge> expected;
      std::size_t loops = 0;
      for (auto [source, target] : graph.edges) {
        if (!directed && source > target) std::swap(source, target);
        if (source == target) ++loops;
        if (source != target) expected.insert({source, target});
      }
      const DroppedEdges dropped = simplify(graph);
      CHECK(std::ranges::equal(graph.edges, expected));
      CHECK(dropped.loops == loops);
      CHECK(dropped.repeats == 80'000 - loops - expected.size());
    }
  }
}

TEST_CASE("parallel union-find agrees with breadth-first search") {
  Random random(2);
  const EdgeList graph = random_graph(500'000, 300'000, true, random);
  Components components;
  run_with_threads(7, [&] { components = find_components(graph.node_count, graph.edges); });
  const Groups<NodeId> searched = breadth_first_order(Graph(graph)).components;
  std::vector<Count> expected(graph.node_count);
  for (Count component = 0; component < searched.size(); ++component) {
    for (const NodeId node : searched[component]) expected[node] = component;
  }
  CHECK((components.component_of == expected));
  CHECK(components.largest_nodes() == std::ranges::max(components.node_counts));
}

TEST_CASE("of two components with as many nodes, the one with more edges is the largest") {
  EdgeList graph = graph_of({{0, 1}, {1, 2}, {3, 4}, {4, 5}, {3, 5}});
  const Components components = find_components(graph.node_count, graph.edges);
  CHECK(keep_largest_component(graph, components) == std::vector<NodeId>{3, 4, 5});
  CHECK(graph.edges == graph_of({{0, 1}, {1, 2}, {0, 2}}).edges);
}

TEST_CASE("labels are numbered by first appearance, whatever numbers they spell") {
  Random random(3);
  LabelIndex index;
  std::map<std::string, NodeId> expected;
  std::size_t wrong = 0;
  for (int round = 0; round < 100'000; ++round) {
    // Large numbers are hashed at first, and fall within the array as that grows.
    const std::string number =
        std::to_string(random.below(3000) * random.pick(std::array{1, 401, 700'001}));
    const std::string label = random.pick(std::array{"", "", "0", "as"}) + number;
    const NodeId node = expected.try_emplace(label, expected.size()).first->second;
    if (index.resolve(label) != node || index.labels()[node] != label) ++wrong;
  }
  CHECK(wrong == 0);
}

}  // namespace topoforge::test
