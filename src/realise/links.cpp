#include "realise/links.hpp"

#include "base/groups.hpp"

namespace topoforge {

Links::Links(const PartCounts& part, std::span<const Edge> links)
    : list{.node_count = part.node_count(), .edges = {links.begin(), links.end()}},
      two_way_count(part.two_way_count()),
      sibling_count(part.sibling_count()),
      connectivity(part.connectivity),
      group_of(part.per_node(&NodeRun::group)) {
  if (part.runs.front().level > 0) level_of = part.per_node(&NodeRun::level);
  if (std::ranges::count(part.groups, 1, &Group::cyclic) == 0) return;
  for (const Count group : group_of) is_cyclic.push_back(part.groups[group].cyclic);
}

void Links::append_relationships(Buffer<double>& relationships) const {
  const std::size_t first = relationships.size();
  relationships.resize(first + sibling_count, static_cast<int>(Relationship::sibling));
  relationships.resize(first + two_way_count - provider_count,
                       static_cast<int>(Relationship::peer));
  relationships.resize(first + list.edges.size(), static_cast<int>(Relationship::provider));
}

void Links::append_edges(Buffer<Edge>& edges, bool directed, std::span<const NodeId> id_of) const {
  const std::size_t first = edges.size();
  edges.insert(edges.end(), list.edges.begin(), list.edges.end());
  for (const Edge link : std::span(list.edges).first(directed ? two_way_count : 0)) {
    edges.push_back({link.target, link.source});
  }
  if (id_of.empty()) return;
  for (Edge& edge : std::span(edges).subspan(first)) {
    edge = {id_of[edge.source], id_of[edge.target]};
  }
}

Graph Links::directed_graph() const {
  Buffer<Edge> edges;
  append_edges(edges, true);
  return {list.node_count, edges, true};
}

Links build_siblings_apart(const PartCounts& part, Seed seed,
                           Links (*build)(const PartCounts&, Seed)) {
  Links links(part, build(part.only_siblings(), derive_seed(seed, 0)).list.edges);
  build(part.without_siblings(), derive_seed(seed, 1)).append_edges(links.list.edges, false);
  return links;
}

Links match_ends(const PartCounts& part, Seed seed) {
  if (!part.sibling_links.empty()) return build_siblings_apart(part, seed, match_ends);
  std::vector<NodeId> first_nodes{0};
  for (const NodeRun& run : part.runs) first_nodes.push_back(first_nodes.back() + run.nodes);
  const auto list_ends = [&](std::size_t index, const auto& emit) {
    const NodeRun& run = part.runs[index];
    for (const Role role : all_roles) {
      for (Count end = 0; end < run.links(role); ++end) {
        for (NodeId node = first_nodes[index]; node < first_nodes[index + 1]; ++node) {
          emit(end_class(run.group, role), node);
        }
      }
    }
  };
  Groups<NodeId> ends =
      group_by_key<NodeId>(part.runs.size(), end_class(part.groups.size(), two_way), list_ends);
  const std::size_t classes_per_chunk = 1 + (ends.size() << 12) / (ends.values.size() + 1);
  parallel_chunks(ends.size(), classes_per_chunk, [&](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index) {
      Random(derive_seed(seed, index)).shuffle(ends[index]);
    }
  });

  Links links(part);
  Buffer<Edge>& edges = links.list.edges;
  edges.reserve(ends.values.size() / 2);
  Buffer<Count> next = ends.starts;
  const auto take = [&](std::size_t from_class, Count count) {
    return ends.values.data() + std::exchange(next[from_class], next[from_class] + count);
  };
  const auto pair_up = [&](std::span<const CountedEdge> pairs, Role from, Role to) {
    for (const auto [source, target, count] : pairs) {
      const NodeId* sources = take(end_class(source, from), count);
      const NodeId* targets = take(end_class(target, to), count);
      for (Count link = 0; link < count; ++link) edges.push_back({sources[link], targets[link]});
    }
  };
  pair_up(part.two_way_links, two_way, two_way);
  pair_up(part.one_way_links, outgoing, incoming);
  return links;
}

}  // namespace topoforge
