// The last steps toward the original's latencies leave the links as they are, and so cannot spoil
// what has been steered. Both are hill climbs that measure the shortest paths after each few moves:
// one moves nodes, and one exchanges and adjusts latencies.

#include "sample/attributes/latencies.hpp"

#include <numeric>

#include "io/attributes/known_attributes.hpp"
#include "measure/centrality/betweenness.hpp"
#include "measure/links/path_lengths.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

/// Found by trial on the Topology Zoo and on Rocketfuel's maps.
struct LatencyTuning {
  /// The work in all, and that of one link in a search from one source. A step is about a
  /// nanosecond.
  double steps = 1e8;
  double steps_per_searched_link = 6;
  double most_trials = 3000;
  double least_trials = 20;
  std::size_t sources = 128;
  /// The misses at which a figure adds 1 to the loss, and the loss at which climbing stops.
  double tolerance = 0.01;
  double tail_tolerance = 0.025;
  double negligible_loss = 0.3;
  /// A trial makes a move for each so many nodes, on average.
  NodeId nodes_per_move = 60;
  /// Moves hardly change the mean distance between a larger graph's nodes.
  NodeId most_nodes_for_stretch = 150;
  /// How many times as much work goes into exchanging latencies.
  double exchange_effort = 6;
  /// The share of the links that a trial may touch, for each per cent that the mean path is off.
  double exchanges_per_shortfall = 0.05;
  /// A long link exchanges with the busiest of up to so many.
  int most_rivals = 30;
  /// The share of the trials that change one latency instead, and by what share at most.
  double adjusting_share = 0.4;
  double adjustment = 0.2;
};
constexpr LatencyTuning tuning;

double loss_of(double value, double target, double tolerance) {
  return target > 0 ? std::pow((value / target - 1) / tolerance, 2) : 0;
}

PathLengths paths_of(const EdgeList& graph, std::span<const double> lengths, Seed seed) {
  // A sample of the sources would be a little different from all of them.
  const bool is_exact = graph.node_count <= 3 * tuning.sources;
  return measure_path_lengths(
      graph.node_count, graph.edges, lengths,
      {.most_sources = is_exact ? graph.node_count : tuning.sources, .seed = seed});
}

double loss_of(const PathLengths& paths, const PathTargets& targets) {
  return loss_of(paths.mean.value, targets.mean, tuning.tolerance) +
         loss_of(paths.percentile_95.value, targets.percentile_95, tuning.tail_tolerance);
}

/// 0 if too few can be afforded to be of use.
double trials_for(const EdgeList& graph) {
  const double sources = std::min<double>(graph.node_count, 2.0 * tuning.sources);
  const double trials = tuning.steps / (tuning.steps_per_searched_link * sources *
                                        static_cast<double>(graph.edges.size()));
  return trials < tuning.least_trials ? 0 : std::min(trials, tuning.most_trials);
}

/// Tries `move()` on `state`, and goes back unless `loss(limit)` has fallen. That may
/// stop early, with any value from `limit` up.
template <class State, class Move, class Loss>
void climb(const EdgeList& graph, double effort, State& state, const Move& move, const Loss& loss) {
  const double trials = trials_for(graph);
  if (trials == 0) return;
  double least = loss(std::numeric_limits<double>::infinity());
  for (auto left = static_cast<std::size_t>(effort * trials);
       left > 0 && least > tuning.negligible_loss; --left) {
    const State before = state;
    move();
    if (const double now = loss(least); now < least) {
      least = now;
    } else {
      state = before;
    }
  }
}

/// Gives the k-th longest of the links that have a latency the k-th highest. Returns them in that
/// order.
std::vector<Count> deal_by_length(std::span<double> latencies, std::span<const double> lengths) {
  std::vector<Count> links;
  std::vector<double> values;
  for (Count link = 0; link < latencies.size(); ++link) {
    if (std::isnan(latencies[link])) continue;
    links.push_back(link);
    values.push_back(latencies[link]);
  }
  std::ranges::stable_sort(links, {}, [&](Count link) { return lengths[link]; });
  std::ranges::sort(values);
  for (std::size_t rank = 0; rank < links.size(); ++rank) latencies[links[rank]] = values[rank];
  return links;
}

/// `links` are in the order of their lengths.
void exchange_latencies(const EdgeList& graph, std::span<const Count> links,
                        const PathTargets& targets, double effort, Seed seed,
                        Buffer<double>& latencies) {
  if (trials_for(graph) == 0) return;
  const std::vector<double> loads = rough_edge_loads(graph);
  Random random(seed);
  double shortfall = 0;
  const auto draw_long_link = [&] {
    return links[links.size() - static_cast<std::size_t>(std::pow(links.size(), random.unit()))];
  };
  // Half of the trials take only exchanges that move the mean the right way on the present routes.
  const auto exchange = [&] {
    const bool is_aimed = random.below(2) == 0;
    const double size = std::min(tuning.exchanges_per_shortfall * std::abs(shortfall), 0.1) *
                        static_cast<double>(links.size());
    for (auto left = static_cast<std::size_t>(1 + (is_aimed ? size : 2) * random.unit()); left > 0;
         --left) {
      // The few long links and the busy ones decide the paths.
      const Count one = draw_long_link();
      Count other = random.pick(links);
      for (int rival = random.below(tuning.most_rivals); rival > 0; --rival)
        other = std::ranges::max(other, random.pick(links), {},
                                 [&](Count link) { return loads[link]; });
      const double gain = (loads[one] - loads[other]) * (latencies[other] - latencies[one]);
      if (!is_aimed || gain * shortfall > 0) std::swap(latencies[one], latencies[other]);
    }
  };
  // The model knows a latency only to within its cell of the histogram, and the highest matter
  // most.
  const double total = std::reduce(latencies.begin(), latencies.end());
  const auto is_whole = [](double value) { return value == std::round(value); };
  const bool are_whole = std::ranges::all_of(latencies, is_whole);
  const auto move = [&] {
    if (random.unit() >= tuning.adjusting_share) return exchange();
    double& latency = latencies[draw_long_link()];
    latency *= 1 + tuning.adjustment * (2 * random.unit() - 1);
    if (are_whole) latency = std::round(latency);
  };
  climb(graph, tuning.exchange_effort * effort, latencies, move, [&](double limit) {
    const PathLengths paths = paths_of(graph, latencies, seed);
    const double loss =
        loss_of(paths, targets) +
        loss_of(std::reduce(latencies.begin(), latencies.end()), total, tuning.tolerance);
    if (loss < limit && targets.mean > 0) shortfall = 1 - paths.mean.value / targets.mean;
    return loss;
  });
}

}  // namespace

void polish_places(const EdgeList& graph, Locations& locations, double effort, Seed seed) {
  const Geography& geography = locations.geography();
  if (geography.space == Space::latency) return;
  Random random(seed);
  Places places = locations.places();
  const auto move = [&] {
    const NodeId node = random.below(graph.node_count);
    if (random.below(2) == 0) {
      places.of_node[node] = locations.draw_place(node, random);
    } else {
      std::swap(places.of_node[node],
                places.of_node[random.below(4) == 0 ? locations.draw_nearby(node, random)
                                                    : locations.draw_in_area(node, random)]);
    }
  };
  const auto loss = [&](double limit) {
    const std::vector<double> lengths = lengths_of(graph.edges, places);
    double logs = 0;
    for (const double length : lengths) logs += log_length(length, geography.mean_length);
    const double of_links =
        loss_of(ratio(std::reduce(lengths.begin(), lengths.end()), lengths.size()),
                geography.mean_length, tuning.tolerance) +
        loss_of(ratio(logs, lengths.size()), geography.mean_log_length, tuning.tail_tolerance);
    if (of_links >= limit) return of_links;
    const PathLengths paths = paths_of(graph, lengths, seed);
    const double of_both = of_links + loss_of(paths, geography.paths);
    if (of_both >= limit || graph.node_count > tuning.most_nodes_for_stretch) return of_both;
    return of_both + loss_of(paths.mean.value / mean_direct_distance(places, seed).value,
                             geography.paths.mean / geography.mean_distance, tuning.tolerance);
  };
  const auto move_some = [&] {
    for (std::size_t moves = 1 + random.below(1 + 2 * graph.node_count / tuning.nodes_per_move);
         moves > 0; --moves)
      move();
  };
  climb(graph, effort, places.of_node, move_some, loss);
  for (NodeId node = 0; node < graph.node_count; ++node) locations[node] = places.of_node[node];
}

void add_places(const Geography& geography, const Places& places, double effort, Seed seed,
                Sample& sample) {
  const EdgeList& graph = sample.graph;
  if (geography.space != Space::latency) sample.node_attributes = attributes_of(places);
  const auto own = std::ranges::find(sample.edge_attributes, "latency_ms", &Attribute::name);
  if (own == sample.edge_attributes.end()) {
    if (geography.space != Space::earth) return;
    const KnownAttribute& known = *known_attribute("latency_ms");
    const std::vector<double> latencies = link_latencies(graph.edges, {}, places);
    sample.edge_attributes.push_back(
        {"latency_ms", known.type, known.merge, {latencies.begin(), latencies.end()}});
    return;
  }
  // Unsteered links take no notice of places, and their latencies go by blocks.
  if (effort == 0) return;
  Buffer<double>& latencies = own->numbers;
  const std::vector<Count> links = deal_by_length(latencies, lengths_of(graph.edges, places));
  if (links.size() < latencies.size() || links.empty()) return;
  exchange_latencies(graph, links, geography.latencies, effort, seed, latencies);
}

}  // namespace topoforge
