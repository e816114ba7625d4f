#pragma once

#include <map>
#include <optional>
#include <set>

#include "topoforge/base/named.hpp"
#include "topoforge/graph/edge_list.hpp"
#include "topoforge/measure/distances.hpp"
#include "topoforge/measure/distributions.hpp"

namespace topoforge {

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
