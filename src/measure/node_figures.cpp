// The figures of each node, from the kernels that measure whole graphs. Those of betweenness and
// eccentricity need a connected graph, and so get one component at a time.

#include "measure/node_figures.hpp"

#include "graph/hanging_trees.hpp"
#include "measure/centrality/betweenness.hpp"
#include "measure/distance/distances.hpp"
#include "measure/distance/eccentricity.hpp"
#include "measure/failure/cuts.hpp"
#include "measure/local/cores.hpp"
#include "measure/local/triangles.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

/// The work that betweenness and eccentricity may each take. `automatic` allows some seconds.
double work_limit_of(DistanceMethod method) {
  if (method == DistanceMethod::exact) return 1e18;
  return method == DistanceMethod::automatic ? 1e10 : 1e9;
}

void add_local_figures(const Graph& undirected, std::span<NodeFigures> figures) {
  const std::vector<std::uint64_t> triangles = triangles_per_node(undirected);
  const Onion onion = peel_onion(undirected);
  const Cuts cuts = find_cuts(undirected.out());
  for (NodeId node = 0; node < figures.size(); ++node) {
    const std::uint64_t links = undirected.out().size_of(node);
    figures[node].clustering = links < 2 ? 0 : ratio(2 * triangles[node], links * (links - 1));
    figures[node].coreness = onion.coreness[node];
    figures[node].is_cut_node = cuts.is_cut_node[node];
  }
}

/// One component, with its nodes numbered by their places in it.
Graph cut_out(const Graph& undirected, std::span<const NodeId> component,
              std::span<NodeId> place_of) {
  for (NodeId place = 0; place < component.size(); ++place) place_of[component[place]] = place;
  Adjacency lists;
  for (const NodeId node : component) lists.append(undirected.out()[node]);
  for (NodeId& neighbour : lists.values) neighbour = place_of[neighbour];
  return Graph(std::move(lists));
}

void add_component_figures(const Graph& connected, std::span<const NodeId> component,
                           const DistanceOptions& options, std::span<NodeFigures> figures) {
  const double work_limit = work_limit_of(options.method);
  const Eccentricities eccentricities = measure_eccentricities(connected, options.seed, work_limit);
  const Betweenness betweenness =
      measure_betweenness(CoreAndTrees::of(connected), options.seed, work_limit);
  const double share_of_pairs =
      ratio(component.size() * (component.size() - 1), figures.size() * (figures.size() - 1));
  for (NodeId place = 0; place < component.size(); ++place) {
    NodeFigures& own = figures[component[place]];
    own.eccentricity = eccentricities.of_node[place];
    own.is_eccentricity_estimated = eccentricities.mean.standard_error > 0;
    // No shortest path passes a node whose neighbours are all linked, whatever rounding leaves.
    if (connected.out().size_of(place) < 2 || own.clustering == 1) continue;
    own.betweenness = std::max(betweenness.of_node[place], 0.0) * share_of_pairs;
    own.is_betweenness_estimated = betweenness.is_sampled;
  }
}

}  // namespace

std::vector<NodeFigures> measure_nodes(const EdgeList& simple, const DistanceOptions& options) {
  const Graph graph(simple);
  const std::optional<Graph> without_arcs =
      simple.directed ? std::optional(Graph(without_direction(simple))) : std::nullopt;
  const Graph& undirected = without_arcs ? *without_arcs : graph;
  const BreadthFirstOrder order = breadth_first_order(graph);

  std::vector<NodeFigures> figures(simple.node_count);
  const std::vector<NodeCloseness> closeness = closeness_per_node(graph, order, options);
  for (NodeId node = 0; node < figures.size(); ++node) {
    figures[node].out_degree = graph.out().size_of(node);
    figures[node].in_degree = graph.in().size_of(node);
    figures[node].closeness = closeness[node].value;
    figures[node].is_closeness_estimated = closeness[node].is_estimated;
  }
  add_local_figures(undirected, figures);
  Buffer<NodeId> place_of(figures.size());
  parallel_for(order.components.size(), [&](std::size_t index) {
    const std::span<const NodeId> component = order.components[index];
    for (const NodeId node : component)
      figures[node].component_nodes = order.components.size_of(index);
    if (component.size() < 2) return;
    add_component_figures(cut_out(undirected, component, place_of), component, options, figures);
  });
  return figures;
}

}  // namespace topoforge
