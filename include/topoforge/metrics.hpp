#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "topoforge/graph.hpp"

namespace topoforge {

/// How many ordered pairs of distinct nodes lie at each distance. Unreachable pairs have no part
/// in it, and without any pair the figures are undefined.
struct DistanceCounts {
  /// Entry 0 is always 0.
  std::vector<double> pairs_at{0};

  void add(std::span<const double> more, double weight = 1);

  [[nodiscard]] double pairs() const;
  [[nodiscard]] double mean() const;
  [[nodiscard]] std::size_t longest() const { return pairs_at.size() - 1; }
  /// The distance within which 90% of the pairs lie, interpolated between whole hops.
  [[nodiscard]] double effective_diameter() const;
  /// The least whole number of hops within which 90% of the pairs lie.
  [[nodiscard]] double effective_diameter_hops() const;
};

enum class DistanceMethod {
  automatic,  ///< Exact while that is quick, else sampled.
  exact,      ///< Multi-source BFS from every node: O(n m / 512) if the diameter is small.
  sampled,    ///< The same from a random sample of each component's nodes.
  anf,        ///< HyperANF: O(m) for each hop of the diameter.
};

inline constexpr Names<DistanceMethod, 4> distance_method_names{
    {{"auto", DistanceMethod::automatic},
     {"exact", DistanceMethod::exact},
     {"sampled", DistanceMethod::sampled},
     {"anf", DistanceMethod::anf}}};

struct DistanceOptions {
  DistanceMethod method = DistanceMethod::automatic;
  /// A node's hash and its chance to be sampled depend only on this and its name.
  Seed seed = 0;
  /// Each node's name, if that is not its id.
  std::span<const NodeId> names;
  /// Independent estimates, whose spread gives the error. 0 chooses by the graph's size.
  std::size_t replicates = 0;
  /// Sampled nodes for each component and replicate, up to 512. 0 chooses by the graph's size.
  std::size_t sources = 0;
  /// Without it, small components are sampled more sparsely, and a sampled closeness is undefined.
  bool wants_closeness = true;
  Progress progress;
};

/// Standard errors. They are undefined for an exact result and for a single replicate.
struct DistanceErrors {
  double mean_path_length = undefined;
  double closeness = undefined;
  double effective_diameter = undefined;
};

struct Distances {
  /// The one that was used. Unless it is exact, counts.longest() is a lower bound.
  DistanceMethod method = DistanceMethod::exact;
  DistanceCounts counts;
  /// counts.mean(), but more precise where it is sampled.
  double mean_path_length = undefined;
  /// The node mean of (nodes reached) / (sum of distances to them), with 0 if it reaches none.
  double closeness = undefined;
  DistanceErrors errors;
};

/// The curves behind the metrics. All members are sums, so that graphs can be pooled.
struct Distributions {
  struct DegreeClass {
    double nodes = 0;
    double neighbour_degree_sum = 0;
    double clustering_sum = 0;
  };

  /// The nodes that have each degree. Both are empty for an undirected graph.
  std::map<Count, double> out_degrees;
  std::map<Count, double> in_degrees;
  /// By the degree without direction, from 1.
  std::map<Count, DegreeClass> classes;
  DistanceCounts distances;

  void add(const Distributions& other);
};

/// Figures of the largest component, in the order in which reports list them.
/// docs/metrics.md defines them.
enum class Metric {
  size,  ///< Stands for the counts, which are always there.
  mean_degree,
  max_degree,
  reciprocity,
  assortativity,
  clustering,
  transitivity,
  triangles,
  mean_path_length,
  closeness,
  effective_diameter,
  effective_diameter_hops,
  diameter,
  coreness,
  max_coreness,
  knn,
  neighbour_degree,
  eigenvalue,
};

inline constexpr Names<Metric, 18> metric_names{
    {{"size", Metric::size},
     {"mean_degree", Metric::mean_degree},
     {"max_degree", Metric::max_degree},
     {"reciprocity", Metric::reciprocity},
     {"assortativity", Metric::assortativity},
     {"clustering", Metric::clustering},
     {"transitivity", Metric::transitivity},
     {"triangles", Metric::triangles},
     {"mean_path_length", Metric::mean_path_length},
     {"closeness", Metric::closeness},
     {"effective_diameter", Metric::effective_diameter},
     {"effective_diameter_hops", Metric::effective_diameter_hops},
     {"diameter", Metric::diameter},
     {"coreness", Metric::coreness},
     {"max_coreness", Metric::max_coreness},
     {"knn", Metric::knn},
     {"neighbour_degree", Metric::neighbour_degree},
     {"eigenvalue", Metric::eigenvalue}}};

constexpr bool is_whole_number(Metric metric) {
  return metric == Metric::max_degree || metric == Metric::triangles ||
         metric == Metric::effective_diameter_hops || metric == Metric::diameter ||
         metric == Metric::max_coreness;
}

/// Errors in these two are taken as shares of at least this much, since they may be near 0.
inline constexpr double assortativity_floor = 0.1;
inline constexpr double clustering_floor = 0.05;

struct MetricOptions {
  /// Empty means all.
  std::set<Metric> wanted;
  DistanceOptions distances;
  bool wants_distributions = false;
};

struct GraphMetrics {
  bool directed = false;
  std::size_t nodes = 0;
  std::size_t edges = 0;
  std::size_t components = 0;
  std::size_t largest_nodes = 0;
  std::size_t largest_edges = 0;
  std::map<Metric, double> values;
  /// There if a wanted metric needed it.
  std::optional<Distances> distances;
  /// Empty unless they were wanted.
  Distributions distributions;
};

/// Measures a simple graph, doing only the work that the wanted metrics need.
GraphMetrics measure_graph(EdgeList simple, const MetricOptions& options);

}  // namespace topoforge
