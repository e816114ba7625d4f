#include "sample/steer/steering.hpp"

#include <numeric>

#include "graph/components.hpp"
#include "measure/distance/path_summary.hpp"
#include "measure/local/cores.hpp"
#include "measure/local/degrees.hpp"
#include "sample/steer/annealer.hpp"
#include "sample/swap/connect.hpp"
#include "topoforge/error.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

constexpr double first_temperature = 1;
constexpr double last_temperature = 0.3;
constexpr double longest_stretch = 3;
/// Misses that add up to less than this are near the error of measuring paths by samples.
constexpr double close_enough = 0.003;

/// A graph of this size that is on its targets cools by several rounds' worth in each.
constexpr std::size_t least_links_to_hurry = 200'000;
constexpr std::size_t settled_stride = 5;

constexpr double usual_swap_cost = 120;

/// The mean, over the links, of the lower degree at their ends.
double mean_lower_degree(const EdgeList& graph) {
  const Degrees degrees = count_degrees(graph);
  std::uint64_t sum = 0;
  for (const auto [source, target] : graph.edges)
    sum += std::min(degrees.out[source], degrees.out[target]);
  return ratio(sum, graph.edges.size());
}

/// How much work a sample gets. It is at most linear in the links, and never depends on the clock.
struct Budget {
  Budget(const EdgeList& graph, const SteeringOptions& options) {
    const std::size_t links = graph.edges.size();
    const auto size = static_cast<double>(links);
    rounds = std::clamp<std::size_t>(200'000 / links, 50, 200);
    // A large graph's figures average over more nodes, and need fewer swaps a link to settle.
    const double per_link = 0.7 * std::clamp(std::pow(size / 30'000, -0.25), 0.15, 1.0);
    attempts_per_round = options.effort * (per_link * size + std::min(6000.0, 30 * size));
    // A swap visits common neighbours, which would make a dense graph's time more than linear.
    attempts_per_round *= std::min(1.0, usual_swap_cost / mean_lower_degree(graph));
    // A few arcs can change a directed graph's paths greatly, so trials do more of the work there.
    trials = static_cast<std::size_t>(
        options.effort * std::clamp((options.directed ? 6e6 : 1.5e6) / size, 10.0, 2000.0));
  }

  std::size_t rounds;
  double attempts_per_round;
  std::size_t trials;
};

/// The sample as it is at one moment.
struct Snapshot {
  explicit Snapshot(Graph its_graph)
      : graph(std::move(its_graph)), order(breadth_first_order(graph)) {}

  [[nodiscard]] bool is_connected() const { return order.components.size() == 1; }

  Graph graph;
  BreadthFirstOrder order;
};

class Steering {
 public:
  Steering(const Links& links, EdgeSwapper& swapper, const Targets& targets,
           const SteeringOptions& options)
      : links_(links),
        swapper_(swapper),
        targets_(targets),
        options_(options),
        random_(options.seed),
        annealer_(links, swapper, targets, random_),
        budget_(links.list, options),
        counter_(options.progress, 2 * budget_.rounds) {}

  /// The misses, if they are so small that there is nothing to steer, as where degrees fix the
  /// graph.
  [[nodiscard]] std::optional<Misses> negligible_misses() const {
    constexpr double rounding = 1e-6;
    if (local_misses().total() > rounding) return std::nullopt;
    const Snapshot now = snapshot();
    const Misses misses = measure(now, options_.seed);
    // Paths are measured by samples, and so cannot be held to as close a limit. Those of a chain or
    // a ring can only seem to miss.
    const bool is_chain = !options_.directed && max_degree(now.graph) <= 2;
    return misses.total() <= close_enough || is_chain ? std::optional(misses) : std::nullopt;
  }

  /// Cools the local energies, while feedback from the measured paths sets their bias.
  void anneal() {
    for (std::size_t round = 0; round < budget_.rounds;) {
      const double cooled =
          std::pow(last_temperature / first_temperature, ratio(round, budget_.rounds - 1));
      // Triangles are the slowest to build, so a graph that is short of them gets longer rounds.
      const double stretch =
          std::min(std::fmax(-100 * annealer_.figures().clustering_error(), 1.0), longest_stretch);
      annealer_.try_swaps(static_cast<std::size_t>(stretch * budget_.attempts_per_round),
                          first_temperature * cooled);
      const Snapshot now = connected_snapshot();
      annealer_.press_on();
      Misses misses = local_misses();
      if (targets_.of("mean_path_length") > 0) {
        measure_paths(now, random_(), misses);
        annealer_.bias_paths(misses.mean_path_length);
      }
      const std::size_t stride = is_settled(now, misses) ? settled_stride : 1;
      const std::size_t next = std::min(round + stride, budget_.rounds);
      for (; round < next; ++round) counter_.advance();
    }
  }

  /// Keeps a batch of swaps only if the graph as a whole has come closer.
  Misses polish() {
    const Seed sources = random_();  // The same in each trial, or chance would pose as progress.
    Misses best = measure(snapshot(), sources);
    const double most_attempts =
        budget_.attempts_per_round / std::max(ratio(budget_.trials, 20), 1.0);
    double attempts = most_attempts;
    for (std::size_t trial = 0; trial < budget_.trials && best.total() > close_enough; ++trial) {
      const std::size_t made =
          annealer_.try_revocable_swaps(static_cast<std::size_t>(attempts) + 1, last_temperature);
      std::optional<Misses> misses;
      if (made > 0) {
        if (const Snapshot now = snapshot(); now.is_connected()) misses = measure(now, sources);
      }
      const bool is_better = misses && misses->total() < best.total();
      if (is_better) best = *misses;
      if (!is_better) annealer_.take_back();
      // Batches settle at the size at which about one in five is kept.
      attempts = std::min(attempts * (is_better || made < 2 ? 1.3 : 0.935), most_attempts);
      if (trial % (budget_.trials / budget_.rounds + 1) == 0) counter_.advance();
    }
    return best;
  }

 private:
  [[nodiscard]] Snapshot snapshot() const {
    if (!options_.directed) return Snapshot(annealer_.neighbourhoods().graph());
    Buffer<Edge> edges;
    links_.append_edges(edges, true);
    return Snapshot(Graph(links_.list.node_count, edges, true));
  }

  /// The annealer sees only small pieces break off.
  Snapshot connected_snapshot() {
    if (Snapshot now = snapshot(); now.is_connected()) return now;
    if (!connect_by_swaps(swapper_, random_))
      throw DataError("the steering could not keep the graph connected");
    annealer_.recount();
    return snapshot();
  }

  [[nodiscard]] Misses local_misses() const {
    const LocalFigures& figures = annealer_.figures();
    return {figures.assortativity_error(), figures.clustering_error(),
            figures.neighbour_degree_error(), figures.knn_error()};
  }

  void measure_paths(const Snapshot& now, Seed sources, Misses& misses) const {
    const PathSummary paths = summarise_paths(now.graph, now.order, 1, sources);
    misses.mean_path_length = paths.mean_path_length / targets_.of("mean_path_length") - 1;
    misses.closeness = ratio(paths.closeness, targets_.of("closeness")) - 1;
  }

  [[nodiscard]] double coreness_miss(const Snapshot& now) const {
    const auto sum = [](const auto& values) {
      return std::reduce(values.begin(), values.end(), 0.0);
    };
    const double wanted = sum(links_.coreness);
    if (wanted == 0) return undefined;
    const Onion onion =
        options_.directed ? peel_onion(annealer_.neighbourhoods().graph()) : peel_onion(now.graph);
    return sum(onion.coreness) / wanted - 1;
  }

  [[nodiscard]] Misses measure(const Snapshot& now, Seed sources) const {
    Misses misses = local_misses();
    parallel_for(2, [&](std::size_t task) {
      if (task == 1) {
        misses.coreness = coreness_miss(now);
      } else if (targets_.of("mean_path_length") > 0) {
        measure_paths(now, sources, misses);
      }
    });
    return misses;
  }

  /// Whether a large graph is on its targets already, so that it can be cooled in fewer rounds.
  [[nodiscard]] bool is_settled(const Snapshot& now, Misses but_coreness) const {
    constexpr double limit = 2 * close_enough;
    if (links_.list.edges.size() < least_links_to_hurry || but_coreness.total() > limit)
      return false;
    but_coreness.coreness = coreness_miss(now);
    return but_coreness.total() <= limit;
  }

  const Links& links_;
  EdgeSwapper& swapper_;
  const Targets& targets_;
  const SteeringOptions& options_;
  Random random_;
  Annealer annealer_;
  Budget budget_;
  ProgressCounter counter_;
};

}  // namespace

double Misses::total() const {
  double sum = 0;
  for (const double miss :
       {assortativity, clustering, neighbour_degree, knn, coreness, mean_path_length, closeness}) {
    if (!std::isnan(miss)) sum += std::abs(miss);
  }
  return sum;
}

Misses steer(const Links& links, EdgeSwapper& swapper, const Targets& targets,
             const SteeringOptions& options) {
  Steering steering(links, swapper, targets, options);
  if (const auto misses = steering.negligible_misses()) return *misses;
  steering.anneal();
  return steering.polish();
}

}  // namespace topoforge
