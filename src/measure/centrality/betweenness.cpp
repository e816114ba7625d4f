#include <algorithm>

#include "base/random.hpp"
#include "graph/components.hpp"
#include "graph/hanging_trees.hpp"
#include "measure/centrality/arc_loads.hpp"
#include "measure/robustness.hpp"

namespace topoforge {
namespace {

constexpr double exact_work = 6e8;
constexpr std::size_t fewest_sources = 64;

/// The highest load of two opposite arcs together.
double top_link_load(const Adjacency& adjacency, std::span<const double> loads) {
  struct Back {
    NodeId from;
    Count arc;
  };
  const auto back = group_by_key<Back>(
      adjacency.size(), adjacency.size(), [&](std::size_t node, const auto& emit) {
        for (Count arc = adjacency.starts[node]; arc < adjacency.starts[node + 1]; ++arc) {
          if (adjacency.values[arc] < node)
            emit(adjacency.values[arc], Back{static_cast<NodeId>(node), arc});
        }
      });
  Buffer<Count> arc_to(adjacency.size());
  double top = 0;
  for (NodeId node = 0; node < adjacency.size(); ++node) {
    for (Count arc = adjacency.starts[node]; arc < adjacency.starts[node + 1]; ++arc) {
      arc_to[adjacency.values[arc]] = arc;
    }
    for (const auto [from, arc] : back[node]) top = std::max(top, loads[arc] + loads[arc_to[from]]);
  }
  return top;
}

/// Each core node with the weight of its tree, or else of those in it that are in a sample.
std::vector<WeightedSource> choose_sources(const CoreAndTrees& folded, Seed seed) {
  const std::size_t nodes = folded.nodes.size();
  const auto affordable =
      static_cast<std::size_t>(exact_work / static_cast<double>(1 + folded.core.values.size()));
  std::vector<Count> is_chosen(nodes, 1);
  if (affordable < folded.core.size()) {
    std::fill(is_chosen.begin() + static_cast<std::ptrdiff_t>(
                                      std::min(nodes, std::max(affordable / 4, fewest_sources))),
              is_chosen.end(), 0);
    Random(seed).shuffle(is_chosen);
  }
  const std::vector<Count> weights = folded.subtree_sums(std::move(is_chosen));
  std::vector<WeightedSource> sources;
  for (NodeId node = 0; node < folded.core.size(); ++node) {
    if (weights[node] > 0) sources.push_back({node, weights[node]});
  }
  return sources;
}

}  // namespace

// Only paths between different trees need a search, and only in the core.
TopBetweenness top_betweenness(const Graph& graph, Seed seed) {
  if (graph.arc_count() == 0) return {};
  std::vector<NodeId> places(graph.node_count());
  const CoreAndTrees folded(graph.out(), breadth_first_order(graph).components[0], places);
  const Adjacency& core = folded.core;
  const std::vector<Count> sizes = folded.subtree_sums(std::vector<Count>(folded.nodes.size(), 1));
  const auto all = static_cast<double>(sizes.size());
  const auto square = [](double value) { return value * value; };

  // A node parts the pairs that are not both below one child, nor both outside its subtree.
  std::vector<double> through(sizes.size(), square(all - 1));
  double top_link = 0;
  for (std::size_t node = 0; node < sizes.size(); ++node) {
    through[node] -= square(all - sizes[node]);
    if (node < core.size()) continue;
    through[folded.parent[node]] -= square(sizes[node]);
    top_link = std::max(top_link, 2 * (all - sizes[node]) * sizes[node]);
  }

  const std::vector<WeightedSource> sources = choose_sources(folded, seed);
  const Buffer<double> loads = arc_loads(core, sources, sizes);
  double chosen = 0;
  for (const WeightedSource source : sources) chosen += source.weight;
  const double scale = all / chosen;
  // A path takes two of a node's links if it passes through, and one if it ends in the node's tree.
  for (NodeId node = 0; node < core.size(); ++node) {
    through[node] -= sizes[node] * (all - sizes[node]);
    for (Count arc = core.starts[node]; arc < core.starts[node + 1]; ++arc) {
      through[node] += scale * loads[arc] / 2;
      through[core.values[arc]] += scale * loads[arc] / 2;
    }
  }
  top_link = std::max(top_link, scale * top_link_load(core, loads));
  return {std::ranges::max(through) / (all * (all - 1)), top_link / (all * (all - 1))};
}

}  // namespace topoforge
