// Chooses how to measure distances, and pools estimates. The exact search is used while its
// predicted work fits a budget. Otherwise several independent estimates are made, from samples of
// sources or by HyperANF. Their mean is the result, and their spread gives its standard error.

#include "measure/distance/distances.hpp"

#include <algorithm>

#include "measure/distance/exact_search.hpp"
#include "measure/distance/sampled_search.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

/// Work is counted in rows that Balls merges, never in time, so that the choice is the same
/// everywhere. One core merges some hundreds of millions a second.
constexpr double exact_budget = 4e9;
constexpr double estimate_budget = 5e8;

struct Summary {
  DistanceCounts counts;
  double mean = 0;
  double closeness = 0;
};

double closeness_of(const NodeReach& node) {
  return node.reached > 0 ? node.reached / node.distance_sum : 0;
}

Summary summarise(Reach&& reach) {
  double total = 0;
  for (const NodeReach& node : reach.nodes) total += closeness_of(node);
  DistanceCounts counts{std::move(reach.pairs_at)};
  const double mean = counts.mean();
  return {std::move(counts), mean, ratio(total, reach.nodes.size())};
}

/// Most of a sample's error comes from sources that happen to be central, or remote. In a connected
/// undirected graph, sources that are on average x hops too central make their distances to all
/// nodes x too short, and those among themselves 2x. The gap between the two means thus measures x,
/// and taking it out leaves about a tenth of the error.
Summary summarise_without_shift(Reach&& reach, std::span<const NodeId> sample) {
  NodeReach among;
  for (const NodeId node : sample) {
    among.reached += reach.nodes[node].reached;
    among.distance_sum += reach.nodes[node].distance_sum;
  }
  const double shift = among.distance_sum / among.reached - DistanceCounts{reach.pairs_at}.mean();
  for (auto& [reached, distance_sum] : reach.nodes)
    distance_sum = std::max(reached, distance_sum - shift * reached);
  Summary estimate = summarise(std::move(reach));
  estimate.mean -= shift;
  return estimate;
}

Summary sampled_distances(const Graph& graph, const BreadthFirstOrder& order,
                          const Sampling& sampling) {
  auto [reach, sources] = search_from_sample(graph, order, sampling);
  if (sampling.spares_small_components) {
    DistanceCounts counts{std::move(reach.pairs_at)};
    const double mean = counts.mean();
    return {std::move(counts), mean, undefined};
  }
  if (graph.directed() || order.components.size() > 1) return summarise(std::move(reach));
  return summarise_without_shift(std::move(reach), sources);
}

Reach anf_reach(const Graph& graph, const NodeHash& hash) {
  Balls balls(graph, Sketch::hyperloglog);
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    balls.mark_hash(node, hash(node));
  }
  Reach reach(graph.node_count());
  balls.grow(reach);
  return reach;
}

Distances pool_replicates(DistanceMethod method, std::size_t replicates,
                          const DistanceOptions& options,
                          const std::function<Summary(Seed)>& estimate) {
  std::vector<Summary> estimates(replicates);
  ProgressCounter counter(options.progress, replicates);
  parallel_for(replicates, [&](std::size_t replicate) {
    estimates[replicate] = estimate(derive_seed(options.seed, replicate));
    counter.advance();
  });
  DistanceCounts counts;
  Moments mean;
  Moments closeness;
  Moments effective_diameter;
  for (const Summary& one : estimates) {
    counts.add(one.counts.pairs_at, ratio(1, replicates));
    closeness.add(one.closeness);
    if (one.counts.longest() == 0) continue;
    mean.add(one.mean);
    effective_diameter.add(one.counts.effective_diameter());
  }
  return {method,
          std::move(counts),
          mean.mean(),
          closeness.mean(),
          {mean.standard_error(), closeness.standard_error(), effective_diameter.standard_error()}};
}

/// Nothing if the options ask for an estimate, or leave the choice and the search is too long.
std::optional<Reach> exact_reach(const Graph& graph, const BreadthFirstOrder& order,
                                 const DistanceOptions& options) {
  if (options.method == DistanceMethod::anf || options.method == DistanceMethod::sampled) return {};
  const ExactSearch search(graph, order);
  if (options.method != DistanceMethod::exact && search.work() > exact_budget) return {};
  return search.run(options.progress);
}

struct EstimateSize {
  std::size_t replicates;
  std::size_t sources;
};

EstimateSize choose_size(const Graph& graph, const BreadthFirstOrder& order,
                         const DistanceOptions& options) {
  constexpr double usual_replicates = 8;
  const double affordable = estimate_budget / wide_batch_work(graph, order.depth());
  // A round of ANF costs about as much as three of BFS.
  const double replicates = options.method == DistanceMethod::anf
                                ? std::clamp(affordable / 3, 4.0, 32.0)
                                : usual_replicates;
  const Sketch sketch = affordable >= usual_replicates ? Sketch::bits512 : Sketch::bits64;
  return {options.replicates > 0 ? options.replicates : static_cast<std::size_t>(replicates),
          options.sources > 0 ? options.sources : lanes_of(sketch)};
}

}  // namespace

Distances measure_distances(const Graph& graph, const DistanceOptions& options) {
  return measure_distances(graph, breadth_first_order(graph), options);
}

Distances measure_distances(const Graph& graph, const BreadthFirstOrder& order,
                            const DistanceOptions& options) {
  if (graph.arc_count() == 0) return {};
  if (std::optional<Reach> reach = exact_reach(graph, order, options)) {
    Summary exact = summarise(std::move(*reach));
    return {DistanceMethod::exact, std::move(exact.counts), exact.mean, exact.closeness, {}};
  }
  const EstimateSize size = choose_size(graph, order, options);
  if (options.method == DistanceMethod::anf) {
    return pool_replicates(DistanceMethod::anf, size.replicates, options, [&](Seed seed) {
      return summarise(anf_reach(graph, {seed, options.names}));
    });
  }
  return pool_replicates(DistanceMethod::sampled, size.replicates, options, [&](Seed seed) {
    return sampled_distances(graph, order,
                             {size.sources, {seed, options.names}, !options.wants_closeness});
  });
}

std::vector<NodeCloseness> closeness_per_node(const Graph& graph, const BreadthFirstOrder& order,
                                              const DistanceOptions& options) {
  std::vector<NodeCloseness> closeness(graph.node_count());
  if (graph.arc_count() == 0) return closeness;
  if (const std::optional<Reach> reach = exact_reach(graph, order, options)) {
    for (NodeId node = 0; node < closeness.size(); ++node)
      closeness[node] = {closeness_of(reach->nodes[node])};
    return closeness;
  }
  const EstimateSize size = choose_size(graph, order, options);
  Reach pooled(graph.node_count());
  const auto estimate = [&](std::size_t replicate) {
    const NodeHash hash{derive_seed(options.seed, replicate), options.names};
    if (options.method == DistanceMethod::anf) return anf_reach(graph, hash);
    return search_from_sample(
               graph, order,
               {.sources = size.sources, .hash = hash, .fills_in_short_reaches = false})
        .reach;
  };
  parallel_in_order(size.replicates, thread_count(), estimate,
                    [&](std::size_t /*replicate*/, const Reach& reach) { pooled.add(reach); });
  // A node that reaches few of the sources is badly measured by them, and quick to search from.
  const double enough_reached = 2 * static_cast<double>(size.replicates);
  LevelSearch search(graph.out());
  for (NodeId node = 0; node < closeness.size(); ++node) {
    const bool is_estimated = pooled.nodes[node].reached >= enough_reached;
    closeness[node] = {
        closeness_of(is_estimated ? pooled.nodes[node] : reach_of_node(search, node)),
        is_estimated};
  }
  return closeness;
}

}  // namespace topoforge
