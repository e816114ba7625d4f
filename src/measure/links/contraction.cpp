// Shortest paths by contraction, as in PHAST (Delling et al. 2011). To contract a node is to remove
// it and to join each two of its neighbours by a link as long as the way through it, which keeps
// all other distances. Nodes of low degree are contracted until none is left. A shortest path then
// climbs in rank, crosses the remaining core, and descends. Climbing and descending are plain
// sweeps over the ranks, for several sources at once, and only the core needs Dijkstra's heap. A
// backbone has hardly any core.

#include "measure/links/contraction.hpp"

#include <tsl/robin_map.h>

#include <bit>
#include <cmath>

#include "base/random.hpp"
#include "measure/links/node_heap.hpp"

namespace topoforge {
namespace {

/// Above it, the new links cost more than the node that they replace.
constexpr Count highest_contracted_degree = 16;

/// A graph that loses nodes and gains links.
class ShrinkingGraph {
 public:
  struct Link {
    std::array<NodeId, 2> ends;
    /// The next link in the list of each end.
    std::array<Count, 2> next;
    double length;
  };

  ShrinkingGraph(NodeId node_count, std::size_t link_count) : nodes_(node_count) {
    links_.reserve(2 * link_count);
  }

  [[nodiscard]] Count degree(NodeId node) const { return nodes_[node].degree; }

  /// Adds the link, or shortens it if it is there.
  void join(NodeId first, NodeId second, double length) {
    const auto [low, high] = std::minmax(first, second);
    const auto [place, is_new] = link_of_.try_emplace(pack_key(low, high), links_.size());
    if (!is_new) {
      links_[place->second].length = std::min(links_[place->second].length, length);
      return;
    }
    links_.push_back({{first, second},
                      {std::exchange(nodes_[first].first_link, place->second),
                       std::exchange(nodes_[second].first_link, place->second)},
                      length});
    ++nodes_[first].degree;
    ++nodes_[second].degree;
  }

  /// Calls `visit(neighbour, length)` for each link that is left.
  template <class Visit>
  void for_each_link(NodeId node, const Visit& visit) const {
    for (Count index = nodes_[node].first_link; index != no_node;) {
      const Link& link = links_[index];
      const bool is_second = link.ends[1] == node;
      if (degree(link.ends[!is_second]) != removed) visit(link.ends[!is_second], link.length);
      index = link.next[is_second];
    }
  }

  template <class Arcs>
  void contract(NodeId node, const Arcs& arcs) {
    nodes_[node].degree = removed;
    for (auto arc = arcs.begin(); arc != arcs.end(); ++arc) {
      --nodes_[arc->to].degree;
      link_of_.erase(pack_key(std::min(node, arc->to), std::max(node, arc->to)));
      for (auto other = arcs.begin(); other != arc; ++other)
        join(arc->to, other->to, arc->length + other->length);
    }
  }

 private:
  static constexpr Count removed = no_node;
  struct Node {
    Count first_link = no_node;
    Count degree = 0;
  };

  std::vector<Node> nodes_;
  Buffer<Link> links_;
  tsl::robin_map<std::uint64_t, Count, MixedHash> link_of_;
};

void relax(Contraction::Distances& distances, Contraction::Distances via, double length) {
  for (std::size_t lane = 0; lane < via.size(); ++lane)
    distances[lane] = std::min(distances[lane], via[lane] + length);
}

}  // namespace

Contraction::Contraction(NodeId node_count, std::span<const Edge> links,
                         std::span<const double> lengths)
    : rank_of_(node_count, no_node) {
  ShrinkingGraph graph(node_count, links.size());
  for (std::size_t index = 0; index < links.size(); ++index) {
    const auto [source, target] = links[index];
    if (source != target) graph.join(source, target, lengths[index]);
  }
  std::vector<Arc> arcs;
  const auto append_arcs = [&](NodeId node, Groups<Arc>& lists) {
    arcs.clear();
    graph.for_each_link(node, [&](NodeId to, double length) { arcs.push_back({to, length}); });
    lists.append(arcs);
  };
  NodeId ranked = 0;
  std::vector<NodeId> left = Partition::singletons(node_count).block_of;
  for (Count limit = 1; limit <= highest_contracted_degree; ++limit) {
    std::vector<NodeId> queue = left;
    for (std::size_t head = 0; head < queue.size(); ++head) {
      const NodeId node = queue[head];
      if (graph.degree(node) > limit) continue;
      rank_of_[node] = ranked++;
      append_arcs(node, upward_);
      graph.contract(node, arcs);
      for (const Arc& arc : arcs) queue.push_back(arc.to);
    }
    std::erase_if(left, [&](NodeId node) { return rank_of_[node] != no_node; });
  }
  std::ranges::stable_sort(left, {}, [&](NodeId node) { return graph.degree(node); });
  for (const NodeId node : left) {
    rank_of_[node] = ranked++;
    append_arcs(node, core_);
  }
  for (Arc& arc : upward_.values) arc.to = rank_of_[arc.to];
  for (Arc& arc : core_.values) arc.to = rank_of_[arc.to] - static_cast<NodeId>(upward_.size());
}

std::size_t Contraction::cost() const {
  return 3 * std::size_t{size()} + upward_.values.size() + 80 * core_.size() +
         2 * core_.values.size();
}

void Contraction::search(std::span<const NodeId> sources, NodeId lowest,
                         std::span<Distances> distances) const {
  Distances unreached;
  unreached.fill(INFINITY);
  std::ranges::fill(distances.subspan(std::min<std::size_t>(lowest, upward_.size())), unreached);
  for (std::size_t lane = 0; lane < sources.size(); ++lane) distances[sources[lane]][lane] = 0;
  for (std::size_t node = lowest; node < upward_.size(); ++node) {
    if (distances[node] == unreached) continue;
    for (const auto [to, length] : upward_[node]) relax(distances[to], distances[node], length);
  }
  for (std::size_t lane = 0; lane < sources.size() && core_.size() > 0; ++lane)
    search_core(lane, distances.subspan(upward_.size()));
  for (std::size_t node = upward_.size(); node-- > lowest;) {
    Distances least = distances[node];
    for (const auto [to, length] : upward_[node]) relax(least, distances[to], length);
    distances[node] = least;
  }
}

void Contraction::search_core(std::size_t lane, std::span<Distances> of_core) const {
  // The heap knows only a distance's leading bits. Where that misleads it, a node is scanned again.
  const auto priority_of = [](double distance) {
    return high_half(std::bit_cast<std::uint64_t>(distance));
  };
  NodeHeap heap;
  Buffer<double> least(core_.size());
  for (NodeId node = 0; node < core_.size(); ++node) {
    least[node] = of_core[node][lane];
    if (std::isfinite(least[node])) heap.push({priority_of(least[node]), node});
  }
  while (!heap.empty()) {
    const auto [priority, node] = heap.pop();
    const double distance = least[node];
    if (priority > priority_of(distance)) continue;
    for (const auto [to, length] : core_[node]) {
      if (distance + length >= least[to]) continue;
      least[to] = distance + length;
      heap.push({priority_of(least[to]), to});
      prefetch_line(core_[to].data());
    }
  }
  for (NodeId node = 0; node < core_.size(); ++node) of_core[node][lane] = least[node];
}

}  // namespace topoforge
