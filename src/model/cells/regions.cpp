// The Louvain method on the constant Potts model (Traag, Van Dooren and Nesterov, Phys. Rev. E 84,
// 2011). A region gains 1 for each link in it and pays `density` for each pair of its nodes. Nodes
// move to the neighbouring region where they gain most, then whole regions do, and so on. Unlike
// modularity this counts nodes and not degrees, so a hub shares a region with the nodes that it
// serves.

#include "model/cells/regions.hpp"

#include <utility>

namespace topoforge {
namespace {

/// Adds up links by the region that they lead to.
class Tally {
 public:
  explicit Tally(std::size_t regions) : links_(regions), touched_(regions + 1) {}

  /// Adds each tie under its region. A branch on whether that is new would often be mispredicted.
  template <class Ties>
  void add(const Ties& ties, const Count* region_of) {
    Count* sums = links_.data();
    Count* next = &touched_[touched_count_];
    for (const auto [other, links] : ties) {
      const Count region = region_of[other];
      const Count before = std::exchange(sums[region], sums[region] + links);
      *next = region;
      next += std::size_t{before == 0};
    }
    touched_count_ = static_cast<std::size_t>(next - touched_.data());
  }

  /// Calls `visit(region, links)` for each region that has any, and starts anew.
  template <class Visit>
  void drain(const Visit& visit) {
    for (const Count region : std::span(touched_).first(std::exchange(touched_count_, 0)))
      visit(region, std::exchange(links_[region], 0));
  }

 private:
  std::vector<Count> links_;
  std::vector<Count> touched_;
  std::size_t touched_count_ = 0;
};

}  // namespace

RegionSearch::RegionSearch(const Adjacency& graph)
    : nodes_{{.starts = graph.starts}, std::vector<Count>(graph.size(), 1)},
      regions_(Partition::singletons(static_cast<Count>(graph.size()))) {
  nodes_.ties.values.reserve(graph.values.size());
  for (const NodeId other : graph.values) nodes_.ties.values.push_back({other, 1});
}

RegionSearch::Level RegionSearch::Level::merged_by(const Partition& partition) const {
  const Groups<Count> members = group_indices(partition.block_of, partition.blocks);
  Level merged{.sizes = std::vector<Count>(partition.blocks)};
  merged.ties.values.reserve(ties.values.size());
  Tally tally(partition.blocks);
  for (Count region = 0; region < partition.blocks; ++region) {
    for (const Count member : members[region]) {
      merged.sizes[region] += sizes[member];
      tally.add(ties[member], partition.block_of.data());
    }
    tally.drain([&](Count other, Count links) {
      if (other != region) merged.ties.values.push_back({other, links});
    });
    merged.ties.starts.push_back(static_cast<Count>(merged.ties.values.size()));
  }
  return merged;
}

bool RegionSearch::move_nodes(const Level& level, double density, Partition& partition) {
  std::vector<Count>& region_of = partition.block_of;
  std::vector<Count> sizes(partition.blocks);
  for (NodeId node = 0; node < region_of.size(); ++node)
    sizes[region_of[node]] += level.sizes[node];
  // After the first sweep, only the neighbours of a node that has moved are looked at again.
  std::vector<NodeId> queue = Partition::singletons(static_cast<Count>(region_of.size())).block_of;
  std::vector<std::uint8_t> is_queued(queue.size(), 1);
  random_.shuffle(queue);
  Tally tally(partition.blocks);
  bool has_moved = false;
  for (std::size_t head = 0; head < std::min(queue.size(), 3 * region_of.size()); ++head) {
    if (head + 8 < queue.size()) {
      prefetch_line(&level.ties.starts[queue[head + 8]]);
      prefetch_line(level.ties[queue[head + 4]].data());
    }
    const NodeId node = queue[head];
    is_queued[node] = 0;
    const Count own = region_of[node];
    const double cost_per_node = density * level.sizes[node];
    sizes[own] -= level.sizes[node];
    tally.add(level.ties[node], region_of.data());
    Count best = own;
    double best_gain = -cost_per_node * sizes[own];
    tally.drain([&](Count region, Count links) {
      const double gain = links - cost_per_node * sizes[region];
      if (gain > best_gain || (gain == best_gain && region == own)) {
        best = region;
        best_gain = gain;
      }
    });
    sizes[region_of[node] = best] += level.sizes[node];
    if (best == own) continue;
    has_moved = true;
    for (const auto [other, links] : level.ties[node]) {
      if (is_queued[other] != 0 || region_of[other] == best) continue;
      is_queued[other] = 1;
      queue.push_back(other);
    }
  }
  partition = Partition::from_labels(std::move(region_of));
  return has_moved;
}

void RegionSearch::coarsen(double density) {
  move_nodes(nodes_, density, regions_);
  Level level = nodes_.merged_by(regions_);
  for (Partition merges;
       move_nodes(level, density, merges = Partition::singletons(regions_.blocks));) {
    regions_ = regions_.merged_by(merges);
    level = level.merged_by(merges);
  }
}

}  // namespace topoforge
