// The table of figures. `--metrics`, the comparison, the report and the model file all read it, so
// a new figure is a file with its algorithm and a row here. docs/metrics.md defines each figure.

#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "measure/centrality/eigenvalue.hpp"
#include "measure/distance/distances.hpp"
#include "measure/distributions.hpp"
#include "measure/local/cores.hpp"
#include "measure/local/degrees.hpp"
#include "measure/local/triangles.hpp"
#include "measure/measurer.hpp"
#include "measure/robustness.hpp"
#include "topoforge/error.hpp"
#include "topoforge/metrics.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

// Results that several figures share, for Measurer::once().

DegreeCorrelations correlations(Measurer& m) {
  return degree_correlations(m.undirected());
}
std::vector<std::uint64_t> triangles(Measurer& m) {
  return triangles_per_node(m.undirected());
}
Clustering clustering(Measurer& m) {
  return clustering_of(m.undirected(), m.once(triangles));
}
Buffer<Count> coreness(Measurer& m) {
  return peel_onion(m.undirected()).coreness;
}
Distances distances(Measurer& m) {
  return measure_distances(m.graph(), m.options().distances);
}
TopBetweenness betweenness(Measurer& m) {
  return top_betweenness(m.undirected(), m.options().distances.seed);
}

// How the figures are measured.

template <class Number>
Estimate exactly(Number value) {
  return {static_cast<double>(value), 0};
}

/// A figure that is a member of a shared result.
template <auto Compute, auto Member>
Estimate member(Measurer& m) {
  return exactly(std::invoke(Member, m.once(Compute)));
}

/// A figure that is a function of the graph without direction.
template <auto Function>
Estimate of_undirected(Measurer& m) {
  return exactly(Function(m.undirected()));
}

Estimate reciprocity(Measurer& m) {
  const std::size_t arcs = m.graph().arc_count();
  return exactly(ratio(2 * arcs - m.undirected().arc_count(), arcs));
}

Estimate assortativity(Measurer& m) {
  return exactly(m.graph().directed() ? degree_correlations(m.graph()).assortativity
                                      : m.once(correlations).assortativity);
}

Estimate mean_coreness(Measurer& m) {
  const Buffer<Count>& of_node = m.once(coreness);
  return exactly(ratio(std::reduce(of_node.begin(), of_node.end(), 0.0), m.nodes()));
}

Estimate max_coreness(Measurer& m) {
  return exactly(m.nodes() == 0 ? 0 : std::ranges::max(m.once(coreness)));
}

template <auto Value, auto Error>
Estimate of_distances(Measurer& m) {
  const Distances& found = m.once(distances);
  return {std::invoke(Value, found), found.errors.*Error};
}

template <auto Function>
Estimate of_distance_counts(Measurer& m) {
  return exactly((m.once(distances).counts.*Function)());
}

using enum Figure::Trait;
using enum FigureGroup;

// clang-format off
constexpr auto table = std::to_array<Figure>({
  {"nodes", [](Measurer& m) { return exactly(m.nodes()); },
   metrics, standard | whole | scored},
  {"edges", [](Measurer& m) { return exactly(m.edges()); },
   metrics, standard | whole | scored},
  {"mean_degree", [](Measurer& m) { return exactly(ratio(2.0 * m.edges(), m.nodes())); },
   metrics, standard},
  {"max_degree", [](Measurer& m) { return exactly(max_degree(m.graph())); },
   none, standard | whole},
  {"reciprocity", reciprocity,
   none, standard},
  {"assortativity", assortativity,
   metrics, standard | scored | steered | stored, assortativity_floor},
  {"clustering", member<clustering, &Clustering::mean_local>,
   metrics, standard | scored | steered | stored, clustering_floor},
  {"transitivity", member<clustering, &Clustering::transitivity>,
   none, standard},
  {"triangles", member<clustering, &Clustering::triangles>,
   none, standard | whole},
  {"mean_path_length", of_distances<&Distances::mean_path_length, &DistanceErrors::mean_path_length>,
   metrics, standard | estimated | scored | steered | stored},
  {"closeness", of_distances<&Distances::closeness, &DistanceErrors::closeness>,
   metrics, standard | estimated | scored | steered | stored},
  {"effective_diameter", of_distances<&Distances::effective_diameter, &DistanceErrors::effective_diameter>,
   none, standard | estimated},
  {"effective_diameter_hops", of_distance_counts<&DistanceCounts::effective_diameter_hops>,
   none, standard | whole},
  {"diameter", of_distance_counts<&DistanceCounts::longest>,
   none, standard | whole},
  {"coreness", mean_coreness,
   metrics, standard | scored | steered},
  {"max_coreness", max_coreness,
   none, standard | whole},
  {"knn", member<correlations, &DegreeCorrelations::knn>,
   metrics, standard | scored | steered},
  {"neighbour_degree", member<correlations, &DegreeCorrelations::neighbour_degree>,
   metrics, standard | scored | steered},

  {"eigenvalue", of_undirected<largest_eigenvalue>,
   unsteered, standard},
  {"top_node_betweenness", member<betweenness, &TopBetweenness::node>,
   unsteered},
  {"top_link_betweenness", member<betweenness, &TopBetweenness::link>,
   unsteered},
  {"giant_without_hubs", of_undirected<giant_without_hubs>,
   unsteered},
});
// clang-format on

}  // namespace

std::span<const Figure> figure_table() {
  return table;
}

const Figure& figure_named(std::string_view name) {
  const auto* figure = std::ranges::find(table, name, &Figure::name);
  if (figure != table.end()) return *figure;
  std::string names;
  for (const Figure& known : table) names.append(names.empty() ? "" : "|").append(known.name);
  throw UsageError(excerpt(name) + " is not one of " + names);
}

GraphMetrics measure_graph(EdgeList simple, const MetricOptions& options) {
  const Components components = find_components(simple.node_count, simple.edges);
  GraphMetrics found{.directed = simple.directed,
                     .nodes = simple.node_count,
                     .edges = simple.edges.size(),
                     .components = components.count()};
  Measurer measurer(std::move(simple), components, options);
  const auto measure = [&](const Figure& figure) {
    found.figures[figure.name] = figure.measure(measurer);
  };
  for (const Figure& figure : table) {
    if (options.wanted.empty() && figure.is(standard)) measure(figure);
  }
  for (const std::string_view name : options.wanted) measure(figure_named(name));
  if (options.wants_distributions) {
    found.distributions =
        distributions_of(measurer.graph(), measurer.undirected(), measurer.once(triangles),
                         measurer.once(distances).counts);
  }
  if (const Distances* measured = measurer.if_computed(distances)) found.distances = *measured;
  return found;
}

}  // namespace topoforge
