#include "realise/part_counts.hpp"

#include <algorithm>
#include <utility>

namespace topoforge {
namespace {

std::size_t total_of(std::span<const CountedEdge> pairs) {
  std::size_t total = 0;
  for (const CountedEdge& pair : pairs) total += pair.count;
  return total;
}

}  // namespace

NodeId PartCounts::node_count() const {
  NodeId nodes = 0;
  for (const NodeRun& run : runs) nodes += run.nodes;
  return nodes;
}

std::size_t PartCounts::two_way_count() const {
  return total_of(two_way_links);
}

std::size_t PartCounts::link_count() const {
  return total_of(two_way_links) + total_of(one_way_links);
}

std::size_t PartCounts::sibling_count() const {
  return total_of(sibling_links);
}

PartCounts PartCounts::only_siblings() const {
  PartCounts only{.groups = groups, .two_way_links = sibling_links};
  for (const NodeRun& run : runs) {
    only.runs.push_back({.nodes = run.nodes, .group = run.group, .two_way = run.siblings});
  }
  return only;
}

PartCounts PartCounts::without_siblings() const {
  PartCounts rest = *this;
  for (NodeRun& run : rest.runs) run.two_way -= std::exchange(run.siblings, 0);
  for (const auto [source, target, count] : std::exchange(rest.sibling_links, {})) {
    std::ranges::lower_bound(rest.two_way_links, CountedEdge{source, target, 0})->count -= count;
  }
  return rest;
}

std::vector<Count> PartCounts::per_node(Count NodeRun::*member) const {
  std::vector<Count> values;
  values.reserve(node_count());
  for (const NodeRun& run : runs) values.insert(values.end(), run.nodes, run.*member);
  return values;
}

std::vector<NodeId> PartCounts::model_ids(Count copy) const {
  std::vector<NodeId> ids;
  ids.reserve(node_count());
  for (std::size_t run = 0; run < runs.size(); ++run) {
    const NodeId first = first_ids[run] + copy * runs[run].nodes;
    for (NodeId id = first; id < first + runs[run].nodes; ++id) ids.push_back(id);
  }
  return ids;
}

std::vector<PartCounts> split_into_parts(const Structure& structure) {
  std::vector<PartCounts> parts(std::ranges::max(structure.groups, {}, &Group::part).part + 1);
  parts[0].connectivity = Connectivity::weak;
  for (std::size_t index = 0; index < structure.parts.size(); ++index) {
    const auto [components, strong] = structure.parts[index];
    if (components == 0) continue;
    parts[index].copies = components;
    parts[index].connectivity = strong != 0 ? Connectivity::strong : Connectivity::weak;
  }

  std::vector<Count> local_group;
  for (const Group& group : structure.groups) {
    local_group.push_back(static_cast<Count>(parts[group.part].groups.size()));
    parts[group.part].groups.push_back(group);
  }
  NodeId next_id = 0;
  for (NodeRun run : structure.runs) {
    PartCounts& part = parts[structure.groups[run.group].part];
    part.first_ids.push_back(next_id);
    next_id += run.nodes;
    run.nodes /= part.copies;
    run.group = local_group[run.group];
    part.runs.push_back(run);
  }
  const auto deal = [&](std::span<const CountedEdge> pairs, auto member) {
    for (const auto [source, target, count] : pairs) {
      PartCounts& part = parts[structure.groups[source].part];
      (part.*member).push_back({local_group[source], local_group[target], count / part.copies});
    }
  };
  deal(structure.two_way_links, &PartCounts::two_way_links);
  deal(structure.one_way_links, &PartCounts::one_way_links);
  deal(structure.sibling_links, &PartCounts::sibling_links);
  for (const auto [part, source, target] : structure.starting_links) {
    parts[part].starting_links.push_back({source, target});
  }
  return parts;
}

}  // namespace topoforge
