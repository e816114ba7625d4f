// The last steps toward the original's latencies leave the links as they are, and so cannot spoil
// what has been steered. Both are hill climbs that measure the shortest paths after each few moves:
// one moves nodes, and one exchanges the latencies of links that are about equally long.

#include "sample/attributes/latencies.hpp"

#include <numeric>

#include "io/attributes/known_attributes.hpp"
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
  double tail_tolerance = 0.02;
  double negligible_loss = 0.3;
  /// A trial makes a move for each so many nodes or links, on average.
  std::size_t items_per_move = 60;
  /// Moves hardly change the mean distance between a larger graph's nodes.
  NodeId most_nodes_for_stretch = 150;
  /// Latencies are exchanged between links whose ranks differ by up to this share.
  double rank_reach = 0.25;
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

/// Tries `move()` a few times on `state`, and goes back unless `loss(limit)` has fallen. That may
/// stop early, with any value from `limit` up.
template <class State, class Move, class Loss>
void climb(const EdgeList& graph, double effort, State& state, Random& random, const Move& move,
           const Loss& loss) {
  const double sources = std::min<double>(graph.node_count, 2.0 * tuning.sources);
  const double trials = tuning.steps / (tuning.steps_per_searched_link * sources *
                                        static_cast<double>(graph.edges.size()));
  if (trials < tuning.least_trials) return;
  double least = loss(std::numeric_limits<double>::infinity());
  for (double left = effort * std::min(trials, tuning.most_trials);
       left > 0 && least > tuning.negligible_loss; --left) {
    const State before = state;
    for (std::size_t moves = 1 + random.below(1 + 2 * state.size() / tuning.items_per_move);
         moves > 0; --moves)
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

}  // namespace

void polish_places(const EdgeList& graph, Locations& locations, double effort, Seed seed) {
  const Geography& geography = locations.geography();
  if (geography.mean_length == 0) return;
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
  climb(graph, effort, places.of_node, random, move, loss);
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
  if (links.size() < latencies.size()) return;
  Random random(seed);
  const auto move = [&] {
    const std::size_t rank = random.below(links.size());
    const auto reach = static_cast<std::size_t>(
        tuning.rank_reach * static_cast<double>(links.size()) * std::pow(random.unit(), 2));
    // The few long links decide the paths.
    const std::size_t one = std::max(rank, random.below(links.size()));
    std::swap(latencies[links[one]], latencies[links[one - std::min(one, 1 + reach)]]);
  };
  climb(graph, effort, latencies, random, move, [&](double /*limit*/) {
    return loss_of(paths_of(graph, latencies, seed), geography.latencies);
  });
}

}  // namespace topoforge
