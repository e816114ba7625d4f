#include "topoforge/metrics.hpp"

#include <numeric>

#include "graph/components.hpp"
#include "measure/centrality/eigenvalue.hpp"
#include "measure/distance/distances.hpp"
#include "measure/distributions.hpp"
#include "measure/local/cores.hpp"
#include "measure/local/degrees.hpp"
#include "measure/local/triangles.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

/// Computes what the metrics of one component need, each part once and only when asked.
class Measurer {
 public:
  Measurer(EdgeList component, const DistanceOptions& options)
      : list_(std::move(component)), options_(options) {}

  double value_of(Metric metric) {
    switch (metric) {
      case Metric::mean_degree:
        return ratio(2 * list_.edges.size(), list_.node_count);
      case Metric::max_degree:
        return max_degree(graph());
      case Metric::reciprocity:
        return ratio(2 * graph().arc_count() - undirected().arc_count(), graph().arc_count());
      case Metric::assortativity:
        return list_.directed ? degree_correlations(graph()).assortativity
                              : correlations().assortativity;
      case Metric::clustering:
        return clustering().mean_local;
      case Metric::transitivity:
        return clustering().transitivity;
      case Metric::triangles:
        return static_cast<double>(clustering().triangles);
      case Metric::mean_path_length:
        return distances().mean_path_length;
      case Metric::closeness:
        return distances().closeness;
      case Metric::effective_diameter:
        return distances().counts.effective_diameter();
      case Metric::effective_diameter_hops:
        return distances().counts.effective_diameter_hops();
      case Metric::diameter:
        return static_cast<double>(distances().counts.longest());
      case Metric::coreness:
        return ratio(std::reduce(cores().begin(), cores().end(), 0.0), list_.node_count);
      case Metric::max_coreness:
        return cores().empty() ? 0 : std::ranges::max(cores());
      case Metric::knn:
        return correlations().knn;
      case Metric::neighbour_degree:
        return correlations().neighbour_degree;
      case Metric::eigenvalue:
        return largest_eigenvalue(undirected());
      case Metric::size:
        break;
    }
    return undefined;
  }

  Distributions distributions() {
    return distributions_of(graph(), undirected(), triangles(), distances().counts);
  }

  std::optional<Distances> take_distances() { return std::move(distances_); }

 private:
  template <class Value, class Compute>
  static const Value& once(std::optional<Value>& slot, const Compute& compute) {
    return slot ? *slot : slot.emplace(compute());
  }

  const Graph& graph() {
    return once(graph_, [&] { return Graph(list_); });
  }
  const Graph& undirected() {
    if (!list_.directed) return graph();
    return once(undirected_, [&] { return Graph(without_direction(list_)); });
  }
  const DegreeCorrelations& correlations() {
    return once(correlations_, [&] { return degree_correlations(undirected()); });
  }
  const std::vector<std::uint64_t>& triangles() {
    return once(triangles_, [&] { return triangles_per_node(undirected()); });
  }
  const Clustering& clustering() {
    return once(clustering_, [&] { return clustering_of(undirected(), triangles()); });
  }
  const Buffer<Count>& cores() {
    return once(cores_, [&] { return peel_onion(undirected()).coreness; });
  }
  const Distances& distances() {
    return once(distances_, [&] { return measure_distances(graph(), options_); });
  }

  EdgeList list_;
  const DistanceOptions& options_;
  std::optional<Graph> graph_;
  std::optional<Graph> undirected_;
  std::optional<DegreeCorrelations> correlations_;
  std::optional<std::vector<std::uint64_t>> triangles_;
  std::optional<Clustering> clustering_;
  std::optional<Buffer<Count>> cores_;
  std::optional<Distances> distances_;
};

}  // namespace

GraphMetrics measure_graph(EdgeList simple, const MetricOptions& options) {
  const Components components = find_components(simple.node_count, simple.edges);
  GraphMetrics metrics{.directed = simple.directed,
                       .nodes = simple.node_count,
                       .edges = simple.edges.size(),
                       .components = components.count(),
                       .largest_nodes = components.largest_nodes(),
                       .largest_edges = components.largest_edges()};
  if (options.wanted == std::set{Metric::size}) return metrics;

  keep_largest_component(simple, components);
  Measurer measurer(std::move(simple), options.distances);
  for (const auto& [name, metric] : metric_names) {
    if (metric != Metric::size && (options.wanted.empty() || options.wanted.contains(metric))) {
      metrics.values[metric] = measurer.value_of(metric);
    }
  }
  if (options.wants_distributions) metrics.distributions = measurer.distributions();
  metrics.distances = measurer.take_distances();
  return metrics;
}

}  // namespace topoforge
