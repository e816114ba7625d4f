// The maximum flows between pairs of nodes. One flow is found by augmenting paths with capacity
// scaling, searched from both ends. In a network the least cut mostly lies close to one end, so the
// search from there soon runs dry. Each search heads for the other end, guided by hop counts from a
// few landmarks, and so most of the graph is never touched. Push-relabel, as in Boost.Graph, would
// label all of it for each pair.
//
// All pairs take only n - 1 flows, which form a tree in which a pair's flow is the least on its
// path (Gusfield 1990).

#include "measure/links/max_flows.hpp"

#include <optional>

#include "base/groups.hpp"
#include "base/random.hpp"
#include "graph/union_find.hpp"
#include "measure/histogram.hpp"
#include "measure/links/node_heap.hpp"

namespace topoforge {
namespace {

/// Arcs 2i and 2i + 1 run forward and backward along link i.
struct Arc {
  NodeId to;
  Count id;
};

struct Network {
  Network(NodeId node_count, std::span<const Edge> its_links,
          std::span<const double> its_capacities)
      : links(its_links),
        capacities(its_capacities),
        arcs(group_by_key<Arc>(
            links.size(), node_count,
            [&](std::size_t link, const auto& emit) {
              emit(links[link].source, {links[link].target, static_cast<Count>(2 * link)});
              emit(links[link].target, {links[link].source, static_cast<Count>(2 * link + 1)});
            })),
        hops(node_count, Hops{no_node, no_node, no_node, no_node}) {
    for (std::size_t landmark = 0; landmark < Hops().size(); ++landmark) add_landmark(landmark);
  }

  /// Takes the node that is farthest from the landmarks so far.
  void add_landmark(std::size_t landmark) {
    const auto farthest = std::ranges::max_element(hops, {}, std::ranges::min);
    std::vector queue{static_cast<NodeId>(farthest - hops.begin())};
    (*farthest)[landmark] = 0;
    for (std::size_t head = 0; head < queue.size(); ++head) {
      for (const Arc arc : arcs[queue[head]]) {
        if (hops[arc.to][landmark] != no_node) continue;
        hops[arc.to][landmark] = hops[queue[head]][landmark] + 1;
        queue.push_back(arc.to);
      }
    }
  }

  /// It tends to grow with the hops between the two.
  [[nodiscard]] Count gap(NodeId from, NodeId to) const {
    Count sum = 0;
    for (std::size_t landmark = 0; landmark < Hops().size(); ++landmark) {
      const auto [low, high] = std::minmax(hops[from][landmark], hops[to][landmark]);
      sum += high - low;
    }
    return sum;
  }

  using Hops = std::array<Count, 4>;
  std::span<const Edge> links;
  std::span<const double> capacities;
  Groups<Arc> arcs;
  /// Each node's, from each landmark.
  std::vector<Hops> hops;
};

class alignas(64) FlowSearch {
 public:
  explicit FlowSearch(const Network& network)
      : network_(network), room_(network.arcs.values.size()), visits_(network.arcs.size()) {
    for (std::size_t arc = 0; arc < room_.size(); ++arc) room_[arc] = network.capacities[arc / 2];
  }

  [[nodiscard]] std::size_t work() const { return work_; }

  double max_flow(NodeId source, NodeId sink) {
    constexpr double rounding = 1e-13;
    double flow = 0;
    double narrow = INFINITY;
    while (narrow > rounding * flow) {
      while (find_path(source, sink, narrow)) flow += augment();
      narrow = balls_[dry_side()].widest_refused / 4;
    }
    for (const Count arc : used_) room_[arc] = room_[arc ^ 1] = network_.capacities[arc / 2];
    used_.clear();
    return flow;
  }

  /// By a least cut of the last flow.
  [[nodiscard]] bool is_with_source(NodeId node) const {
    return (visits_[node].side == dry_side()) == (dry_side() == 0);
  }

 private:
  static constexpr Count unseen = 2;
  struct Visit {
    /// 0 if it was reached from the source, and 1 if from the sink.
    Count side = unseen;
    Count by_arc = no_node;
  };
  struct Ball {
    std::vector<NodeId> nodes;
    NodeHeap unscanned;
    std::size_t scanned_arcs = 0;
    /// The most room on an arc that was too narrow to follow.
    double widest_refused = 0;
  };

  /// Along arcs with more room than `narrow`. If there is none, one ball has run dry.
  bool find_path(NodeId source, NodeId sink, double narrow) {
    for (Ball& ball : balls_) {
      for (const NodeId node : ball.nodes) visits_[node].side = unseen;
      ball.nodes.clear();
      ball.unscanned.clear();
      ball.scanned_arcs = 0;
      ball.widest_refused = 0;
    }
    ends_ = {source, sink};
    reach(source, {0, no_node});
    reach(sink, {1, no_node});
    while (!balls_[0].unscanned.empty() && !balls_[1].unscanned.empty()) {
      if (grows_into_other(balls_[1].scanned_arcs < balls_[0].scanned_arcs, narrow)) return true;
    }
    return false;
  }

  void reach(NodeId node, Visit visit) {
    visits_[node] = visit;
    balls_[visit.side].nodes.push_back(node);
    balls_[visit.side].unscanned.push({network_.gap(node, ends_[1 - visit.side]), node});
    work_ += 8;
  }

  /// Scans one node of a ball. The sink's ball follows arcs backward.
  bool grows_into_other(Count side, double narrow) {
    Ball& ball = balls_[side];
    const NodeId node = ball.unscanned.pop().node;
    ball.scanned_arcs += network_.arcs.size_of(node);
    for (const auto [to, id] : network_.arcs[node]) {
      ++work_;
      if (visits_[to].side == side) continue;
      if (room_[id ^ side] <= narrow) {
        ball.widest_refused = std::max(ball.widest_refused, room_[id ^ side]);
      } else if (visits_[to].side == unseen) {
        reach(to, {side, id ^ side});
      } else {
        path_.assign(1, id ^ side);
        trace_back(node);
        trace_back(to);
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] Count dry_side() const { return balls_[0].unscanned.empty() ? 0 : 1; }

  /// Returns the flow that it adds along the path.
  double augment() {
    double least = INFINITY;
    for (const Count arc : path_) least = std::min(least, room_[arc]);
    for (const Count arc : path_) {
      room_[arc] -= least;
      room_[arc ^ 1] += least;
    }
    used_.insert(used_.end(), path_.begin(), path_.end());
    return least;
  }

  void trace_back(NodeId node) {
    while (visits_[node].by_arc != no_node) {
      const Edge link = network_.links[path_.emplace_back(visits_[node].by_arc) / 2];
      node ^= link.source ^ link.target;
    }
  }

  const Network& network_;
  Buffer<double> room_;
  std::vector<Visit> visits_;
  std::array<NodeId, 2> ends_{};
  std::array<Ball, 2> balls_;
  std::vector<Count> path_;
  std::vector<Count> used_;
  std::size_t work_ = 0;
};

Histogram flows_of_all_pairs(const Network& network) {
  const auto nodes = static_cast<NodeId>(network.arcs.size());
  FlowSearch search(network);
  std::vector<NodeId> parent(nodes, 0);
  std::vector<std::pair<double, NodeId>> tree;
  for (NodeId node = 1; node < nodes; ++node) {
    tree.emplace_back(search.max_flow(node, parent[node]), node);
    for (NodeId later = node + 1; later < nodes; ++later) {
      if (parent[later] == parent[node] && search.is_with_source(later)) parent[later] = node;
    }
  }
  // From the widest link of the tree down, each is the narrowest between the parts that it joins.
  std::ranges::sort(tree, std::greater());
  UnionFind parts(nodes);
  std::vector<double> sizes(nodes, 1);
  Histogram flows;
  for (const auto& [flow, node] : tree) {
    const double one = sizes[parts.find(node)];
    const double other = sizes[parts.find(parent[node])];
    parts.join(node, parent[node]);
    sizes[parts.find(node)] = one + other;
    if (flows.empty() || flows.back().value != flow) flows.push_back({flow, 0});
    flows.back().count += one * other;
  }
  std::ranges::reverse(flows);
  return flows;
}

}  // namespace

MaxFlows measure_max_flows(NodeId node_count, std::span<const Edge> links,
                           std::span<const double> capacities, Seed seed, std::size_t work_limit) {
  constexpr std::size_t least_pairs = 64;
  constexpr std::size_t most_pairs = 4096;
  if (node_count < 2) return {};
  const Network network(node_count, links, capacities);
  std::vector<std::optional<FlowSearch>> searches(thread_count());
  std::vector<double> flows;
  const auto sample_up_to = [&](std::size_t pairs) {
    const std::size_t done = flows.size();
    flows.resize(pairs);
    parallel_for(pairs - done, [&](std::size_t index) {
      std::optional<FlowSearch>& search = searches[thread_index()];
      if (!search) search.emplace(network);
      Random random(derive_seed(seed, done + index));
      const NodeId source = random.below(node_count);
      flows[done + index] =
          search->max_flow(source, (source + 1 + random.below(node_count - 1)) % node_count);
    });
  };

  sample_up_to(least_pairs);
  std::size_t work = 0;
  for (const auto& search : searches) work += search ? search->work() : 0;
  work = divide_up(work + 1, least_pairs);
  if (node_count <= work_limit / (work + node_count / 8)) {
    Histogram all = flows_of_all_pairs(network);
    return {{quantile(all, 0.5)}, std::move(all)};
  }
  sample_up_to(std::clamp(work_limit / work, least_pairs, most_pairs));
  Histogram sampled = histogram_of(flows);
  // The median's rank has a standard error of half this, as a share of the pairs.
  const double margin = 1 / std::sqrt(static_cast<double>(flows.size()));
  const double error = (quantile(sampled, 0.5 + margin) - quantile(sampled, 0.5 - margin)) / 4;
  return {{quantile(sampled, 0.5), error}, std::move(sampled)};
}

}  // namespace topoforge
