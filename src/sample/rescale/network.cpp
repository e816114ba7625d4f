#include "sample/rescale/network.hpp"

#include <tsl/robin_set.h>

#include <algorithm>
#include <numeric>

#include "base/sort.hpp"
#include "graph/union_find.hpp"
#include "measure/distance/path_summary.hpp"
#include "measure/local/cores.hpp"
#include "model/attributes/hierarchy.hpp"

namespace topoforge {
namespace {

using Kind = Network::Kind;
using Link = Network::Link;

std::uint64_t key_of(const Link& link) {
  return pack_key(std::min(link.source, link.target), std::max(link.source, link.target));
}

/// Spares a spanning tree, the clique, and a provider for each customer.
void remove_links(Network& network, std::size_t surplus, Random& random) {
  random.shuffle(network.links);
  UnionFind pieces(network.size());
  std::vector<bool> has_provider(network.size(), !network.is_ranked || network.directed);
  const auto others =
      std::stable_partition(network.links.begin(), network.links.end(), [&](const Link& link) {
        if (link.kind != Kind::one_way)
          return network.nodes[link.source].is_in_clique && network.nodes[link.target].is_in_clique;
        const bool is_first = !has_provider[link.target];
        has_provider[link.target] = true;
        return is_first;
      });
  const auto spared = static_cast<std::size_t>(others - network.links.begin());
  std::vector<Link> kept;
  for (std::size_t index = 0; index < network.links.size(); ++index) {
    const Link link = network.links[index];
    const std::size_t edges = network.edges_of(link.kind);
    if (pieces.join(link.source, link.target) || index < spared || edges > surplus) {
      kept.push_back(link);
    } else {
      surplus -= edges;
    }
  }
  network.links = std::move(kept);
}

/// Each new link is a present one with its higher end moved. The longer no free place is found, the
/// further the search strays from that.
void add_links(Network& network, std::size_t missing, bool is_flat, Random& random) {
  constexpr std::size_t patience = 50;
  const Graph graph(network.without_direction());
  const std::size_t present = network.links.size();
  tsl::robin_set<std::uint64_t, MixedHash> taken(2 * (present + missing));
  for (const Link& link : network.links) taken.insert(key_of(link));
  const std::size_t pairs = std::size_t{network.size()} * (network.size() - 1) / 2;
  for (std::size_t failures = 0; missing > 0 && taken.size() < pairs; ++failures) {
    Link link = network.links[random.below(present)];
    const bool is_source_higher = network.nodes[link.source].rank > network.nodes[link.target].rank;
    NodeId& moved = is_source_higher ? link.source : link.target;
    if (failures > patience) {
      link = {random.below(network.size()), random.below(network.size()), link.kind};
    } else if (is_flat) {
      for (std::size_t hops = 2 + failures / 10; hops > 0; --hops)
        moved = random.pick(graph.out()[moved]);
    } else {
      moved = random.pick(graph.out().values);
    }
    const bool breaks_colours = network.is_bipartite && network.nodes[link.source].colour ==
                                                            network.nodes[link.target].colour;
    if (link.source == link.target || (breaks_colours && failures < 20 * patience) ||
        !taken.insert(key_of(link)).second)
      continue;
    if (network.edges_of(link.kind) > missing) link.kind = Kind::one_way;
    missing -= network.edges_of(link.kind);
    network.links.push_back(link);
    failures = 0;
  }
}

/// Ranks the nodes by level if they have any, and then from the leaves in, towards the hubs, and by
/// degree.
void rank_nodes(Network& network, std::span<const Count> levels) {
  const Graph graph(network.without_direction());
  const Onion onion = peel_onion(graph);
  std::vector<NodeId> hubs;
  for (NodeId node = 0; node < network.size(); ++node) {
    if (onion.coreness[node] > 1 && graph.out().size_of(node) > least_hub_degree(graph.out()))
      hubs.push_back(node);
  }
  const Search from_hubs(graph.out(), std::move(hubs));
  std::vector<NodeId> order(network.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](NodeId node) {
    return std::array<std::int64_t, 5>{network.is_ranked ? ~levels[node] : 0,
                                       network.nodes[node].is_in_clique,
                                       onion.coreness[node] > 1 ? no_node : onion.layer[node],
                                       -from_hubs.hops[node], graph.out().size_of(node)};
  });
  for (Count rank = 0; rank < order.size(); ++rank) network.nodes[order[rank]].rank = rank;
}

}  // namespace

Search::Search(const Adjacency& graph, std::vector<NodeId> roots)
    : order(std::move(roots)), hops(graph.size(), -1) {
  for (const NodeId root : order) hops[root] = 0;
  for (std::size_t head = 0; head < order.size(); ++head) {
    for (const NodeId next : graph[order[head]]) {
      if (hops[next] >= 0) continue;
      hops[next] = hops[order[head]] + 1;
      order.push_back(next);
    }
  }
}

std::size_t Network::edge_count() const {
  std::size_t edges = 0;
  for (const Link& link : links) edges += edges_of(link.kind);
  return edges;
}

EdgeList Network::without_direction() const {
  EdgeList list{size(), false};
  list.edges.reserve(links.size());
  for (const Link& link : links) list.edges.push_back({link.source, link.target});
  return list;
}

double Network::mean_hops() const {
  const Graph graph(without_direction());
  return summarise_paths(graph, breadth_first_order(graph), 1, 0).mean_path_length;
}

double Network::branching() const {
  double squares = 0;
  for (const double degree : count_degrees(without_direction()).out) squares += degree * degree;
  return squares / static_cast<double>(2 * links.size()) - 1;
}

void Network::append(const Network& other) {
  for (const Link& link : other.links)
    links.push_back({size() + link.source, size() + link.target, link.kind});
  nodes.insert(nodes.end(), other.nodes.begin(), other.nodes.end());
}

void Network::simplify() {
  std::erase_if(links, [](const Link& link) { return link.source == link.target; });
  std::ranges::stable_sort(links, {}, key_of);
  const auto are_alike = [](const Link& one, const Link& other) {
    return key_of(one) == key_of(other);
  };
  links.erase(std::unique(links.begin(), links.end(), are_alike), links.end());
  if (!is_ranked) return;
  for (auto& [source, target, kind] : links) {
    if (std::pair(nodes[source].rank, target) < std::pair(nodes[target].rank, source))
      std::swap(source, target);
  }
}

void Network::connect(Random& random) {
  const Components pieces = find_components(size(), without_direction().edges);
  std::vector<NodeId> tops(pieces.count(), no_node);
  for (NodeId node = 0; node < size(); ++node) {
    NodeId& top = tops[pieces.component_of[node]];
    if (top == no_node || nodes[node].rank > nodes[top].rank) top = node;
  }
  std::array<std::vector<NodeId>, 2> anchors;
  for (const NodeId node : pieces.nodes_of_largest()) anchors[nodes[node].colour].push_back(node);
  const bool has_arcs = std::ranges::count(links, Kind::one_way, &Link::kind) > 0;
  for (const NodeId top : tops) {
    if (pieces.component_of[top] == pieces.largest) continue;
    const Count other = 1 - nodes[top].colour;
    const std::vector<NodeId>& choice = anchors[anchors[other].empty() ? 1 - other : other];
    // The highest of a few keeps the piece near the centre.
    NodeId anchor = random.pick(choice);
    for (int tries = 0; tries < 8; ++tries) {
      if (const NodeId next = random.pick(choice); nodes[next].rank > nodes[anchor].rank)
        anchor = next;
    }
    links.push_back({anchor, top, has_arcs || is_ranked ? Kind::one_way : Kind::two_way});
  }
}

void Network::set_edge_count(std::size_t edges, bool is_flat, Random& random) {
  if (edge_count() > edges) remove_links(*this, edge_count() - edges, random);
  if (edge_count() < edges) add_links(*this, edges - edge_count(), is_flat, random);
  simplify();
}

std::vector<Network> components_of(const Sample& sample, const Model& model) {
  const auto [simple, relationships] =
      simplify_with_relationships(sample.graph, sample.edge_attributes);
  const LinkLists lists(simple, relationships);
  const Components components = find_components(simple.node_count, simple.edges);
  std::vector<Network> networks(components.count(), {.directed = model.directed});
  std::vector<std::vector<Count>> levels(networks.size());
  std::vector<NodeId> place_of;
  for (const NodeRun& run : model.structure.runs) {
    const Group& group = model.structure.groups[run.group];
    for (Count copy = 0; copy < run.nodes; ++copy) {
      const Count component = components.component_of[place_of.size()];
      Network& network = networks[component];
      const auto origin = static_cast<NodeId>(place_of.size());
      place_of.push_back(network.size());
      network.nodes.push_back({group.block, group.colour, group.clique != 0, 0, origin});
      network.is_bipartite = network.is_bipartite || group.colour != 0;
      network.is_ranked = run.level > 0;
      levels[component].push_back(run.level);
    }
  }
  const auto add = [&](Edge link, Kind kind) {
    networks[components.component_of[link.source]].links.push_back(
        {place_of[link.source], place_of[link.target], kind});
  };
  for (std::size_t index = 0; index < lists.two_way.edges.size(); ++index)
    add(lists.two_way.edges[index], index < lists.sibling_count ? Kind::sibling : Kind::two_way);
  for (const Edge link : lists.one_way.edges) add(link, Kind::one_way);
  for (std::size_t index = 0; index < networks.size(); ++index) {
    Network& network = networks[index];
    // No tree has a cycle to avoid.
    if (network.directed && network.is_tree()) network.is_ranked = false;
    if (network.size() > 1) rank_nodes(network, levels[index]);
  }
  std::ranges::stable_sort(networks, std::greater(), [](const Network& network) {
    return std::pair(network.size(), network.links.size());
  });
  return networks;
}

}  // namespace topoforge
