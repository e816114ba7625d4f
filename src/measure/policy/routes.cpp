// Routes to 256 destinations at once, with one bit for each. Since an AS prefers a route's class to
// its length, the classes can be settled one after the other: customers' routes climb, peers'
// routes cross one link, and providers' routes descend. Each sweep is a breadth-first search that
// the routes of the earlier sweeps join at the level of their length.
//
// A hijack takes two lanes, one for the victim and one for the attacker, and an AS that accepts
// either closes both.

#include "measure/policy/routes.hpp"

#include <bit>
#include <utility>

#include "base/random.hpp"
#include "base/sort.hpp"
#include "measure/policy/lanes.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

constexpr std::size_t lane_count = LaneSet::size;

/// The search of one thread. `accept(node, hops, lanes)` is told of the lanes in which a node gets
/// a route. It may narrow them, and returns those that the node now closes.
class alignas(64) Announcements {
 public:
  explicit Announcements(const Hierarchy& hierarchy) : hierarchy_(hierarchy) {}

  [[nodiscard]] std::size_t work() const { return work_; }

  /// Forgets all routes, and has the node in each lane announce itself, unless that is `no_node`.
  void start(std::span<const NodeId> origins) {
    closed_.resize(hierarchy_.size(), {});
    offers_.resize(hierarchy_.size(), {});
    has_offer_.resize(divide_up(hierarchy_.size(), 64));
    for (const NodeId node : reached_) closed_[node] = {};
    reached_.clear();
    work_ = 0;
    by_hops_.assign(1, {});
    for (std::size_t lane = 0; lane < origins.size(); ++lane) {
      if (origins[lane] == no_node) continue;
      by_hops_[0].push_back({origins[lane], LaneSet::only(lane)});
      close(origins[lane], LaneSet::only(lane));
    }
  }

  void close(NodeId node, const LaneSet& lanes) {
    if (!closed_[node].any()) reached_.push_back(node);
    closed_[node] |= lanes;
  }

  template <class Accept>
  void follow_policy(const Accept& accept) {
    sweep(hierarchy_.providers(), true, accept);
    for (std::size_t hops = 0; hops < by_hops_.size(); ++hops) {
      offer(by_hops_[hops], hierarchy_.peers());
      offer(by_hops_[hops], hierarchy_.siblings());
      keep_frontier(hops);
      settle(hops + 1, &hierarchy_.customers(), accept);
    }
    keep_frontier(by_hops_.size());
    sweep(hierarchy_.customers(), false, accept);
  }

  /// Spreads the routes that were kept along these links.
  template <class Accept>
  void sweep(const Adjacency& links, bool keeps_routes, const Accept& accept) {
    for (std::size_t hops = 0; hops < by_hops_.size() || !frontier_.empty(); ++hops) {
      if (hops < by_hops_.size()) offer(by_hops_[hops], links);
      offer(frontier_, links);
      if (keeps_routes) keep_frontier(hops);
      settle(hops + 1, keeps_routes ? nullptr : &links, accept);
    }
  }

 private:
  struct Route {
    NodeId node;
    LaneSet lanes;
  };

  void offer(std::span<const Route> routes, const Adjacency& links) {
    LaneSet* const offers = offers_.data();
    std::uint64_t* const has_offer = has_offer_.data();
    for (const auto [node, lanes] : routes) {
      work_ += 1 + links.size_of(node);
      for (const NodeId next : links[node]) {
        offers[next] |= lanes;
        if (has_offer[next / 64] == 0) words_with_offers_.push_back(next / 64);
        has_offer[next / 64] |= std::uint64_t{1} << next % 64;
      }
    }
  }

  /// Makes the frontier of the nodes that take up an offer. If routes will only go along `onward`
  /// links, it leaves out the nodes without any, which most ASes are.
  template <class Accept>
  void settle(std::size_t hops, const Adjacency* onward, const Accept& accept) {
    frontier_.clear();
    for (const Count word : words_with_offers_) {
      for (auto bits = std::exchange(has_offer_[word], 0); bits != 0; bits &= bits - 1) {
        const NodeId node = 64 * word + static_cast<NodeId>(std::countr_zero(bits));
        LaneSet lanes = std::exchange(offers_[node], {}) & ~closed_[node];
        if (!lanes.any()) continue;
        close(node, accept(node, hops, lanes));
        if (onward == nullptr || onward->size_of(node) > 0) frontier_.push_back({node, lanes});
      }
    }
    words_with_offers_.clear();
  }

  void keep_frontier(std::size_t hops) {
    if (frontier_.empty()) return;
    by_hops_.resize(std::max(by_hops_.size(), hops + 1));
    by_hops_[hops].insert(by_hops_[hops].end(), frontier_.begin(), frontier_.end());
    frontier_.clear();
  }

  const Hierarchy& hierarchy_;
  Buffer<LaneSet> closed_;
  std::vector<NodeId> reached_;
  Buffer<LaneSet> offers_;
  /// A bit for each node, so that offers are taken up nearly in the order of memory.
  std::vector<std::uint64_t> has_offer_;
  std::vector<Count> words_with_offers_;
  Buffer<Route> frontier_;
  std::vector<std::vector<Route>> by_hops_;
  std::size_t work_ = 0;
};

Count batch_count(NodeId nodes) {
  return static_cast<Count>(divide_up(nodes, lane_count));
}

/// The nodes in breadth-first order down from the top clique, and then the others. Routes to nodes
/// that are close in it are much alike.
std::vector<NodeId> nodes_from_the_top(const Hierarchy& hierarchy) {
  std::vector<NodeId> nodes = top_clique(hierarchy);
  std::vector<bool> is_listed(hierarchy.size());
  for (const NodeId node : nodes) is_listed[node] = true;
  const auto list = [&](NodeId node) {
    if (!is_listed[node]) nodes.push_back(node);
    is_listed[node] = true;
  };
  for (std::size_t head = 0; head < nodes.size();)
    std::ranges::for_each(hierarchy.customers()[nodes[head++]], list);
  for (NodeId node = 0; node < hierarchy.size(); ++node) list(node);
  return nodes;
}

/// Deals the nodes out to batches, so that each is an even sample, and calls
/// `search(announcements, origins)` for all batches or for as many as the work allows.
template <class Search>
auto search_batches(const Hierarchy& hierarchy, Seed seed, std::size_t work_limit,
                    const Search& search) {
  constexpr std::size_t least_batches = 8;
  const std::vector<NodeId> nodes = nodes_from_the_top(hierarchy);
  std::vector<Count> batches = Partition::singletons(batch_count(hierarchy.size())).block_of;
  Random(seed).shuffle(batches);
  std::vector<Announcements> of_thread(thread_count(), Announcements(hierarchy));
  const auto run = [&](std::size_t batch, Announcements& announcements) {
    std::vector<NodeId> origins;
    for (std::size_t index = batches[batch]; index < nodes.size(); index += batches.size())
      origins.push_back(nodes[index]);
    announcements.start(origins);
    return search(announcements, origins);
  };
  std::vector results{run(0, of_thread[0])};
  const std::size_t affordable = std::max(least_batches, work_limit / (1 + of_thread[0].work()));
  results.resize(batches.size() < 2 * affordable ? batches.size() : affordable);
  parallel_for(results.size() - 1, [&](std::size_t index) {
    results[index + 1] = run(index + 1, of_thread[thread_index()]);
  });
  return results;
}

/// The ratio of two sums over the batches, with its error if they are only some of all.
template <class Batch, class Parts>
Estimate ratio_over(const std::vector<Batch>& batches, NodeId nodes, const Parts& parts_of) {
  double dividend = 0;
  double divisor = 0;
  for (const Batch& batch : batches) {
    dividend += parts_of(batch).first;
    divisor += parts_of(batch).second;
  }
  const double value = ratio(dividend, divisor);
  const double unseen = 1 - ratio(batches.size(), batch_count(nodes));
  if (unseen == 0) return {value};
  Moments residuals;
  for (const Batch& batch : batches)
    residuals.add(parts_of(batch).first - value * parts_of(batch).second);
  return {value,
          std::sqrt(unseen) * ratio(residuals.standard_error(), ratio(divisor, batches.size()))};
}

constexpr std::size_t hijacks_at_once = lane_count / 2;

/// A bit for each of 64 hijacks.
std::uint64_t coins_of(NodeId node, std::size_t first_hijack, Seed seed) {
  return mix_bits(seed ^ pack_key(static_cast<Count>(first_hijack / 64), node) * golden_gamma);
}

}  // namespace

Routes measure_routes(const Hierarchy& hierarchy, Seed seed, std::size_t work_limit) {
  const NodeId nodes = hierarchy.size();
  if (nodes < 2) return {};
  struct Batch {
    DistanceCounts counts;
    double pairs = 0;
    double shortest_hops = 0;

    [[nodiscard]] double hops() const {
      return counts.pairs() > 0 ? counts.mean() * counts.pairs() : 0;
    }
  };
  const Adjacency all = group_by_key<NodeId>(nodes, nodes, [&](std::size_t node, const auto& emit) {
    for (const Adjacency* links : {&hierarchy.providers(), &hierarchy.customers(),
                                   &hierarchy.peers(), &hierarchy.siblings()}) {
      for (const NodeId other : (*links)[node]) emit(node, other);
    }
  });
  const auto search = [&](Announcements& announcements, std::span<const NodeId> origins) {
    Batch batch{.pairs = static_cast<double>(origins.size()) * (nodes - 1)};
    std::vector<LaneSet> routed(nodes);
    announcements.follow_policy([&](NodeId node, std::size_t hops, const LaneSet& lanes) {
      std::vector<double>& pairs_at = batch.counts.pairs_at;
      if (hops == pairs_at.size()) pairs_at.push_back(0);
      pairs_at[hops] += lanes.count();
      routed[node] |= lanes;
      return lanes;
    });

    announcements.start(origins);
    announcements.sweep(all, false, [&](NodeId node, std::size_t hops, LaneSet& lanes) {
      batch.shortest_hops += static_cast<double>(hops * (lanes & routed[node]).count());
      // No pair's shortest path is longer than its route.
      if (hops >= batch.counts.longest()) lanes = {};
      return lanes;
    });
    return batch;
  };
  const std::vector<Batch> batches = search_batches(hierarchy, seed, work_limit, search);
  const auto over_batches = [&](const auto& parts) { return ratio_over(batches, nodes, parts); };
  Routes routes{
      over_batches([](const Batch& of) { return std::pair(of.counts.pairs(), of.pairs); }),
      over_batches([](const Batch& of) { return std::pair(of.hops(), of.counts.pairs()); }),
      over_batches([](const Batch& of) { return std::pair(of.hops(), of.shortest_hops); })};
  for (const Batch& batch : batches) routes.counts.add(batch.counts.pairs_at);
  return routes;
}

Cones measure_cones(const Hierarchy& hierarchy, Seed seed, std::size_t work_limit) {
  const NodeId nodes = hierarchy.size();
  if (nodes == 0) return {};
  std::vector<std::vector<Count>> below(thread_count());
  const auto search = [&](Announcements& announcements, std::span<const NodeId> origins) {
    std::vector<Count>& counts = below[thread_index()];
    counts.resize(nodes);
    std::pair<double, double> members_and_origins(origins.size(), origins.size());

    announcements.sweep(hierarchy.providers(), false,
                        [&](NodeId node, std::size_t, const LaneSet& lanes) {
                          const Count members = lanes.count();
                          counts[node] += members;
                          members_and_origins.first += members;
                          return lanes;
                        });
    return members_and_origins;
  };
  const auto batches = search_batches(hierarchy, seed, work_limit, search);
  Cones cones{ratio_over(batches, nodes, std::identity()), std::vector<double>(nodes)};
  for (const std::vector<Count>& counts : below) {
    for (NodeId node = 0; node < counts.size(); ++node) cones.sizes[node] += counts[node];
  }
  const double scale = ratio(batch_count(nodes), batches.size());
  for (double& size : cones.sizes) size = 1 + scale * size;
  return cones;
}

bool takes_attacker_in_tie(NodeId node, std::size_t hijack, Seed seed) {
  return (coins_of(node, hijack, seed) >> hijack % 64 & 1) != 0;
}

std::vector<double> hijack_impacts(const Hierarchy& hierarchy, std::span<const Hijack> hijacks,
                                   Seed seed) {
  const auto other_side = [](const LaneSet& lanes) {
    return LaneSet{{lanes.words[2], lanes.words[3], lanes.words[0], lanes.words[1]}};
  };
  std::vector<double> impacts(hijacks.size());
  std::vector<Announcements> of_thread(thread_count(), Announcements(hierarchy));
  parallel_chunks(hijacks.size(), hijacks_at_once, [&](std::size_t begin, std::size_t end) {
    std::vector<NodeId> origins(lane_count, no_node);
    for (std::size_t lane = 0; lane < end - begin; ++lane) {
      origins[lane] = hijacks[begin + lane].attacker;
      origins[lane + hijacks_at_once] = hijacks[begin + lane].victim;
    }
    Announcements& announcements = of_thread[thread_index()];
    announcements.start(origins);
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      if (origins[lane] != no_node)
        announcements.close(origins[lane], other_side(LaneSet::only(lane)));
    }
    LaneCounts counts;
    announcements.follow_policy([&](NodeId node, std::size_t /*hops*/, LaneSet& lanes) {
      const LaneSet rivals = other_side(lanes);
      const LaneSet closed = lanes | rivals;
      const std::uint64_t low = coins_of(node, begin, seed);
      const std::uint64_t high = coins_of(node, begin + 64, seed);
      lanes = lanes & (~rivals | LaneSet{{low, high, ~low, ~high}});
      counts.add(lanes);
      return closed;
    });
    for (std::size_t lane = 0; lane < end - begin; ++lane)
      impacts[begin + lane] = ratio(counts.of(lane), hierarchy.size() - 2);
  });
  return impacts;
}

std::vector<double> impacts_of_tier(const Hierarchy& hierarchy, std::span<const NodeId> clique,
                                    Tier tier, Seed seed) {
  std::vector<NodeId> attackers;
  for (NodeId node = 0; node < hierarchy.size(); ++node) {
    const Tier below_clique = hierarchy.customers()[node].empty() ? Tier::stub : Tier::transit;
    if ((std::ranges::binary_search(clique, node) ? Tier::clique : below_clique) == tier)
      attackers.push_back(node);
  }
  if (attackers.empty() || hierarchy.size() < 3) return {};
  const std::size_t batches = std::clamp<std::size_t>(350'000 / hierarchy.size(), 2, 32);
  Random random(seed);
  std::vector<Hijack> hijacks(batches * hijacks_at_once);
  for (auto& [victim, attacker] : hijacks) {
    attacker = random.pick(attackers);
    victim = (attacker + 1 + random.below(hierarchy.size() - 1)) % hierarchy.size();
  }
  return hijack_impacts(hierarchy, hijacks, seed);
}

}  // namespace topoforge
