// Distances from a random sample of each component's nodes, scaled up to all pairs. Sampling each
// component by itself keeps small ones from being missed. Each then gets the search that is
// cheapest for its shape: plain breadth-first search for very few sources, a search of the 2-core
// where paths are long, and otherwise one multi-source search that all such components share.

#include "measure/distance/sampled_search.hpp"

#include <algorithm>
#include <optional>

#include "base/sort.hpp"
#include "graph/level_search.hpp"
#include "measure/distance/deep_search.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

/// So few plain searches cost less than setting up either of the other kinds.
constexpr std::size_t few_sources = 3;

/// Sets `sources` to the `count` nodes of lowest hash.
void draw_sources(std::span<const NodeId> nodes, std::size_t count, const NodeHash& hash,
                  std::vector<NodeId>& sources) {
  if (nodes.size() <= count) return sources.assign(nodes.begin(), nodes.end());
  if (count == 1) return sources.assign(1, std::ranges::min(nodes, {}, hash));
  std::vector<std::uint64_t> lowest;  // A heap with the highest on top.
  for (const NodeId node : nodes) {
    const std::uint64_t key = pack_key(high_half(hash(node)), node);
    if (lowest.size() == count) {
      if (key > lowest.front()) continue;
      std::ranges::pop_heap(lowest);
      lowest.pop_back();
    }
    lowest.push_back(key);
    std::ranges::push_heap(lowest);
  }
  sources.resize(count);
  std::ranges::transform(lowest, sources.begin(), low_half);
}

/// Whether searches one by one beat growing balls, whose cost rises with the depth.
bool is_deep(const Graph& graph, std::span<const NodeId> nodes, Count depth, std::size_t sources) {
  if (depth < 8) return false;
  std::size_t arcs = 0;
  for (const NodeId node : nodes) arcs += graph.out().size_of(node);
  const bool is_nearly_a_tree = ratio(arcs, nodes.size()) < 2.1;
  return is_nearly_a_tree || depth > 32 + sources;
}

void search_plainly(LevelSearch& search, NodeId source, double weight, Reach& reach) {
  search.search_from(source, [&](Count hops, std::span<const NodeId> level) {
    if (hops == 0) return;
    reach.add_pairs(hops, weight * static_cast<double>(level.size()));
    if (reach.nodes.empty()) return;
    for (const NodeId node : level) {
      ++reach.nodes[node].reached;
      reach.nodes[node].distance_sum += hops;
    }
  });
  search.reset();
}

/// In a directed graph a node may reach too few sampled nodes to tell its closeness by. Such
/// nodes all get the mean closeness of a sample of them, which is cheap since they reach little.
void fill_in_short_reaches(const Graph& graph, Reach& reach, Seed seed) {
  constexpr double enough_reached = 4;
  std::vector<NodeId> short_reaches;
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    if (reach.nodes[node].reached < enough_reached && graph.out().size_of(node) > 0) {
      short_reaches.push_back(node);
    }
  }
  std::vector<NodeId> sources;
  draw_sources(short_reaches, lanes_of(Sketch::bits64), {derive_seed(seed, no_node)}, sources);
  LevelSearch search(graph.out());
  Moments closeness;
  for (const NodeId source : sources) {
    const auto [reached, distance_sum] = reach_of_node(search, source);
    closeness.add(reached / distance_sum);
  }
  for (const NodeId node : short_reaches) reach.nodes[node] = {closeness.mean(), 1};
}

/// A component of n nodes gets n^2 times this many sources. Sharing `sources` out in proportion to
/// the pairs would give the variance of a connected graph; four times as many leave a margin.
double sources_per_square(const Groups<NodeId>& components, std::size_t sources) {
  std::uint64_t squares = 0;
  for (std::size_t index = 0; index < components.size(); ++index) {
    squares += std::uint64_t{components.size_of(index)} * components.size_of(index);
  }
  return ratio(4 * sources, squares);
}

}  // namespace

NodeReach reach_of_node(LevelSearch& search, NodeId node) {
  std::size_t distance_sum = 0;
  search.search_from(node, [&](Count hops, std::span<const NodeId> level) {
    distance_sum += hops * level.size();
  });
  const std::size_t reached = search.visited().size() - 1;
  search.reset();
  return {static_cast<double>(reached), static_cast<double>(distance_sum)};
}

SampledReach search_from_sample(const Graph& graph, const BreadthFirstOrder& order,
                                const Sampling& sampling) {
  const Groups<NodeId>& components = order.components;
  const auto most_sources = static_cast<double>(sampling.sources);
  const double per_square = sampling.spares_small_components
                                ? sources_per_square(components, sampling.sources)
                                : most_sources;
  LevelSearch search(graph.in());
  std::optional<Balls> balls;
  Buffer<double> weights(graph.node_count());
  Buffer<NodeId> scratch(graph.node_count());
  Reach reach(sampling.spares_small_components ? 0 : graph.node_count());
  std::vector<NodeId> sources;
  for (std::size_t component = 0; component < components.size(); ++component) {
    const std::span<const NodeId> nodes = components[component];
    const auto size = static_cast<double>(nodes.size());
    const auto wanted =
        static_cast<std::size_t>(std::min(most_sources, 1 + per_square * size * size));
    draw_sources(nodes, wanted, sampling.hash, sources);
    const double weight = ratio(nodes.size(), sources.size());
    if (sources.size() <= few_sources) {
      for (const NodeId source : sources) search_plainly(search, source, weight, reach);
    } else if (!graph.directed() && is_deep(graph, nodes, order.depths[component], wanted)) {
      search_deep_component(graph, nodes, sources, weight, scratch, reach);
    } else {
      if (!balls) balls.emplace(graph, sketch_for(sampling.sources));
      for (std::size_t lane = 0; lane < sources.size(); ++lane)
        balls->mark_bit(sources[lane], lane);
      for (const NodeId node : nodes) weights[node] = weight;
    }
  }
  if (balls) balls->grow(reach, weights);
  if (graph.directed() && sampling.fills_in_short_reaches && !reach.nodes.empty())
    fill_in_short_reaches(graph, reach, sampling.hash.seed);
  return {std::move(reach), std::move(sources)};
}

}  // namespace topoforge
