// Makes sure that a model gives a sample. The original proves that each part has a realisation, but
// finding one from the counts can be hard. So fitting tries the sampler's own construction, and for
// a part where that fails it stores a sample, made by randomising the original with swaps.

#include <algorithm>

#include "model/structure.hpp"
#include "realise/realise.hpp"

namespace topoforge {
namespace {

/// The links of one component of each of the parts, with its nodes numbered in the model's order.
std::vector<std::vector<Edge>> original_links(std::span<const PartCounts* const> parts,
                                              const LinkLists& lists, const Components& components,
                                              std::span<const NodeId> id_of) {
  const std::vector<NodeId> node_with_id = Partition::from_order(id_of).block_of;
  std::vector<Count> wanted_for(components.count(), no_node);
  for (Count index = 0; index < parts.size(); ++index) {
    wanted_for[components.component_of[node_with_id[parts[index]->first_ids.front()]]] = index;
  }
  std::vector<NodeId> local_id(id_of.size());
  std::vector<NodeId> next_id(components.count());
  for (const NodeId node : node_with_id) local_id[node] = next_id[components.component_of[node]]++;

  std::vector<std::vector<Edge>> links(parts.size());
  for (const EdgeList* list : {&lists.two_way, &lists.one_way}) {
    for (const auto [source, target] : list->edges) {
      const Count index = wanted_for[components.component_of[source]];
      if (index != no_node) links[index].push_back({local_id[source], local_id[target]});
    }
  }
  return links;
}

}  // namespace

Links largest_component_links(std::span<const PartCounts> parts, const LinkLists& lists,
                              const Components& components, std::span<const NodeId> id_of) {
  const PartCounts& part = parts.front();
  return Links(part, original_links(std::array{&part}, lists, components, id_of).front());
}

std::vector<PartLink> find_starting_links(std::span<const PartCounts> parts, const LinkLists& lists,
                                          const Components& components,
                                          std::span<const NodeId> id_of) {
  std::vector<const PartCounts*> hard(parts.size());
  parallel_for(parts.size(), [&](std::size_t index) {
    if (!can_realise_from_counts(parts[index])) hard[index] = &parts[index];
  });
  std::erase(hard, nullptr);
  if (hard.empty()) return {};

  std::vector<PartLink> starting_links;
  const auto originals = original_links(hard, lists, components, id_of);
  for (std::size_t index = 0; index < hard.size(); ++index) {
    Links links(*hard[index], originals[index]);
    Random random(index);
    randomise(links, *hard[index], random);
    // Sorted, since the order of the links would tell which were which in the original.
    const std::span<Edge> edges = links.list.edges;
    for (Edge& link : edges.first(links.two_way_count)) link = canonical(link, false);
    std::ranges::sort(edges.first(links.sibling_count));
    std::ranges::sort(edges.first(links.two_way_count).subspan(links.sibling_count));
    std::ranges::sort(edges.subspan(links.two_way_count));
    const Count part = hard[index]->groups.front().part;
    for (const auto [source, target] : edges) {
      starting_links.push_back({part, source, target});
    }
  }
  return starting_links;
}

}  // namespace topoforge
