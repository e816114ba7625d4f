// Measures what exact and faithful samples keep. A swap keeps the number of links between each two
// groups, so whatever sets groups apart survives it: blocks, components, the two colours of a
// bipartite graph, and the bow tie of a directed one. Components that agree in all counts share a
// part, so that a million isolated pairs take no more room than one.

#include "model/structure.hpp"

#include <algorithm>
#include <map>

#include "graph/level_search.hpp"
#include "model/attributes/hierarchy.hpp"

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

/// A graph's nodes and links, before their groups have parts and numbers.
struct NodeTraits {
  const LinkLists& links;
  const Degrees& degrees;
  std::span<const NodeRun> runs;
  std::span<const Group> groups;
};

/// A row for each node and each link of a component, sorted. Two components have the same counts
/// if they have the same signature.
using Signature = std::vector<std::array<Count, 9>>;

/// The signature's rows of each component but the largest, in any order.
Groups<Signature::value_type> signature_rows(const Components& components,
                                             const NodeTraits& traits) {
  const auto place_of = [&](NodeId node) {
    const Group& group = traits.groups[node];
    return std::pair(group.block, 8 * group.cyclic + 2 * group.bow_tie + group.colour);
  };
  const LinkLists& links = traits.links;
  const std::size_t nodes = traits.runs.size();
  const std::size_t two_ways = links.two_way.edges.size();
  const auto list_row = [&](std::size_t item, const auto& emit) {
    if (item < nodes) {
      if (components.component_of[item] == components.largest) return;
      const NodeRun& run = traits.runs[item];
      const auto [block, place] = place_of(static_cast<NodeId>(item));
      emit(components.component_of[item],
           {block, place, run.two_way, run.outgoing, run.incoming, run.siblings, run.level,
            traits.degrees.out[item], traits.degrees.in[item]});
      return;
    }
    const std::size_t index = item - nodes;
    const Edge link =
        index < two_ways ? links.two_way.edges[index] : links.one_way.edges[index - two_ways];
    if (components.component_of[link.source] == components.largest) return;
    auto from = place_of(link.source);
    auto to = place_of(link.target);
    if (index < two_ways && to < from) std::swap(from, to);
    emit(components.component_of[link.source],
         {no_node, index < two_ways, index < links.sibling_count, from.first, from.second, to.first,
          to.second});
  };
  return group_by_key<Signature::value_type>(nodes + two_ways + links.one_way.edges.size(),
                                             components.count(), list_row);
}

/// Returns the part of each component.
std::vector<Count> sort_into_parts(const Components& components, const std::vector<bool>& is_strong,
                                   const NodeTraits& traits, std::vector<Part>& parts) {
  parts = {{1, is_strong[components.largest]}};
  std::vector<Count> part_of(components.count());
  if (components.count() == 1) return part_of;
  const auto rows = signature_rows(components, traits);
  std::array<std::map<Signature, Count>, 2> numbers;
  Signature signature;
  for (Count component = 0; component < components.count(); ++component) {
    if (component == components.largest) continue;
    signature.assign(rows[component].begin(), rows[component].end());
    std::ranges::sort(signature);
    const Count strong = is_strong[component];
    const auto [entry, is_new] = numbers[strong].try_emplace(signature, parts.size());
    if (is_new) parts.push_back({0, strong});
    ++parts[part_of[component] = entry->second].components;
  }
  return part_of;
}

}  // namespace

LinkLists::LinkLists(const EdgeList& simple, std::span<const double> relationships)
    : is_hierarchy(!relationships.empty()),
      two_way{simple.node_count, false},
      one_way{simple.node_count, true} {
  if (is_hierarchy) {
    sort_by_relationship(simple.edges, relationships, *this);
    return;
  }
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

EdgeList LinkLists::siblings() const {
  const auto first = std::span(two_way.edges).first(sibling_count);
  return {two_way.node_count, false, {first.begin(), first.end()}};
}

Structure measure_structure(const EdgeList& simple, const LinkLists& links, const Degrees& degrees,
                            const Components& components, const Partition& partition) {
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
  if (links.is_hierarchy) measure_hierarchy(links, components, structure.runs, groups);
  const std::vector<Count> part_of = sort_into_parts(
      components, is_strong, {links, degrees, structure.runs, groups}, structure.parts);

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
  structure.sibling_links = count_edges_between(links.siblings(), group_of, group_of);
  return structure;
}

DegreeRun simple_degrees(const NodeRun& run, bool directed) {
  if (!directed) return {run.nodes, run.degree(), run.degree()};
  return {run.nodes, run.two_way + run.outgoing, run.two_way + run.incoming};
}

Degrees simple_degrees(const Model& model) {
  std::vector<DegreeRun> runs;
  runs.reserve(model.structure.runs.size());
  for (const NodeRun& run : model.structure.runs)
    runs.push_back(simple_degrees(run, model.directed));
  return expand_runs(runs);
}

}  // namespace topoforge
