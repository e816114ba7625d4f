#include "topoforge/measure/distances.hpp"

#include <tsl/robin_set.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <optional>

#include "topoforge/base/random.hpp"
#include "topoforge/base/sort.hpp"
#include "topoforge/base/statistics.hpp"
#include "topoforge/graph/components.hpp"
#include "topoforge/measure/deep_search.hpp"

namespace topoforge {
namespace {

constexpr std::size_t narrow_lanes = 8 * row_bytes(Sketch::bits64);
constexpr std::size_t wide_lanes = 8 * row_bytes(Sketch::bits512);

/// Work is counted in merged rows, never in time, so that the choice is the same everywhere.
/// One core merges some hundreds of millions a second.
constexpr double exact_budget = 4e9;
constexpr double estimate_budget = 5e8;

struct Estimate {
  DistanceCounts counts;
  double mean = 0;
  double closeness = 0;
};

double closeness_of(const NodeReach& node) {
  return node.reached > 0 ? node.reached / node.distance_sum : 0;
}

Estimate summarise(Reach&& reach) {
  double total = 0;
  for (const NodeReach& node : reach.nodes) total += closeness_of(node);
  DistanceCounts counts{std::move(reach.pairs_at)};
  const double mean = counts.mean();
  return {std::move(counts), mean, ratio(total, reach.nodes.size())};
}

std::size_t largest_size(const Groups<NodeId>& components) {
  Count largest = 0;
  for (std::size_t index = 0; index < components.size(); ++index) {
    largest = std::max(largest, components.size_of(index));
  }
  return largest;
}

/// Components cannot reach each other, so all of them use the same lanes at once. Nodes that are
/// near in breadth-first order arrive everywhere at about the same time, which saves rounds.
Estimate exact_distances(const Graph& graph, const Groups<NodeId>& components,
                         const Progress& progress) {
  const std::size_t largest = largest_size(components);
  const Sketch sketch = largest <= narrow_lanes ? Sketch::bits64 : Sketch::bits512;
  const std::size_t batches = divide_up(largest, wide_lanes);
  ProgressCounter counter(progress, batches);
  std::atomic<std::size_t> next_batch = 0;
  // The sums are whole numbers, so the order in which threads add to them does not matter.
  std::mutex mutex;
  Reach total(graph.node_count());
  DistanceCounts counts;
  parallel_for(std::min(batches, thread_count()), [&](std::size_t /*worker*/) {
    Balls balls(graph, sketch);
    Reach reach(graph.node_count());
    for (std::size_t batch = next_batch++; batch < batches; batch = next_batch++) {
      for (std::size_t component = 0; component < components.size(); ++component) {
        const std::span<const NodeId> nodes = components[component];
        const std::size_t end = std::min(nodes.size(), (batch + 1) * wide_lanes);
        for (std::size_t place = batch * wide_lanes; place < end; ++place) {
          balls.mark_bit(nodes[place], place % wide_lanes);
        }
      }
      balls.grow(reach);
      counter.advance();
    }
    const std::scoped_lock lock(mutex);
    counts.add(reach.pairs_at);
    for (NodeId node = 0; node < graph.node_count(); ++node) {
      total.nodes[node].reached += reach.nodes[node].reached;
      total.nodes[node].distance_sum += reach.nodes[node].distance_sum;
    }
  });
  total.pairs_at = std::move(counts.pairs_at);
  return summarise(std::move(total));
}

struct NodeHash {
  Seed seed;
  std::span<const NodeId> names;

  std::uint64_t operator()(NodeId node) const {
    return derive_seed(seed, names.empty() ? node : names[node]);
  }
};

/// The `count` nodes of lowest hash. As a graph grows, they change as little as they can.
std::vector<NodeId> sample_nodes(std::span<const NodeId> nodes, std::size_t count,
                                 const NodeHash& hash) {
  if (nodes.size() <= count) return {nodes.begin(), nodes.end()};
  std::vector<std::uint64_t> lowest;  // A heap with the highest on top.
  for (const NodeId node : nodes) {
    const std::uint64_t key = pack_key(high_half(hash(node)), node);
    if (lowest.size() == count) {
      if (key > lowest.front()) continue;
      std::ranges::pop_heap(lowest);
      lowest.pop_back();
    }
    lowest.push_back(key);
    std::ranges::push_heap(lowest);
  }
  std::vector<NodeId> sample(count);
  std::ranges::transform(lowest, sample.begin(), low_half);
  return sample;
}

/// A plain search whose cost is that of the part it reaches.
NodeReach search_from(const Graph& graph, NodeId source) {
  NodeReach reach;
  tsl::robin_set<NodeId> seen{source};
  std::vector<NodeId> queue{source};
  for (std::size_t head = 0, distance = 1; head < queue.size(); ++distance) {
    const std::size_t level_end = queue.size();
    for (; head < level_end; ++head) {
      for (const NodeId neighbour : graph.out()[queue[head]]) {
        if (seen.insert(neighbour).second) queue.push_back(neighbour);
      }
    }
    reach.reached += static_cast<double>(queue.size() - level_end);
    reach.distance_sum += static_cast<double>((queue.size() - level_end) * distance);
  }
  return reach;
}

/// In a directed graph a node may reach too few sampled nodes to tell its closeness by. Such
/// nodes get the mean closeness of some of their kind, which are cheap to search from.
void fill_in_short_reaches(const Graph& graph, Reach& reach, Seed seed) {
  constexpr double enough_reached = 4;
  std::vector<NodeId> short_reaches;
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    if (reach.nodes[node].reached < enough_reached && graph.out().size_of(node) > 0) {
      short_reaches.push_back(node);
    }
  }
  Moments closeness;
  for (const NodeId node :
       sample_nodes(short_reaches, narrow_lanes, {derive_seed(seed, no_node)})) {
    closeness.add(closeness_of(search_from(graph, node)));
  }
  for (const NodeId node : short_reaches) reach.nodes[node] = {closeness.mean(), 1};
}

/// Most of a sample's error is that its nodes happen to be central, or remote. In a connected
/// undirected graph that shifts their distances among themselves twice as much as those to all
/// nodes, and so it can be measured and taken out. This leaves about a tenth of the error.
Estimate summarise_without_shift(Reach&& reach, std::span<const NodeId> sample) {
  NodeReach among;
  for (const NodeId node : sample) {
    among.reached += reach.nodes[node].reached;
    among.distance_sum += reach.nodes[node].distance_sum;
  }
  const double shift = among.distance_sum / among.reached - DistanceCounts{reach.pairs_at}.mean();
  for (auto& [reached, distance_sum] : reach.nodes)
    distance_sum = std::max(reached, distance_sum - shift * reached);
  Estimate estimate = summarise(std::move(reach));
  estimate.mean -= shift;
  return estimate;
}

/// Whether searches one by one beat growing balls, whose cost rises with the depth.
bool is_deep(const Graph& graph, std::span<const NodeId> nodes, Count depth, std::size_t sources) {
  if (graph.directed() || depth < 16 + sources / 4) return false;
  std::size_t arcs = 0;
  for (const NodeId node : nodes) arcs += graph.out().size_of(node);
  const bool is_nearly_a_tree = ratio(arcs, nodes.size()) < 2.1;
  return is_nearly_a_tree || depth > 32 + sources;
}

Estimate sampled_distances(const Graph& graph, const BreadthFirstOrder& order, std::size_t sources,
                           const NodeHash& hash) {
  const Groups<NodeId>& components = order.components;

  std::optional<Balls> balls;
  Buffer<double> weights(graph.node_count());
  Buffer<NodeId> scratch(graph.node_count());
  Reach reach(graph.node_count());
  std::vector<NodeId> sample;
  for (std::size_t component = 0; component < components.size(); ++component) {
    const std::span<const NodeId> nodes = components[component];
    sample = sample_nodes(nodes, sources, hash);
    const double weight = ratio(nodes.size(), sample.size());
    if (is_deep(graph, nodes, order.depths[component], sources)) {
      search_deep_component(graph, nodes, sample, weight, scratch, reach);
      continue;
    }
    if (!balls) balls.emplace(graph, sources <= narrow_lanes ? Sketch::bits64 : Sketch::bits512);
    for (std::size_t lane = 0; lane < sample.size(); ++lane) balls->mark_bit(sample[lane], lane);
    for (const NodeId node : nodes) weights[node] = weight;
  }
  if (balls) balls->grow(reach, weights);
  if (!graph.directed() && components.size() == 1)
    return summarise_without_shift(std::move(reach), sample);
  if (graph.directed()) fill_in_short_reaches(graph, reach, hash.seed);
  return summarise(std::move(reach));
}

Estimate anf_distances(const Graph& graph, const NodeHash& hash) {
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
                          const std::function<Estimate(Seed)>& estimate) {
  std::vector<Estimate> estimates(replicates);
  ProgressCounter counter(options.progress, replicates);
  parallel_for(replicates, [&](std::size_t replicate) {
    estimates[replicate] = estimate(derive_seed(options.seed, replicate));
    counter.advance();
  });
  DistanceCounts counts;
  Moments mean;
  Moments closeness;
  Moments effective_diameter;
  for (const Estimate& one : estimates) {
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
  if (graph.arc_count() == 0) return {};
  const auto size = static_cast<double>(graph.arc_count() + graph.node_count());
  const auto or_default = [](std::size_t chosen, double otherwise) {
    return chosen > 0 ? chosen : static_cast<std::size_t>(otherwise);
  };
  if (options.method == DistanceMethod::anf) {
    constexpr double usual_rounds = 20;
    const double affordable = std::clamp(estimate_budget / (usual_rounds * size), 4.0, 32.0);
    return pool_replicates(DistanceMethod::anf, or_default(options.replicates, affordable), options,
                           [&](Seed seed) {
                             return anf_distances(graph, {seed, options.names});
                           });
  }

  const BreadthFirstOrder order = breadth_first_order(graph);
  // A row changes at most once a round, and once for each lane.
  const double wide_batch_work = size * std::min<double>(order.depth + 1, wide_lanes);
  const auto batches = static_cast<double>(divide_up(largest_size(order.components), wide_lanes));
  if (options.method == DistanceMethod::exact ||
      (options.method == DistanceMethod::automatic && batches * wide_batch_work <= exact_budget)) {
    Estimate exact = exact_distances(graph, order.components, options.progress);
    return {DistanceMethod::exact, std::move(exact.counts), exact.mean, exact.closeness, {}};
  }
  constexpr double usual_replicates = 8;
  const bool affords_wide = usual_replicates * wide_batch_work <= estimate_budget;
  const std::size_t sources = or_default(options.sources, affords_wide ? wide_lanes : narrow_lanes);
  return pool_replicates(DistanceMethod::sampled, or_default(options.replicates, usual_replicates),
                         options, [&](Seed seed) {
                           return sampled_distances(graph, order, sources, {seed, options.names});
                         });
}

}  // namespace topoforge
