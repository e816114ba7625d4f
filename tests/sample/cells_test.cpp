#include "graph/components.hpp"
#include "measure/local/cores.hpp"
#include "model/cells/regions.hpp"
#include "realise/realise.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "topoforge/classic.hpp"
#include "topoforge/sample.hpp"

namespace topoforge::test {
namespace {

/// Each node's links into hanging trees, and out of them, sorted.
std::vector<std::pair<Count, Count>> core_and_tree_degrees(const EdgeList& graph) {
  const Onion onion = peel_onion(Graph(graph));
  std::vector<std::pair<Count, Count>> degrees(graph.node_count);
  for (const auto [source, target] : graph.edges) {
    const bool is_in_core = std::min(onion.coreness[source], onion.coreness[target]) > 1;
    for (const NodeId node : {source, target})
      ++(is_in_core ? degrees[node].first : degrees[node].second);
  }
  std::ranges::sort(degrees);
  return degrees;
}

}  // namespace

TEST_CASE("regions are a ring's cliques, and then stretches of the ring") {
  constexpr NodeId size = 5;
  EdgeList ring{40 * size};
  for (NodeId node = 0; node < ring.node_count; ++node) {
    for (NodeId other = node - node % size; other < node; ++other)
      ring.edges.push_back({other, node});
    if (node % size == size - 1) ring.edges.push_back({node, (node + 1) % ring.node_count});
  }
  RegionSearch search(Graph(ring).out());
  search.coarsen(0.4);
  REQUIRE(search.regions().blocks == 40);
  for (NodeId node = 0; node < ring.node_count; ++node)
    CHECK(search.regions().block_of[node] == search.regions().block_of[node - node % size]);
  search.coarsen(0.003);
  const Partition& regions = search.regions();
  const auto crosses = [&](Edge link) {
    return regions.block_of[link.source] != regions.block_of[link.target];
  };
  CHECK(regions.blocks < 14);
  CHECK(std::ranges::count_if(ring.edges, crosses) == regions.blocks);
}

TEST_CASE("a graph drawn from the cells is a realisation, and mostly has the original's trees") {
  Random random(1);
  int undirected = 0;
  int with_same_trees = 0;
  for (int round = 0; round < 300; ++round) {
    EdgeList original = any_graph(80, round % 2 == 0, random);
    keep_largest_component(original, find_components(original.node_count, original.edges));
    if (original.edges.empty()) continue;
    const Model model = model_of(original, 1 + round % 3);
    REQUIRE_NOTHROW(validate(model));
    const PartCounts part = split_into_parts(model.structure).front();
    const Links links = realise(part, model.cells, random());
    CHECK(is_realisation(links, part));
    if (original.directed) continue;
    ++undirected;
    with_same_trees += core_and_tree_degrees(links.list) == core_and_tree_degrees(original) ? 1 : 0;
  }
  CHECK(with_same_trees > 0.95 * undirected);
}

TEST_CASE("regions keep a grid's coarse map, and a fifth of its links") {
  const EdgeList grid = square_grid(30);
  const FittedModel fitted =
      build_model(grid, Partition{std::vector<BlockId>(900), 1}, ModelKind::dcbm);
  const Links links =
      realise(split_into_parts(fitted.model.structure).front(), fitted.model.cells, 1);
  const std::vector<NodeId> node_of = Partition::from_order(fitted.id_of).block_of;
  double shared = 0;
  for (const auto [source, target] : links.list.edges) {
    const auto from = static_cast<int>(node_of[source]);
    const auto to = static_cast<int>(node_of[target]);
    const int length = std::abs(from / 30 - to / 30) + std::abs(from % 30 - to % 30);
    CHECK(length < 20);
    shared += length == 1 ? 1 : 0;
  }
  CHECK(shared / static_cast<double>(grid.edges.size()) == Approx(0.2).margin(0.05));
}

TEST_CASE("edited cells are refused") {
  const Model model = model_of(read_file("data/karate.txt").graph, 2);
  const auto refusal = [&](void (*edit)(Cells&)) {
    Model edited = model;
    edit(edited.cells);
    return error_of([&] {
      validate(edited);
      std::ignore = Sampler(edited, {.effort = 0.01}).draw(1);
    });
  };
  CHECK(refusal([](Cells& /*cells*/) {}).empty());
  CHECK(contains(refusal([](Cells& cells) { cells.links.pop_back(); }), "cells"));
  CHECK(contains(refusal([](Cells& cells) { cells.links[0].target = 1000; }), "cells"));
  CHECK(contains(refusal([](Cells& cells) { cells.ends[0].cell = 4'000'000'000; }), "cells"));
  CHECK(contains(refusal([](Cells& cells) { ++cells.ends[0].nodes; }), "cells"));
  CHECK(contains(refusal([](Cells& cells) { cells.ends.clear(); }), "cells"));
  CHECK(contains(refusal([](Cells& cells) { std::ranges::reverse(cells.links); }), "cells"));
  CHECK(contains(refusal([](Cells& cells) { std::swap(cells.ends.front(), cells.ends.back()); }),
                 "cells"));
}

}  // namespace topoforge::test
