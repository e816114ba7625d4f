// Measures what samples keep of an AS hierarchy. A provider's link is one-way and must run to a
// higher level, so no swap can close a cycle. Levels follow the sizes of the customer cones, which
// keeps a small provider from getting a large customer and all that hangs from it. The nodes of a
// provider cycle share a level, and only they may link within it. The top clique is a set of groups
// whose links are as many as their pairs of nodes, so that any simple graph has it whole.

#include "model/attributes/hierarchy.hpp"

#include <algorithm>
#include <numeric>

#include "measure/policy/hierarchy.hpp"
#include "model/attributes/cones.hpp"
#include "realise/connect.hpp"

namespace topoforge {
namespace {

constexpr double levels_per_doubling = 2;

/// The arcs in an order for cone_sizes(), given a rank that is higher for providers.
template <class RankOf>
Buffer<Edge> from_the_bottom(Buffer<Edge> arcs, const RankOf& rank_of) {
  std::ranges::stable_sort(arcs, {}, [&](Edge arc) { return rank_of(arc.source); });
  return arcs;
}

void assign_levels(const EdgeList& provider_links, const Components& components,
                   std::span<NodeRun> nodes, std::span<Group> groups) {
  // Tarjan's algorithm numbers a strong component after all that it reaches.
  const std::vector<Count> cycle_of = strong_components(Graph(provider_links));
  const Buffer<Edge> arcs =
      from_the_bottom(provider_links.edges, [&](NodeId node) { return cycle_of[node]; });
  const std::vector<double> cones =
      cone_sizes(provider_links.node_count, arcs, components.nodes_of_largest());
  std::vector<Count> heights(nodes.size());
  for (const auto [provider, customer] : arcs) {
    const bool is_cyclic = cycle_of[provider] == cycle_of[customer];
    if (is_cyclic) groups[provider].cyclic = 1;
    const double cone = std::max<double>(cones[provider], nodes[provider].outgoing + 1);
    Count& height = heights[cycle_of[provider]];
    height = std::max({height, static_cast<Count>(levels_per_doubling * std::log2(cone)),
                       is_cyclic ? 1 : heights[cycle_of[customer]] + 1});
  }
  const Count top = std::ranges::max(heights);
  for (NodeId node = 0; node < nodes.size(); ++node) {
    nodes[node].level = groups[node].clique != 0 ? 1 : 1 + top - heights[cycle_of[node]];
  }
}

/// That of the largest component.
std::vector<NodeId> find_top_clique(const LinkLists& links, const Components& components,
                                    std::span<const NodeRun> nodes) {
  const auto is_at_top = [&](NodeId node) {
    return nodes[node].incoming == 0 && components.component_of[node] == components.largest;
  };
  EdgeList top{links.two_way.node_count, false};
  for (const Edge link : std::span(links.two_way.edges).subspan(links.sibling_count)) {
    if (is_at_top(link.source) && is_at_top(link.target)) top.edges.push_back(link);
  }
  if (top.edges.empty()) return {};
  // The customers decide between cliques of one size.
  Buffer<double> relationships(top.edges.size(), static_cast<int>(Relationship::peer));
  std::ranges::copy_if(links.one_way.edges, std::back_inserter(top.edges),
                       [&](Edge arc) { return is_at_top(arc.source); });
  relationships.resize(top.edges.size(), static_cast<int>(Relationship::provider));
  return top_clique(Hierarchy(top, relationships));
}

}  // namespace

Attribute relationship_attribute(Buffer<double> relationships) {
  return {.name = "relationship",
          .type = AttributeType::relationship,
          .numbers = std::move(relationships)};
}

std::pair<EdgeList, Buffer<double>> simplify_with_relationships(
    const EdgeList& graph, std::span<const Attribute> attributes) {
  LoadedGraph simple{.graph = graph};
  const Attribute* relationships = find_attribute(attributes, "relationship");
  if (relationships == nullptr || !relationships->is_understood() || graph.directed) {
    simplify(simple.graph);
    return {std::move(simple.graph), Buffer<double>()};
  }
  simple.edge_attributes.push_back(relationship_attribute(relationships->numbers));
  simplify(simple);
  return {std::move(simple.graph), std::move(simple.edge_attributes[0].numbers)};
}

void sort_by_relationship(std::span<const Edge> edges, std::span<const double> relationships,
                          LinkLists& links) {
  Buffer<Edge> peers;
  for (std::size_t index = 0; index < edges.size(); ++index) {
    const Edge edge = edges[index];
    const auto is = [&](Relationship kind) {
      return relationships[index] == static_cast<int>(kind);
    };
    if (is(Relationship::provider)) {
      links.one_way.edges.push_back(edge);
    } else if (is(Relationship::customer)) {
      links.one_way.edges.push_back({edge.target, edge.source});
    } else {
      (is(Relationship::sibling) ? links.two_way.edges : peers).push_back(edge);
    }
  }
  links.sibling_count = links.two_way.edges.size();
  links.two_way.edges.insert(links.two_way.edges.end(), peers.begin(), peers.end());
}

void measure_hierarchy(const LinkLists& links, const Components& components,
                       std::span<NodeRun> nodes, std::span<Group> groups) {
  const Degrees siblings = count_degrees(links.siblings());
  for (NodeId node = 0; node < nodes.size(); ++node) nodes[node].siblings = siblings.out[node];
  for (const NodeId node : find_top_clique(links, components, nodes)) groups[node].clique = 1;
  assign_levels(links.one_way, components, nodes, groups);
}

std::size_t peer_links(const Structure& structure) {
  std::size_t ends = 0;
  for (const NodeRun& run : structure.runs)
    ends += std::size_t{run.nodes} * (run.two_way - run.siblings);
  return ends / 2;
}

double mean_cone_of_largest(const EdgeList& provider_links, const Components& components,
                            std::span<const NodeRun> nodes) {
  const std::vector<NodeId> members = components.nodes_of_largest();
  const std::vector<double> cones = cone_sizes(
      provider_links.node_count,
      from_the_bottom(provider_links.edges, [&](NodeId node) { return ~nodes[node].level; }),
      members);
  return std::accumulate(cones.begin(), cones.end(), 0.0) / static_cast<double>(members.size());
}

}  // namespace topoforge
