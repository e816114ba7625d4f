#include <map>

#include "graph/components.hpp"
#include "sample/poisson/merge_components.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "topoforge/sample.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge::test {
namespace {

/// A Poisson count has its mean as its variance. The margins are five standard errors.
void check_poisson(const Moments& counts, double mean) {
  const auto draws = static_cast<double>(counts.count());
  CHECK(counts.mean() == Approx(mean).margin(5 * std::sqrt(mean / draws)));
  CHECK(counts.sd() * counts.sd() ==
        Approx(mean).margin(5 * std::sqrt((mean + 2 * mean * mean) / draws)));
}

std::size_t components_of(const EdgeList& graph) {
  return find_components(graph.node_count, graph.edges).count();
}

}  // namespace

TEST_CASE("block counts and degrees have the Poisson mean and variance") {
  Random random(1);
  for (const SampleMethod method : {SampleMethod::sbm, SampleMethod::dcbm}) {
    for (const bool directed : {false, true}) {
      const Model model = model_of(random_multigraph(24, 150, directed, random, 3), 3);
      const std::vector<BlockId> block_of = model.node_blocks();
      const Sampler sampler(model, {.method = method, .multigraph = true, .connect = false});
      std::vector<Moments> pairs(model.block_edges.size());
      std::vector<Moments> out(model.nodes);
      std::vector<Moments> in(model.nodes);
      for (Seed seed = 0; seed < 4000; ++seed) {
        const EdgeList graph = sampler.draw(seed).graph;
        std::map<Edge, double> counts;
        for (const auto [source, target] : graph.edges)
          ++counts[{block_of[source], block_of[target]}];
        for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
          pairs[pair].add(counts[{model.block_edges[pair].source, model.block_edges[pair].target}]);
        }
        const Degrees degrees = count_degrees(graph);
        for (NodeId node = 0; node < model.nodes; ++node) {
          out[node].add(degrees.out[node]);
          in[node].add(degrees.in[node]);
        }
      }
      for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
        check_poisson(pairs[pair], model.block_edges[pair].count);
      }
      const Degrees degrees = expand_runs(model.degrees);
      for (NodeId node = 0; node < model.nodes; ++node) {
        const Totals block = model.block_totals()[block_of[node]];
        const bool is_even = method == SampleMethod::sbm;
        const double mean = is_even ? ratio(block.out, block.nodes) : degrees.out[node];
        if (directed) {
          check_poisson(out[node], mean);
          check_poisson(in[node], is_even ? ratio(block.in, block.nodes) : degrees.in[node]);
        } else {  // A loop adds two to a degree, and so more than that to its variance.
          CHECK(out[node].mean() == Approx(mean).margin(5 * out[node].standard_error()));
        }
      }
    }
  }
}

TEST_CASE("merging keeps the block counts and simplicity, and never splits the giant") {
  Random random(2);
  std::size_t connected = 0;
  for (int round = 0; round < 300; ++round) {
    EdgeList graph = any_graph(80, round % 2 == 0, random);
    const std::vector<BlockId> block_of = random_partition(graph.node_count, 4, random).block_of;
    const auto counts = count_edges_between(graph, block_of, block_of);
    const Components before = find_components(graph.node_count, graph.edges);
    const std::vector<Count> ones(graph.node_count, 1);
    const std::size_t outside = merge_components(graph, block_of, {ones, ones}, random());
    const Components after = find_components(graph.node_count, graph.edges);
    CHECK(count_edges_between(graph, block_of, block_of) == counts);
    CHECK(is_simple(graph));
    CHECK(after.largest_nodes() >= before.largest_nodes());
    CHECK(outside == graph.node_count - after.largest_nodes());
    if (before.count() > 1 && after.count() == 1) ++connected;
  }
  CHECK(connected > 30);
}

TEST_CASE("merging gives no edge to a node without weight on that side") {
  // Clients only send, and the last node has no edges at all.
  EdgeList original{41, true};
  for (NodeId client = 0; client < 30; ++client) {
    for (NodeId step = 0; step <= client % 3; ++step)
      original.edges.push_back({client, 30 + (client + step) % 10});
  }
  const Model model = model_of(original);
  const Degrees weights = expand_runs(model.degrees);
  for (Seed seed = 0; seed < 50; ++seed) {
    const Degrees degrees =
        count_degrees(Sampler(model, {.method = SampleMethod::dcbm}).draw(seed).graph);
    for (NodeId node = 0; node < model.nodes; ++node) {
      CHECK((weights.out[node] > 0 || degrees.out[node] == 0));
      CHECK((weights.in[node] > 0 || degrees.in[node] == 0));
    }
  }
}

TEST_CASE("a draw with too few edges to connect is drawn again") {
  const Model model = model_of(path_graph(200));
  std::size_t redrawn = 0;
  for (Seed seed = 0; seed < 20; ++seed) {
    const Sample sample = Sampler(model, {.method = SampleMethod::sbm}).draw(seed);
    CHECK(components_of(sample.graph) == 1);
    if (sample.draws > 1) ++redrawn;
  }
  CHECK(redrawn > 3);
}

TEST_CASE("a model that can never be connected ends with a count of what is left") {
  Model model = model_of(graph_of({{0, 2}, {2, 4}, {0, 4}, {1, 3}, {3, 5}, {1, 5}}), 2);
  model.components = 1;  // As an edit could make it, which turns the redraws on.
  const Sample sample = Sampler(model, {.method = SampleMethod::dcbm}).draw(1);
  CHECK(sample.unconnected_nodes >= 3);
  CHECK(sample.draws == 200);
}

TEST_CASE("a block of over 46,341 nodes is sampled evenly") {
  const Model model = model_of(path_graph(100'000));
  const EdgeList graph =
      Sampler(model, {.method = SampleMethod::sbm, .connect = false}).draw(1).graph;
  CHECK(graph.edges.size() == Approx(100'000).margin(1500));
  CHECK(ratio(std::ranges::count(count_degrees(graph).out, 0), 100'000) ==
        Approx(std::exp(-2)).margin(0.006));
}

}  // namespace topoforge::test
