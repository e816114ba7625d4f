#include <map>
#include <set>

#include "graph/components.hpp"
#include "realise/shape.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "topoforge/sample.hpp"

namespace topoforge::test {
namespace {

std::uint64_t shape_of(const EdgeList& graph) {
  Links links;
  links.list = graph;
  return topoforge::shape_of(links, graph.directed);
}

/// The least adjacency matrix over all numberings of up to eight nodes.
std::uint64_t canonical_form(const EdgeList& graph) {
  std::vector<NodeId> number = Partition::singletons(graph.node_count).block_of;
  std::uint64_t least = ~std::uint64_t{0};
  do {
    std::uint64_t matrix = 0;
    for (const auto [source, target] : graph.edges) {
      const Edge edge = canonical({number[source], number[target]}, graph.directed);
      matrix |= std::uint64_t{1} << (8 * edge.source + edge.target);
    }
    least = std::min(least, matrix);
  } while (std::ranges::next_permutation(number).found);
  return least;
}

/// One of each connected graph of six nodes, by their sorted degrees.
std::map<std::vector<Count>, std::vector<EdgeList>> graphs_of_six() {
  const EdgeList complete = complete_graph(6);
  std::set<std::uint64_t> forms;
  std::map<std::vector<Count>, std::vector<EdgeList>> graphs;
  for (unsigned chosen = 0; chosen < 1U << complete.edges.size(); ++chosen) {
    EdgeList graph{6};
    for (std::size_t edge = 0; edge < complete.edges.size(); ++edge) {
      if ((chosen >> edge & 1) != 0) graph.edges.push_back(complete.edges[edge]);
    }
    const std::vector<Count> degrees = count_degrees(graph).out;
    if (std::ranges::is_sorted(degrees) && find_components(6, graph.edges).count() == 1 &&
        forms.insert(canonical_form(graph)).second) {
      graphs[degrees].push_back(graph);
    }
  }
  return graphs;
}

}  // namespace

TEST_CASE("a sample is the original only if its degrees allow no other connected graph") {
  std::set<std::uint64_t> shapes;
  for (const auto& [degrees, graphs] : graphs_of_six()) {
    for (const EdgeList& original : graphs) {
      shapes.insert(shape_of(original));
      const Model model = model_of(original, static_cast<BlockId>(1 + shapes.size() % 3));
      const Sample sample = Sampler(model, {.effort = 0.01}).draw(shapes.size());
      CHECK(find_components(6, sample.graph.edges).count() == 1);
      CHECK((canonical_form(sample.graph) == canonical_form(original)) == (graphs.size() == 1));
      CHECK((sample.novelty == Novelty::is_original) == (graphs.size() == 1));
    }
  }
  CHECK(shapes.size() == 112);
}

TEST_CASE("a graph's shape does not depend on its numbers, and sees the lengths of chains") {
  Random random(1);
  for (int round = 0; round < 40; ++round) {
    const EdgeList graph = any_graph(round < 36 ? 60 : 900, round % 2 == 0, random);
    std::vector<NodeId> number = Partition::singletons(graph.node_count).block_of;
    random.shuffle(number);
    EdgeList renumbered = graph;
    for (Edge& edge : renumbered.edges) edge = {number[edge.source], number[edge.target]};
    random.shuffle(renumbered.edges);
    CHECK(shape_of(renumbered) == shape_of(graph));
  }
  const auto path_with_chord = [](NodeId from) {
    EdgeList graph = path_graph(1000);
    graph.edges.push_back({from, 700});
    return graph;
  };
  CHECK(shape_of(path_with_chord(300)) != shape_of(path_with_chord(310)));
  // Models store it.
  CHECK(shape_of(read_file("data/karate.txt").graph) == 0x480fae381048a48e);
}

TEST_CASE("a directed sample gives up its two-way links if only that makes it new") {
  // Four nodes with two arcs in and two out: a two-way ring, or one with one-way links too.
  const EdgeList ring =
      graph_of({{0, 1}, {1, 0}, {1, 2}, {2, 1}, {2, 3}, {3, 2}, {3, 0}, {0, 3}}, true);
  const Model model = model_of(ring);
  const Sample sample = Sampler(model, {.effort = 0.01}).draw(1);
  CHECK(sample.novelty == Novelty::leaves_blocks);
  CHECK(is_simple(sample.graph));
  CHECK(count_degrees(sample.graph) == count_degrees(ring));
  CHECK(canonical_form(sample.graph) != canonical_form(ring));
}

TEST_CASE("samples of a tree with a few hubs seldom repeat each other") {
  Random random(2);
  EdgeList tree{45};
  for (NodeId node = 1; node < tree.node_count; ++node)
    tree.edges.push_back({random.below(std::min<NodeId>(node, 9)), node});
  const Model model = model_of(tree);
  std::set<std::uint64_t> shapes{shape_of(tree)};
  for (Seed seed = 0; seed < 10; ++seed)
    shapes.insert(shape_of(Sampler(model, {.effort = 0.2}).draw(seed).graph));
  CHECK(shapes.size() >= 10);
}

TEST_CASE("a long path or a large star is given up on quickly, and said to have no choice") {
  for (const EdgeList& original : {path_graph(30'000), star_graph(30'000), complete_graph(200)}) {
    const Model model = model_of(original);
    CHECK(Sampler(model, {}).draw(1).novelty == Novelty::is_original);
  }
}

}  // namespace topoforge::test
