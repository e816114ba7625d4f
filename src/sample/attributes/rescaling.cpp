#include "sample/attributes/rescaling.hpp"

#include <algorithm>
#include <map>

#include "model/attributes/hierarchy.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

/// Links grow in proportion to nodes, which leaves a clique incomplete. So it is made anew, no
/// larger than it was, and on a level of its own.
std::vector<NodeId> rebuild_clique(Links& links, const PartCounts& part, Buffer<Edge>& two_ways,
                                   Buffer<Edge>& one_ways) {
  const auto is_at_top = [&](NodeId node) { return part.groups[links.group_of[node]].clique != 0; };
  std::vector<NodeId> top;
  for (NodeId node = 0; node < links.list.node_count; ++node) {
    ++links.level_of[node];
    if (is_at_top(node)) top.push_back(node);
  }
  std::size_t size = 0;
  for (const NodeRun& run : part.runs)
    size += part.groups[run.group].clique * std::size_t{run.nodes};
  size = std::min(size, top.size());
  for (Buffer<Edge>* list : {&two_ways, &one_ways}) {
    std::erase_if(*list,
                  [&](Edge link) { return is_at_top(link.source) && is_at_top(link.target); });
  }
  std::vector<NodeId> clique;
  for (std::size_t place = 0; place < top.size(); ++place) {
    if (place * size < clique.size() * top.size()) continue;
    for (const NodeId peer : clique) two_ways.push_back({peer, top[place]});
    links.level_of[clique.emplace_back(top[place])] = 1;
  }
  return clique;
}

/// Rounding leaves nodes without a provider, and so without routes. Those beyond their group's
/// share become customers of the clique, as do the copies of its members that it has no room for.
void adopt_orphans(std::span<const NodeId> clique, const Links& links, const PartCounts& part,
                   Buffer<Edge>& one_ways, Random& random) {
  std::vector<double> nodes(part.groups.size());
  std::vector<double> orphans(part.groups.size());
  for (const NodeRun& run : part.runs) {
    nodes[run.group] += run.nodes;
    if (run.incoming == 0 && part.groups[run.group].clique == 0) orphans[run.group] += run.nodes;
  }
  std::vector<bool> is_placed(links.list.node_count);
  for (const NodeId member : clique) is_placed[member] = true;
  for (const Edge arc : one_ways) is_placed[arc.target] = true;
  std::vector<double> allowed(part.groups.size());
  for (const Count group : links.group_of) allowed[group] += orphans[group] / nodes[group];
  // A group's last nodes have the fewest links.
  for (NodeId node = links.list.node_count; node-- > 0;) {
    if (!is_placed[node] && --allowed[links.group_of[node]] < -1e-6)
      one_ways.push_back({random.pick(clique), node});
  }
}

/// Moves each pair of groups' share of the links to the front, and returns how many those are.
std::size_t choose_siblings(Buffer<Edge>& two_ways, const Links& links, const PartCounts& part,
                            Random& random) {
  std::map<Edge, double> shares;
  for (const CountedEdge& pair : part.sibling_links) {
    if (part.groups[pair.source].clique + part.groups[pair.target].clique == 2) continue;
    shares[{pair.source, pair.target}] =
        ratio(pair.count, std::ranges::lower_bound(part.two_way_links, pair)->count);
  }
  std::size_t count = 0;
  for (Edge& link : two_ways) {
    const auto share =
        shares.find(canonical({links.group_of[link.source], links.group_of[link.target]}, false));
    if (share != shares.end() && random.unit() < share->second) std::swap(link, two_ways[count++]);
  }
  return count;
}

}  // namespace

void restore_hierarchy(Links& links, const PartCounts& part, Random& random) {
  Buffer<Edge>& edges = links.list.edges;
  Buffer<Edge> one_ways(edges.begin() + std::ptrdiff_t(links.two_way_count), edges.end());
  edges.resize(links.two_way_count);
  const std::vector<NodeId> clique = rebuild_clique(links, part, edges, one_ways);
  const auto rank_of = [&](NodeId node) { return std::pair(links.level_of[node], node); };
  for (auto& [source, target] : one_ways) {
    if (rank_of(source) > rank_of(target)) std::swap(source, target);
  }
  if (!clique.empty()) adopt_orphans(clique, links, part, one_ways, random);
  links.sibling_count = choose_siblings(edges, links, part, random);
  links.two_way_count = edges.size();
  edges.insert(edges.end(), one_ways.begin(), one_ways.end());
}

void carry_attributes(const Model& original, std::span<const BlockId> former_blocks,
                      Model& scaled) {
  std::vector<BlockId> new_block(original.blocks(), no_node);
  for (BlockId block = 0; block < former_blocks.size(); ++block)
    new_block[former_blocks[block]] = block;
  scaled.link_values = original.link_values;
  for (LinkValues& learned : scaled.link_values) {
    for (TierCount& row : learned.tiers) {
      row.source = new_block[row.source];
      row.target = new_block[row.target];
    }
    std::erase_if(learned.tiers,
                  [](const TierCount& row) { return std::max(row.source, row.target) == no_node; });
  }
  if (original.hierarchy && scaled.hierarchy) {
    const double share = ratio(original.hierarchy->unknown_links, peer_links(original.structure));
    scaled.hierarchy->unknown_links =
        share > 0 ? static_cast<Count>(share * static_cast<double>(peer_links(scaled.structure)))
                  : 0;
  }
}

}  // namespace topoforge
