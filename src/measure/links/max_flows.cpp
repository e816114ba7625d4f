// The maximum flows between pairs of nodes. One flow is found by shortest augmenting paths (Edmonds
// and Karp), searched from both ends. In a network the least cut mostly lies close to one end, so
// the search from there soon runs dry, and most of the graph is never touched. Push-relabel, as in
// Boost.Graph, would label all of it for each pair.
//
// All pairs take only n - 1 flows, which form a tree in which a pair's flow is the least on its
// path (Gusfield 1990).

#include "measure/links/max_flows.hpp"

#include <optional>

#include "base/groups.hpp"
#include "base/random.hpp"
#include "graph/union_find.hpp"
#include "measure/histogram.hpp"

namespace topoforge {
namespace {

/// Arcs 2i and 2i + 1 run forward and backward along link i.
struct Arc {
  NodeId to;
  Count id;
};

struct Network {
  std::span<const Edge> links;
  std::span<const double> capacities;
  Groups<Arc> arcs;
};

class alignas(64) FlowSearch {
 public:
  explicit FlowSearch(const Network& network)
      : network_(network), room_(network.arcs.values.size()), visits_(network.arcs.size()) {
    for (std::size_t arc = 0; arc < room_.size(); ++arc) room_[arc] = network.capacities[arc / 2];
  }

  [[nodiscard]] std::size_t work() const { return work_; }

  double max_flow(NodeId source, NodeId sink) {
    double flow = 0;
    while (find_path(source, sink)) {
      double least = INFINITY;
      for (const Count arc : path_) least = std::min(least, room_[arc]);
      for (const Count arc : path_) {
        room_[arc] -= least;
        room_[arc ^ 1] += least;
      }
      used_.insert(used_.end(), path_.begin(), path_.end());
      flow += least;
    }
    for (const Count arc : used_) room_[arc] = room_[arc ^ 1] = network_.capacities[arc / 2];
    used_.clear();
    return flow;
  }

  /// By a least cut of the last flow.
  [[nodiscard]] bool is_with_source(NodeId node) const {
    return balls_[0].is_dry() ? visits_[node].side == 0 : visits_[node].side != 1;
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
    std::size_t scanned = 0;
    /// The arcs of all its nodes.
    std::size_t arcs = 0;

    [[nodiscard]] bool is_dry() const { return scanned == nodes.size(); }
  };

  bool find_path(NodeId source, NodeId sink) {
    for (Ball& ball : balls_) {
      for (const NodeId node : ball.nodes) visits_[node].side = unseen;
      ball.nodes.clear();
      ball.scanned = ball.arcs = 0;
    }
    reach(source, {0, no_node});
    reach(sink, {1, no_node});
    while (!balls_[0].is_dry() && !balls_[1].is_dry()) {
      if (grows_into_other(balls_[1].arcs < balls_[0].arcs)) return true;
    }
    return false;
  }

  void reach(NodeId node, Visit visit) {
    visits_[node] = visit;
    balls_[visit.side].nodes.push_back(node);
    balls_[visit.side].arcs += network_.arcs.size_of(node);
  }

  /// Grows a ball by a hop. The sink's ball follows arcs backward.
  bool grows_into_other(Count side) {
    Ball& ball = balls_[side];
    for (const std::size_t end = ball.nodes.size(); ball.scanned < end; ++ball.scanned) {
      for (const auto [to, id] : network_.arcs[ball.nodes[ball.scanned]]) {
        ++work_;
        if (visits_[to].side == side || room_[id ^ side] <= 0) continue;
        if (visits_[to].side == unseen) {
          reach(to, {side, id ^ side});
          continue;
        }
        path_.assign(1, id ^ side);
        trace_back(ball.nodes[ball.scanned]);
        trace_back(to);
        return true;
      }
    }
    return false;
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
  const Network network{
      links, capacities,
      group_by_key<Arc>(links.size(), node_count, [&](std::size_t link, const auto& emit) {
        emit(links[link].source, {links[link].target, static_cast<Count>(2 * link)});
        emit(links[link].target, {links[link].source, static_cast<Count>(2 * link + 1)});
      })};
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
