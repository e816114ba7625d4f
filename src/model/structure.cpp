// Measures what exact and faithful samples keep. A swap keeps the number of links between each two
// groups, so whatever sets groups apart survives it: blocks, components, the two colours of a
// bipartite graph, and the bow tie of a directed one. Components that agree in all counts share a
// part, so that a million isolated pairs take no more room than one.

#include "model/structure.hpp"

#include <algorithm>
#include <map>

#include "graph/level_search.hpp"

namespace topoforge {
namespace {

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

/// Says who is reached from, and who reaches, the node that most paths can pass through.
void mark_bow_tie(const Graph& graph, std::span<Group> groups) {
  const auto throughput = [&](NodeId node) {
    return std::uint64_t{graph.out().size_of(node)} * graph.in().size_of(node);
  };
  const NodeId busiest =
      std::ranges::max(Partition::singletons(graph.node_count()).block_of, {}, throughput);
  if (throughput(busiest) == 0) return;
  for (const auto& [arcs, mark] : {std::pair{&graph.out(), 1U}, {&graph.in(), 2U}}) {
    LevelSearch search(*arcs);
    search.search_from(busiest);
    for (const NodeId node : search.visited()) groups[node].bow_tie |= mark;
  }
}

/// The nodes on the longest path that ends at each node, and 0 on or after a cycle (Kahn's
/// topological sort).
std::vector<Count> longest_paths(const Graph& graph) {
  std::vector<Count> lengths(graph.node_count());
  std::vector<Count> waiting_for(graph.node_count());
  std::vector<NodeId> queue;
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    waiting_for[node] = graph.in().size_of(node);
    if (waiting_for[node] == 0) lengths[queue.emplace_back(node)] = 1;
  }
  for (std::size_t head = 0; head < queue.size(); ++head) {
    const NodeId node = queue[head];
    for (const NodeId target : graph.out()[node]) {
      if (--waiting_for[target] == 0) lengths[queue.emplace_back(target)] = lengths[node] + 1;
    }
  }
  return lengths;
}

/// Gives levels to the acyclic components that could get a cycle. A tree cannot, and nor can a
/// component whose every node is a source or a sink. Sinks get the top level, which binds least.
void assign_levels(const Graph& graph, const Components& components, std::span<NodeRun> nodes) {
  const std::vector<Count> lengths = longest_paths(graph);
  std::vector<Count> top(components.count());
  std::vector<bool> has_cycle(components.count());
  for (NodeId node = 0; node < nodes.size(); ++node) {
    const Count component = components.component_of[node];
    top[component] = std::max(top[component], lengths[node]);
    if (lengths[node] == 0) has_cycle[component] = true;
  }
  for (NodeId node = 0; node < nodes.size(); ++node) {
    const Count component = components.component_of[node];
    const bool is_tree = components.edge_counts[component] < components.node_counts[component];
    if (has_cycle[component] || is_tree || top[component] <= 2) continue;
    nodes[node].level = nodes[node].outgoing == 0 ? top[component] : lengths[node];
  }
}

/// The components that are strongly connected, of those that have a one-way link. The others stay
/// so by staying connected.
std::vector<bool> find_strong_components(const Graph& graph, const Components& components,
                                         std::span<const NodeRun> nodes) {
  std::vector<bool> is_strong(components.count());
  std::vector<bool> is_searched(components.count());
  LevelSearch forward(graph.out());
  LevelSearch backward(graph.in());
  for (NodeId node = 0; node < nodes.size(); ++node) {
    const Count component = components.component_of[node];
    if (nodes[node].outgoing == 0 || is_searched[component]) continue;
    is_searched[component] = true;
    const auto reaches_all = [&](LevelSearch& search) {
      const std::size_t before = search.visited().size();
      search.search_from(node);
      return search.visited().size() - before == components.node_counts[component];
    };
    is_strong[component] = reaches_all(forward) && reaches_all(backward);
  }
  return is_strong;
}

/// A graph's nodes, before their groups have parts and numbers.
struct NodeTraits {
  const Graph& graph;
  const Degrees& degrees;
  std::span<const NodeRun> runs;
  std::span<const Group> groups;
};

/// A row for each node and each link end of a component, sorted. Two components have the same
/// counts if they have the same signature.
using Signature = std::vector<std::array<Count, 8>>;

void write_signature(std::span<const NodeId> component, const NodeTraits& traits,
                     Signature& signature) {
  const auto place_of = [&](NodeId node) {
    return 2 * traits.groups[node].bow_tie + traits.groups[node].colour;
  };
  signature.clear();
  for (const NodeId node : component) {
    const NodeRun& run = traits.runs[node];
    const BlockId block = traits.groups[node].block;
    signature.push_back({block, place_of(node), run.two_way, run.outgoing, run.incoming, run.level,
                         traits.degrees.out[node], traits.degrees.in[node]});
    for (const NodeId target : traits.graph.out()[node]) {
      // The lists of a simple graph's arcs are sorted.
      const bool is_two_way =
          !traits.graph.directed() || std::ranges::binary_search(traits.graph.out()[target], node);
      signature.push_back({no_node, is_two_way, block, place_of(node), traits.groups[target].block,
                           place_of(target)});
    }
  }
  std::ranges::sort(signature);
}

/// Returns the part of each component.
std::vector<Count> sort_into_parts(const Components& components, const std::vector<bool>& is_strong,
                                   const NodeTraits& traits, std::vector<Part>& parts) {
  parts = {{1, is_strong[components.largest]}};
  std::vector<Count> part_of(components.count());
  if (components.count() == 1) return part_of;
  const Groups<NodeId> members = group_indices(components.component_of, components.count());
  std::array<std::map<Signature, Count>, 2> numbers;
  Signature signature;
  for (Count component = 0; component < components.count(); ++component) {
    if (component == components.largest) continue;
    write_signature(members[component], traits, signature);
    const Count strong = is_strong[component];
    const auto [entry, is_new] = numbers[strong].try_emplace(signature, parts.size());
    if (is_new) parts.push_back({0, strong});
    ++parts[part_of[component] = entry->second].components;
  }
  return part_of;
}

}  // namespace

LinkLists::LinkLists(const EdgeList& simple)
    : two_way{simple.node_count, false}, one_way{simple.node_count, true} {
  if (!simple.directed) {
    two_way.edges = simple.edges;
    return;
  }
  // The arcs are sorted, so the reverse arcs that are sought from one node come up in order too.
  const std::span<const Edge> arcs = simple.edges;
  std::vector<Count> next_from(simple.node_count, static_cast<Count>(arcs.size()));
  for (auto index = static_cast<Count>(arcs.size()); index-- > 0;) {
    next_from[arcs[index].source] = index;
  }
  for (const Edge edge : arcs) {
    const Edge reverse{edge.target, edge.source};
    Count& next = next_from[edge.target];
    while (next < arcs.size() && arcs[next] < reverse) ++next;
    if (next == arcs.size() || arcs[next] != reverse) {
      one_way.edges.push_back(edge);
    } else if (edge.source < edge.target) {
      two_way.edges.push_back(edge);
    }
  }
}

Structure measure_structure(const EdgeList& simple, const Degrees& degrees,
                            const Components& components, const Partition& partition) {
  const LinkLists links(simple);
  const Degrees two_ways = count_degrees(links.two_way);
  const Degrees one_ways = count_degrees(links.one_way);
  const Graph graph(simple);
  const std::vector<Count> colours =
      simple.directed ? colour_components({simple.node_count, simple.edges, false})
                      : colour_components(graph);
  Structure structure;
  std::vector<Group> groups;
  structure.runs.reserve(simple.node_count);
  groups.reserve(simple.node_count);
  for (NodeId node = 0; node < simple.node_count; ++node) {
    structure.runs.push_back({.nodes = 1,
                              .two_way = two_ways.out[node],
                              .outgoing = one_ways.out[node],
                              .incoming = one_ways.in[node]});
    groups.push_back({.block = partition.block_of[node], .colour = colours[node]});
  }
  std::vector<bool> is_strong(components.count());
  if (simple.directed) {
    mark_bow_tie(graph, groups);
    assign_levels(graph, components, structure.runs);
    is_strong = find_strong_components(graph, components, structure.runs);
  }
  const std::vector<Count> part_of = sort_into_parts(
      components, is_strong, {graph, degrees, structure.runs, groups}, structure.parts);

  std::map<Group, Count> numbers;
  for (NodeId node = 0; node < simple.node_count; ++node) {
    groups[node].part = part_of[components.component_of[node]];
    numbers.try_emplace(groups[node]);
  }
  for (auto& [group, number] : numbers) {
    number = static_cast<Count>(structure.groups.size());
    structure.groups.push_back(group);
  }
  std::vector<Count> group_of(simple.node_count);
  for (NodeId node = 0; node < simple.node_count; ++node) {
    group_of[node] = structure.runs[node].group = numbers[groups[node]];
  }
  structure.two_way_links = count_edges_between(links.two_way, group_of, group_of);
  structure.one_way_links = count_edges_between(links.one_way, group_of, group_of);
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
