#include "sample/links.hpp"

#include <algorithm>

#include "base/groups.hpp"

namespace topoforge {
namespace {

/// Among nodes that differ in nothing else, which has which layer is drawn anew for each sample.
void shuffle_layers(Links& links, std::size_t first, Random& random) {
  for (std::size_t left = links.layer.size() - first; left > 1; --left) {
    const std::size_t other = first + random.below(left);
    std::swap(links.layer[first + left - 1], links.layer[other]);
    std::swap(links.coreness[first + left - 1], links.coreness[other]);
  }
}

struct PlacedRun {
  NodeId first;
  NodeRun run;
};

std::vector<PlacedRun> list_nodes(const Structure& structure, bool of_largest, Links& links,
                                  Random& random) {
  const auto kind_of = [](const NodeRun& run) {
    return std::array{run.group, run.two_way, run.outgoing, run.incoming};
  };
  std::vector<PlacedRun> placed;
  NodeId next_id = 0;
  std::size_t first_of_kind = 0;
  for (const NodeRun& run : structure.runs) {
    const NodeId first_id = std::exchange(next_id, next_id + run.nodes);
    if ((structure.groups[run.group].part == 0) != of_largest) continue;
    if (!placed.empty() && kind_of(placed.back().run) != kind_of(run)) {
      shuffle_layers(links, std::exchange(first_of_kind, links.layer.size()), random);
    }
    placed.push_back({static_cast<NodeId>(links.id_of.size()), run});
    for (NodeId id = first_id; id < next_id; ++id) links.id_of.push_back(id);
    links.group_of.resize(links.id_of.size(), run.group);
    links.coreness.resize(links.id_of.size(), run.coreness);
    links.layer.resize(links.id_of.size(), run.layer);
  }
  shuffle_layers(links, first_of_kind, random);
  links.list.node_count = static_cast<NodeId>(links.id_of.size());
  return placed;
}

}  // namespace

void Links::restore_ids() {
  if (id_of.empty() || id_of.back() + 1 == id_of.size()) return;  // They are the same.
  for (Edge& link : list.edges) link = {id_of[link.source], id_of[link.target]};
}

void Links::append_edges(Buffer<Edge>& edges, bool directed) const {
  edges.insert(edges.end(), list.edges.begin(), list.edges.end());
  if (!directed) return;
  for (const Edge link : std::span(list.edges).first(two_way_count)) {
    edges.push_back({link.target, link.source});
  }
}

Links match_ends(const Structure& structure, bool of_largest_component, Seed seed) {
  Random random(derive_seed(seed, 0));
  Links links;
  const std::vector<PlacedRun> placed = list_nodes(structure, of_largest_component, links, random);
  const auto pool_of = [](Count group, Role role) { return all_roles.size() * group + role; };
  Groups<NodeId> pools = group_by_key<NodeId>(
      placed.size(), pool_of(static_cast<Count>(structure.groups.size()), two_way),
      [&](std::size_t index, const auto& emit) {
        const auto& [first, run] = placed[index];
        for (const Role role : all_roles) {
          for (Count end = 0; end < run.links(role); ++end) {
            for (NodeId node = first; node < first + run.nodes; ++node)
              emit(pool_of(run.group, role), node);
          }
        }
      });
  parallel_for(pools.size(),
               [&](std::size_t pool) { Random(derive_seed(seed, 1 + pool)).shuffle(pools[pool]); });

  Buffer<Count> next = pools.starts;
  Buffer<Edge>& edges = links.list.edges;
  edges.reserve(pools.values.size() / 2);
  const auto pair_up = [&](const std::vector<CountedEdge>& pairs, Role from, Role to) {
    for (const auto [source, target, count] : pairs) {
      if ((structure.groups[source].part == 0) != of_largest_component) continue;
      const auto take = [&, count = count](std::size_t pool) {
        return &pools.values[(next[pool] += count) - count];
      };
      const NodeId* sources = take(pool_of(source, from));
      const NodeId* targets = take(pool_of(target, to));
      for (Count link = 0; link < count; ++link) edges.push_back({sources[link], targets[link]});
    }
  };
  pair_up(structure.two_way_links, two_way, two_way);
  links.two_way_count = edges.size();
  pair_up(structure.one_way_links, outgoing, incoming);
  return links;
}

}  // namespace topoforge
