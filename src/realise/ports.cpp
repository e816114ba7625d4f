#include "realise/ports.hpp"

#include <algorithm>

namespace topoforge {

PortGraph::PortGraph(const Cells& cells, const Links& frame) {
  counts_.groups.resize(cells.count());
  // All ends of a cell have one role, which shows in where the cell's links are listed.
  std::vector<Role> role_of(cells.count());
  std::size_t earlier = 0;
  for (const CountedEdge& pair : cells.links) {
    const bool is_one_way = earlier >= frame.two_way_count;
    const Role two_way_role = earlier < frame.sibling_count ? sibling_end : two_way;
    role_of[pair.source] = is_one_way ? outgoing : two_way_role;
    role_of[pair.target] = is_one_way ? incoming : two_way_role;
    (is_one_way ? counts_.one_way_links : counts_.two_way_links).push_back(pair);
    if (earlier < frame.sibling_count) counts_.sibling_links.push_back(pair);
    earlier += pair.count;
  }
  if (!counts_.sibling_links.empty()) std::ranges::sort(counts_.two_way_links);

  NodeId first = 0;
  Count nodes = 0;
  for (const CellEnds& row : cells.ends) {
    if (row.nodes > 0) first += std::exchange(nodes, row.nodes);
    const auto ends_as = [&](Role role) { return role_of[row.cell] == role ? row.ends : 0; };
    if (!frame.is_cyclic.empty()) counts_.groups[row.cell].cyclic = frame.is_cyclic[first];
    for (NodeId node = first; node < first + nodes; ++node) {
      const Count level = frame.level_of.empty() ? 0 : frame.level_of[node];
      if (node == first || level != counts_.runs.back().level) {
        counts_.runs.push_back({.group = row.cell,
                                .two_way = ends_as(two_way) + ends_as(sibling_end),
                                .outgoing = ends_as(outgoing),
                                .incoming = ends_as(incoming),
                                .level = level,
                                .siblings = ends_as(sibling_end)});
      }
      ++counts_.runs.back().nodes;
      node_of_port_.push_back(node);
    }
  }
}

void PortGraph::join(Links between_ports, Links& links) const {
  links.list.edges = std::move(between_ports.list.edges);
  links.cell_of_end.clear();
  links.cell_of_end.reserve(2 * links.list.edges.size());
  for (auto& [source, target] : links.list.edges) {
    for (NodeId* end : {&source, &target}) {
      links.cell_of_end.push_back(between_ports.group_of[*end]);
      *end = node_of_port_[*end];
    }
  }
}

}  // namespace topoforge
