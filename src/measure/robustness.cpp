#include "topoforge/measure/robustness.hpp"

#include <algorithm>
#include <numeric>

#include "topoforge/base/random.hpp"
#include "topoforge/base/statistics.hpp"
#include "topoforge/graph/components.hpp"

namespace topoforge {
namespace {

constexpr double exact_work = 6e8;
constexpr std::size_t fewest_sources = 64;
/// Loads are added in this many fixed parts, so that rounding does not depend on the threads.
constexpr std::size_t parts = 16;

/// The shortest paths over each arc, and through each node, from some sources.
struct Loads {
  explicit Loads(const Graph& graph)
      : of_arc(graph.arc_count(), 0), of_node(graph.node_count(), 0) {}

  Buffer<double> of_arc;
  Buffer<double> of_node;
};

Loads load_from(const Graph& graph, std::span<const NodeId> sources) {
  const Adjacency& adjacency = graph.out();
  Loads loads(graph);
  struct Node {
    /// Its shortest paths from the source. In a large grid they overflow a double.
    long double paths;
    double beyond;
  };
  struct Step {
    NodeId from;
    Count arc;
  };
  Buffer<Node> nodes(graph.node_count());
  Buffer<NodeId> queue(nodes.size() + 1);
  Buffer<Count> depth(nodes.size());
  Buffer<Step> steps(graph.arc_count() / 2 + 1);
  for (const NodeId source : sources) {
    std::ranges::fill(depth, no_node);
    std::ranges::fill(nodes, Node{});
    depth[queue[0] = source] = 0;
    nodes[source].paths = 1;
    // The arcs on shortest paths are listed without a branch, in an order that both passes can use.
    std::size_t step_count = 0;
    for (std::size_t head = 0, tail = 1; head < tail; ++head) {
      const NodeId from = queue[head];
      const Count next_depth = depth[from] + 1;
      for (Count arc = adjacency.starts[from], end = adjacency.starts[from + 1]; arc < end; ++arc) {
        const NodeId to = adjacency.values[arc];
        const Count known = depth[to];
        depth[to] = std::min(known, next_depth);
        queue[tail] = to;
        tail += std::size_t{known == no_node};
        steps[step_count] = {from, arc};
        step_count += std::size_t{known >= next_depth};
      }
    }
    for (const auto [from, arc] : std::span(steps).first(step_count)) {
      nodes[adjacency.values[arc]].paths += nodes[from].paths;
    }
    while (step_count > 0) {
      const auto [from, arc] = steps[--step_count];
      const Node& to = nodes[adjacency.values[arc]];
      const double load = static_cast<double>(nodes[from].paths / to.paths) * (1 + to.beyond);
      nodes[from].beyond += load;
      loads.of_arc[arc] += load;
    }
    nodes[source].beyond = 0;
    for (NodeId node = 0; node < nodes.size(); ++node) loads.of_node[node] += nodes[node].beyond;
  }
  return loads;
}

}  // namespace

TopBetweenness top_betweenness(const Graph& graph, Seed seed) {
  if (graph.arc_count() == 0) return {};
  std::vector<NodeId> sources(graph.node_count());
  std::iota(sources.begin(), sources.end(), 0);
  Random(seed).shuffle(sources);
  const auto affordable =
      static_cast<std::size_t>(exact_work / static_cast<double>(graph.arc_count()));
  if (affordable < sources.size())
    sources.resize(std::min(sources.size(), std::max(affordable / 4, fewest_sources)));

  Loads total(graph);
  const auto load_part = [&](std::size_t part) {
    const std::size_t begin = sources.size() * part / parts;
    return load_from(
        graph, std::span(sources).subspan(begin, sources.size() * (part + 1) / parts - begin));
  };
  parallel_in_order(
      parts, thread_count(), load_part, [&](std::size_t /*part*/, const Loads& loads) {
        std::ranges::transform(total.of_arc, loads.of_arc, total.of_arc.begin(), std::plus());
        std::ranges::transform(total.of_node, loads.of_node, total.of_node.begin(), std::plus());
      });

  // Sorted by their ends, the two arcs of a link are next to each other.
  std::vector<std::pair<Edge, double>> arcs;
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    for (Count arc = graph.out().starts[node]; arc < graph.out().starts[node + 1]; ++arc) {
      arcs.emplace_back(canonical({node, graph.out().values[arc]}, false), total.of_arc[arc]);
    }
  }
  std::ranges::sort(arcs);
  double top_link = 0;
  for (std::size_t arc = 0; arc < arcs.size(); arc += 2)
    top_link = std::max(top_link, arcs[arc].second + arcs[arc + 1].second);
  const std::size_t pairs = sources.size() * (graph.node_count() - 1);
  return {ratio(std::ranges::max(total.of_node), pairs), ratio(top_link, pairs)};
}

double giant_without_hubs(const Graph& graph) {
  const std::size_t removed = divide_up(graph.node_count(), 100);
  if (graph.node_count() <= removed) return undefined;
  // Ties are broken by a hash, since low ids mean other things in a sample than in its original.
  const auto rank = [&](NodeId node) {
    return std::pair(graph.out().size_of(node), mix_bits(node));
  };
  std::vector<NodeId> order(graph.node_count());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::nth_element(order, order.begin() + static_cast<std::ptrdiff_t>(removed),
                           std::greater(), rank);
  const auto highest_left = rank(order[removed]);
  std::vector<Edge> left;
  for (const NodeId node : std::span(order).subspan(removed)) {
    for (const NodeId neighbour : graph.out()[node]) {
      if (node < neighbour && rank(neighbour) <= highest_left) left.push_back({node, neighbour});
    }
  }
  return ratio(find_components(graph.node_count(), left).largest_nodes(), graph.node_count());
}

}  // namespace topoforge
