// The table of figures. `--metrics`, the comparison, the report and the model file all read it, so
// a new figure is a file with its algorithm and a row here. docs/metrics.md defines each figure.

#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "graph/twins.hpp"
#include "measure/attribute_figures.hpp"
#include "measure/centrality/betweenness.hpp"
#include "measure/centrality/eigenvalue.hpp"
#include "measure/distance/dimension.hpp"
#include "measure/distance/distances.hpp"
#include "measure/distance/eccentricity.hpp"
#include "measure/distributions.hpp"
#include "measure/failure/cuts.hpp"
#include "measure/failure/detours.hpp"
#include "measure/failure/percolation.hpp"
#include "measure/local/cores.hpp"
#include "measure/local/degrees.hpp"
#include "measure/local/squares.hpp"
#include "measure/local/triangles.hpp"
#include "measure/measurer.hpp"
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
CoreAndTrees core_and_trees(Measurer& m) {
  return CoreAndTrees::of(m.undirected());
}
Betweenness betweenness(Measurer& m) {
  return measure_betweenness(m.once(core_and_trees), m.seed());
}
Cuts cuts(Measurer& m) {
  return find_cuts(m.undirected().out());
}

// How the figures are measured.

template <class Number>
Estimate exactly(Number value) {
  return {static_cast<double>(value), 0};
}

/// A figure that is a member of a shared result.
template <auto Compute, auto Member>
Estimate member(Measurer& m) {
  return exactly(m.once(Compute).*Member);
}

template <Estimate Betweenness::*Member>
Estimate of_betweenness(Measurer& m) {
  return m.once(betweenness).*Member;
}

template <Estimate (*Function)(const Adjacency&, Seed)>
Estimate of_percolation(Measurer& m) {
  return Function(m.undirected().out(), m.seed());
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

Estimate twins(Measurer& m) {
  const Adjacency& adjacency = m.undirected().out();
  const Partition classes = find_twins(
      adjacency, [](NodeId neighbour) { return std::uint64_t{neighbour}; },
      [&](NodeId node) { return adjacency.size_of(node) > 1; });
  return exactly(m.nodes() - classes.blocks);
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
constexpr auto structural_figures = std::to_array<Figure>({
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
  {"dimension", [](Measurer& m) { return exactly(growth_dimension(m.undirected())); },
   none, stored},
  {"coreness", mean_coreness,
   metrics, standard | scored | steered},
  {"max_coreness", max_coreness,
   none, standard | whole},
  {"knn", member<correlations, &DegreeCorrelations::knn>,
   metrics, standard | scored | steered},
  {"neighbour_degree", member<correlations, &DegreeCorrelations::neighbour_degree>,
   metrics, standard | scored | steered},
  {"twins", twins,
   none, whole | steered | stored, count_floor},

  {"eigenvalue", [](Measurer& m) { return exactly(largest_eigenvalue(m.undirected())); },
   unsteered, standard},
  {"top_node_betweenness", of_betweenness<&Betweenness::top_node>,
   unsteered, estimated},
  {"top_link_betweenness", of_betweenness<&Betweenness::top_link>,
   unsteered, estimated},
  {"giant_without_hubs", of_percolation<giant_without_hubs>,
   unsteered, estimated},

  {"bridges", member<cuts, &Cuts::bridges>,
   behaviour, whole | steered | stored, count_floor},
  {"cut_nodes", member<cuts, &Cuts::cut_nodes>,
   behaviour, whole | steered | stored, count_floor},
  {"links_to_halve", of_percolation<links_to_halve>,
   behaviour, estimated | steered | stored},
  {"hubs_to_halve", of_percolation<hubs_to_halve>,
   behaviour, estimated | steered | stored},
  {"detour", [](Measurer& m) { return mean_detour(m.once(core_and_trees).core, m.seed()); },
   behaviour, estimated | steered | stored},
  {"equal_cost_paths", of_betweenness<&Betweenness::equal_cost_paths>,
   behaviour, estimated | steered | stored},
  {"top_link_load", of_betweenness<&Betweenness::top_link_load>,
   behaviour, estimated | steered | stored},
  {"eccentricity", [](Measurer& m) { return mean_eccentricity(m.undirected(), m.seed()); },
   behaviour, estimated | steered | stored},
  {"squares", [](Measurer& m) { return exactly(count_squares(m.once(core_and_trees).core)); },
   behaviour, whole | steered | stored, count_floor},
});
// clang-format on

/// Keeps this many leading bits.
double rounded_down(double value, int bits) {
  int exponent = 0;
  const double mantissa = std::frexp(value, &exponent);
  return std::ldexp(std::floor(std::ldexp(mantissa, bits)), exponent - bits);
}

Distributions measure_distributions(Measurer& m, const GraphMetrics& measured) {
  constexpr std::size_t few_values = 100;
  Distributions found =
      distributions_of(m.graph(), m.undirected(), m.once(triangles), m.once(distances).counts);
  found.link_failure = link_failure_curve(m.undirected().out(), m.seed());
  found.attack = attack_curve(m.undirected().out(), m.seed());
  for (const double load : m.once(betweenness).of_link) ++found.link_loads[rounded_down(load, 4)];
  for (const auto& [name, histogram] : measured.spreads) {
    for (const auto [value, count] : histogram)
      found.spreads[name][histogram.size() > few_values ? rounded_down(value, 7) : value] += count;
  }
  return found;
}

}  // namespace

std::span<const Figure> figure_table() {
  static const std::vector<Figure> table = [] {
    std::vector<Figure> rows(structural_figures.begin(), structural_figures.end());
    std::ranges::copy(attribute_figures(), std::back_inserter(rows));
    return rows;
  }();
  return table;
}

const Figure& figure_named(std::string_view name) {
  const std::span<const Figure> table = figure_table();
  const auto figure = std::ranges::find(table, name, &Figure::name);
  if (figure != table.end()) return *figure;
  std::string names;
  for (const Figure& known : table) names.append(names.empty() ? "" : "|").append(known.name);
  throw UsageError(excerpt(name) + " is not one of " + names);
}

GraphMetrics measure_graph(EdgeList simple, const MetricOptions& options) {
  return measure_attributed_graph({.graph = std::move(simple)}, options);
}

GraphMetrics measure_attributed_graph(LoadedGraph simple, const MetricOptions& options) {
  EdgeList& graph = simple.graph;
  const Components components = find_components(graph.node_count, graph.edges);
  GraphMetrics found{.directed = graph.directed,
                     .nodes = graph.node_count,
                     .edges = graph.edges.size(),
                     .components = components.count()};
  const bool has_attributes = simple.node_attributes.size() + simple.edge_attributes.size() > 0;
  Measurer measurer(has_attributes ? EdgeList(graph) : std::move(graph), components, options);
  if (has_attributes) measurer.add_attributes(std::move(simple));
  const auto measure = [&](const Figure& figure) {
    found.figures[figure.name] = figure.measure(measurer);
  };
  for (const Figure& figure : figure_table()) {
    if (options.wanted.empty() && figure.is(standard)) measure(figure);
  }
  for (const std::string_view name : options.wanted) measure(figure_named(name));
  for (const Spread& spread : spread_table()) {
    if (options.wanted.contains(spread.figure))
      found.spreads[spread.name] = spread.measure(measurer);
  }
  if (options.wants_distributions) found.distributions = measure_distributions(measurer, found);
  if (const Distances* measured = measurer.if_computed(distances)) found.distances = *measured;
  return found;
}

}  // namespace topoforge
