// The shape of a hierarchy of ASes. The top clique is found by branch and bound (Carraghan and
// Pardalos 1990). The ASes with the most customers are tried first, so in a real Internet the first
// descent finds the clique, and its size then cuts the other branches short.

#include "measure/policy/hierarchy.hpp"

#include "realise/connect.hpp"
#include "topoforge/attributes.hpp"

namespace topoforge {
namespace {

/// The links of one kind. For `provider` they are arcs from providers to their customers.
Graph links_of_kind(const EdgeList& graph, std::span<const double> relationships,
                    Relationship kind) {
  EdgeList links{graph.node_count, kind == Relationship::provider};
  for (std::size_t index = 0; index < relationships.size(); ++index) {
    const auto [source, target] = graph.edges[index];
    if (relationships[index] == static_cast<int>(kind)) links.edges.push_back({source, target});
    if (links.directed && relationships[index] == static_cast<int>(Relationship::customer))
      links.edges.push_back({target, source});
  }
  simplify(links);
  return Graph(links);
}

/// Of a graph in which each node lists its higher neighbours, in rising order.
std::vector<NodeId> largest_clique(const Adjacency& higher) {
  constexpr std::size_t work_limit = 200'000'000;
  std::vector<NodeId> best;
  std::vector<NodeId> clique;
  // For each size of the clique so far, the nodes that could still join it, the next one last.
  std::vector<std::vector<NodeId>> candidates(1);
  for (auto node = static_cast<NodeId>(higher.size()); node-- > 0;) candidates[0].push_back(node);
  for (std::size_t work = 0; work < work_limit;) {
    std::vector<NodeId>& open = candidates.back();
    if (open.empty() && clique.size() > best.size()) best = clique;
    if (clique.size() + open.size() <= best.size()) {
      if (clique.empty()) break;
      clique.pop_back();
      candidates.pop_back();
      continue;
    }
    const NodeId node = clique.emplace_back(open.back());
    open.pop_back();
    std::vector<NodeId> joinable(higher[node].rbegin(), higher[node].rend());
    work += 10 * (1 + joinable.size());
    std::erase_if(joinable, [&](NodeId other) {
      return !std::ranges::binary_search(open, other, std::greater());
    });
    candidates.push_back(std::move(joinable));
  }
  return clique.size() > best.size() ? clique : best;
}

}  // namespace

Hierarchy::Hierarchy(const EdgeList& graph, std::span<const double> relationships)
    : transit_(links_of_kind(graph, relationships, Relationship::provider)),
      peering_(links_of_kind(graph, relationships, Relationship::peer)),
      family_(links_of_kind(graph, relationships, Relationship::sibling)) {}

std::vector<NodeId> top_clique(const Hierarchy& hierarchy) {
  std::vector<NodeId> tops;
  for (NodeId node = 0; node < hierarchy.size(); ++node) {
    if (hierarchy.providers()[node].empty()) tops.push_back(node);
  }
  std::ranges::stable_sort(tops, std::greater(),
                           [&](NodeId node) { return hierarchy.customers().size_of(node); });
  std::vector<NodeId> rank_of(hierarchy.size(), no_node);
  for (NodeId rank = 0; rank < tops.size(); ++rank) rank_of[tops[rank]] = rank;
  const Adjacency higher =
      group_by_key<NodeId>(tops.size(), tops.size(), [&](std::size_t rank, const auto& emit) {
        for (const NodeId peer : hierarchy.peers()[tops[rank]]) {
          if (rank_of[peer] < rank) emit(rank_of[peer], static_cast<NodeId>(rank));
        }
      });
  std::vector<NodeId> clique = largest_clique(higher);
  for (NodeId& member : clique) member = tops[member];
  std::ranges::sort(clique);
  return clique;
}

Count count_on_provider_cycles(const Hierarchy& hierarchy) {
  const Partition components = Partition::from_labels(strong_components(hierarchy.transit()));
  std::vector<Count> sizes(components.blocks);
  for (const BlockId component : components.block_of) ++sizes[component];
  return hierarchy.size() - static_cast<Count>(std::ranges::count(sizes, 1));
}

}  // namespace topoforge
