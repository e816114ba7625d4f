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

Summary anf_distances(const Graph& graph, const NodeHash& hash) {
  Balls balls(graph, Sketch::hyperloglog);
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    balls.mark_hash(node, hash(node));
  }
  Reach reach(graph.node_count());
  balls.grow(reach);
  return summarise(std::move(reach));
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

}  // namespace

Distances measure_distances(const Graph& graph, const DistanceOptions& options) {
  return measure_distances(graph, breadth_first_order(graph), options);
}

Distances measure_distances(const Graph& graph, const BreadthFirstOrder& order,
                            const DistanceOptions& options) {
  if (graph.arc_count() == 0) return {};
  const auto or_default = [](std::size_t chosen, double otherwise) {
    return chosen > 0 ? chosen : static_cast<std::size_t>(otherwise);
  };
  const double batch_work = wide_batch_work(graph, order.depth());
  if (options.method == DistanceMethod::anf) {
    // A round of ANF costs about as much as three of BFS.
    const double affordable = std::clamp(estimate_budget / (3 * batch_work), 4.0, 32.0);
    return pool_replicates(DistanceMethod::anf, or_default(options.replicates, affordable), options,
                           [&](Seed seed) {
                             return anf_distances(graph, {seed, options.names});
                           });
  }

  if (options.method != DistanceMethod::sampled) {
    const ExactSearch search(graph, order);
    if (options.method == DistanceMethod::exact || search.work() <= exact_budget) {
      Summary exact = summarise(search.run(options.progress));
      return {DistanceMethod::exact, std::move(exact.counts), exact.mean, exact.closeness, {}};
    }
  }
  constexpr double usual_replicates = 8;
  const bool affords_wide = usual_replicates * batch_work <= estimate_budget;
  const std::size_t sources = options.sources > 0
                                  ? options.sources
                                  : lanes_of(affords_wide ? Sketch::bits512 : Sketch::bits64);
  return pool_replicates(DistanceMethod::sampled, or_default(options.replicates, usual_replicates),
                         options, [&](Seed seed) {
                           return sampled_distances(
                               graph, order,
                               {sources, {seed, options.names}, !options.wants_closeness});
                         });
}

}  // namespace topoforge
