#include "model/structure.hpp"

#include <algorithm>
#include <map>

#include "graph/components.hpp"
#include "graph/level_search.hpp"
#include "measure/distance/path_summary.hpp"
#include "measure/local/cores.hpp"
#include "measure/local/degrees.hpp"
#include "measure/local/triangles.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

/// Samples have links only within a part, so none of their components outgrows the largest.
std::vector<Count> pack_components(const Components& components) {
  std::vector<Count> part_of(components.count());
  Count part = 0;
  Count room = 0;
  for (Count component = 0; component < components.count(); ++component) {
    if (component == components.largest) continue;
    // Nodes without edges form no component, and so take no room.
    const Count size =
        components.edge_counts[component] > 0 ? components.node_counts[component] : 0;
    if (part == 0 || size > room) {
      ++part;
      room = components.largest_nodes();
    }
    room -= size;
    part_of[component] = part;
  }
  return part_of;
}

/// Two colours for each component that can be so coloured, and 0 for all nodes of any other.
std::vector<Count> colour_components(const Graph& undirected) {
  const Groups<NodeId> components = breadth_first_order(undirected).components;
  std::vector<Count> colours(undirected.node_count(), no_node);
  for (std::size_t component = 0; component < components.size(); ++component) {
    const std::span<const NodeId> nodes = components[component];
    colours[nodes.front()] = 0;
    const auto colour_neighbours = [&](NodeId node) {
      return std::ranges::all_of(undirected.out()[node], [&](NodeId neighbour) {
        return std::exchange(colours[neighbour], colours[node] ^ 1) != colours[node];
      });
    };
    if (std::ranges::all_of(nodes, colour_neighbours)) continue;
    for (const NodeId node : nodes) colours[node] = 0;
  }
  return colours;
}

/// Adds `mark` to the sides of the nodes that can be reached from `start`.
void mark_reachable(const Adjacency& adjacency, NodeId start, Count mark,
                    std::vector<Count>& sides) {
  LevelSearch search(adjacency);
  search.search_from(start);
  for (const NodeId node : search.visited()) sides[node] |= mark;
}

/// Marks who reaches, and who is reached from, the node that most paths can pass through.
void mark_bow_tie(const Graph& graph, std::vector<Count>& sides) {
  const auto throughput = [&](NodeId node) {
    return std::uint64_t{graph.out().size_of(node)} * graph.in().size_of(node);
  };
  const NodeId knot =
      std::ranges::max(Partition::singletons(graph.node_count()).block_of, {}, throughput);
  if (throughput(knot) == 0) return;
  mark_reachable(graph.out(), knot, 2, sides);
  mark_reachable(graph.in(), knot, 4, sides);
}

Targets measure_targets(const Graph& giant, const Graph& undirected) {
  const Buffer<std::uint64_t> neighbour_sums = neighbour_degree_sums(undirected);
  const std::vector<std::uint64_t> triangles = triangles_per_node(undirected);
  std::vector<std::array<std::uint64_t, 3>> sums(std::size_t{max_degree(undirected)} + 1);
  for (NodeId node = 0; node < undirected.node_count(); ++node) {
    auto& [nodes, neighbour_sum, triangle_sum] = sums[undirected.out().size_of(node)];
    ++nodes;
    neighbour_sum += neighbour_sums[node];
    triangle_sum += triangles[node];
  }
  Targets targets;
  if (giant.arc_count() == 0) return targets;
  for (Count degree = 1; degree < sums.size(); ++degree) {
    const auto [nodes, neighbour_sum, triangle_sum] = sums[degree];
    if (nodes == 0) continue;
    targets.by_degree.push_back(
        {degree, ratio(neighbour_sum, nodes * degree), ratio(triangle_sum, nodes)});
  }
  const double assortativity = degree_correlations(giant).assortativity;
  if (!std::isnan(assortativity)) targets.figures["assortativity"] = assortativity;
  targets.figures["clustering"] = clustering_of(undirected, triangles).mean_local;
  const std::size_t replicates = std::clamp<std::size_t>(1'000'000 / giant.arc_count(), 1, 4);
  const PathSummary paths = summarise_paths(giant, breadth_first_order(giant), replicates, 0);
  // Sampled sources in a directed graph may all reach nothing.
  if (paths.mean_path_length > 0 && paths.closeness > 0) {
    targets.figures["mean_path_length"] = paths.mean_path_length;
    targets.figures["closeness"] = paths.closeness;
  }
  return targets;
}

/// Fills in the layers of the largest component's nodes, and returns its targets.
Targets measure_giant(EdgeList simple, const Components& components, Structure& structure) {
  const std::vector<NodeId> nodes = keep_largest_component(simple, components);
  const Graph giant(simple);
  std::optional<Graph> projection;
  if (simple.directed) projection.emplace(without_direction(std::move(simple)));
  const Graph& undirected = projection ? *projection : giant;
  const Onion onion = peel_onion(undirected);
  for (NodeId node = 0; node < nodes.size(); ++node) {
    structure.runs[nodes[node]].coreness = onion.coreness[node];
    structure.runs[nodes[node]].layer = onion.layer[node];
  }
  return measure_targets(giant, undirected);
}

void assign_groups(const EdgeList& simple, const Partition& partition, const Components& components,
                   Structure& structure) {
  const std::vector<Count> part_of = pack_components(components);
  std::vector<Count> sides = colour_components(Graph(simple.node_count, simple.edges, false));
  if (simple.directed) mark_bow_tie(Graph(simple), sides);
  const auto group_of = [&](NodeId node) {
    return Group{partition.block_of[node], part_of[components.component_of[node]], sides[node] / 2,
                 sides[node] % 2};
  };
  std::map<Group, Count> numbers;
  for (NodeId node = 0; node < simple.node_count; ++node) numbers.try_emplace(group_of(node));
  for (auto& [group, number] : numbers) {
    number = static_cast<Count>(structure.groups.size());
    structure.groups.push_back(group);
  }
  for (NodeId node = 0; node < simple.node_count; ++node) {
    structure.runs.push_back({.nodes = 1, .group = numbers[group_of(node)]});
  }
}

void count_links(const EdgeList& simple, Structure& structure) {
  EdgeList two_way_list{simple.node_count, false};
  EdgeList one_way_list{simple.node_count, true};
  for (const Edge edge : simple.directed ? std::span(simple.edges) : std::span<const Edge>()) {
    if (!std::ranges::binary_search(simple.edges, Edge{edge.target, edge.source})) {
      one_way_list.edges.push_back(edge);
    } else if (edge.source < edge.target) {
      two_way_list.edges.push_back(edge);
    }
  }
  const EdgeList& two_ways = simple.directed ? two_way_list : simple;
  const Degrees both = count_degrees(two_ways);
  const Degrees single = count_degrees(one_way_list);
  std::vector<Count> group_of;
  for (NodeId node = 0; node < simple.node_count; ++node) {
    NodeRun& run = structure.runs[node];
    run.two_way = both.out[node];
    run.outgoing = single.out[node];
    run.incoming = single.in[node];
    group_of.push_back(run.group);
  }
  structure.two_way_links = count_edges_between(two_ways, group_of, group_of);
  structure.one_way_links = count_edges_between(one_way_list, group_of, group_of);
}

}  // namespace

Structure measure_structure(const EdgeList& simple, const Components& components,
                            const Partition& partition, Targets& targets) {
  Structure structure;
  assign_groups(simple, partition, components, structure);
  count_links(simple, structure);
  targets = measure_giant(simple, components, structure);
  return structure;
}

Degrees simple_degrees(const Structure& structure) {
  Degrees degrees;
  for (const NodeRun& run : structure.runs) {
    degrees.out.insert(degrees.out.end(), run.nodes, run.two_way + run.outgoing);
    degrees.in.insert(degrees.in.end(), run.nodes, run.two_way + run.incoming);
  }
  return degrees;
}

}  // namespace topoforge
