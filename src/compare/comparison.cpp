// Compares samples with an original, figure by figure. A sample can differ from the original for
// three reasons: by the chance that makes samples differ from each other, by the error of an
// estimate, or because the sampler misses something. Only the last is a finding, and so a figure
// is an outlier only if the first two cannot explain it.

#include <algorithm>

#include "graph/components.hpp"
#include "measure/histogram.hpp"
#include "topoforge/compare.hpp"
#include "topoforge/error.hpp"

namespace topoforge {
namespace {

/// The figures that a network of the same kind has at any size.
constexpr auto size_free_figures = std::to_array<std::string_view>(
    {"mean_degree", "assortativity", "clustering", "coreness", "detour", "links_to_halve",
     "stretch", "beaten_links", "p10_capacity", "median_capacity", "p90_capacity",
     "capacity_share_gap", "reach", "path_inflation", "median_arc_bytes", "bytes_per_packet",
     "direction_correlation", "arc_bytes_distance"});
/// Those that it has in proportion to its size.
constexpr auto proportional_figures =
    std::to_array<std::string_view>({"bridges", "cut_nodes", "on_provider_cycles", "total_bytes"});

/// A sampler may lose nodes or edges, but only rescaling moves both so far the same way.
double size_of(const EdgeList& sample, const EdgeList& original) {
  constexpr double margin = 1.15;
  const double nodes = ratio(sample.node_count, original.node_count);
  const double edges = ratio(sample.edges.size(), original.edges.size());
  return std::min(nodes, edges) > margin || std::max(nodes, edges) < 1 / margin ? nodes : 1;
}

/// Of the largest component.
Histogram degrees_of(const EdgeList& graph) {
  const Degrees degrees = count_degrees(graph);
  std::vector<double> values;
  for (const NodeId node : find_components(graph.node_count, graph.edges).nodes_of_largest())
    values.push_back(degrees.out[node] + (graph.directed ? degrees.in[node] : 0));
  return histogram_of(values);
}

SampleFigures figures_of(GraphMetrics& metrics) {
  return {.figures = std::move(metrics.figures),
          .has_exact_distances = metrics.distances.value().method == DistanceMethod::exact,
          .distributions = std::move(metrics.distributions)};
}

/// The Kolmogorov-Smirnov distance that two draws of this size exceed one time in twenty.
double distance_by_chance(const Histogram& spread) {
  return 1.358 * std::sqrt(2 / count_of(spread));
}

/// The means over the figures that `counts(figure)` picks, with no error above `cap`.
template <class Counts>
MeanError mean_error_of(std::span<const ComparedFigure> figures, const Counts& counts,
                        double cap = INFINITY) {
  Moments errors;
  Moments measuring_errors;
  for (const ComparedFigure& compared : figures) {
    // A figure that the original lacks cannot be missed, but one that only the samples lack is.
    if (!counts(*compared.figure) || !compared.is_judged || std::isnan(compared.original.value))
      continue;
    errors.add(std::isinf(cap) ? compared.error() : std::fmin(compared.error(), cap));
    measuring_errors.add(compared.measuring_error());
  }
  return {errors.mean(), measuring_errors.mean()};
}

}  // namespace

Reference::Reference(LoadedGraph original, MetricOptions options)
    : original_(std::move(original)), options_(std::move(options)) {
  if (original_.graph.edges.empty()) throw DataError("the reference has no edges");
  options_.wanted.clear();
  for (const Figure& figure : figure_table()) {
    if (figure.group != FigureGroup::none && !figure.is(Figure::uncompared) &&
        has_attributes_for(figure.group, original_))
      options_.wanted.insert(figure.name);
  }
  GraphMetrics metrics = measure_attributed_graph(original_, options_);
  own_ = figures_of(metrics);
  spreads_ = std::move(metrics.spreads);
  degrees_ = degrees_of(original_.graph);
  node_of_label_.reserve(original_.labels.size());
  for (NodeId node = 0; node < original_.labels.size(); ++node)
    node_of_label_.emplace(original_.labels[node], node);
}

std::vector<ComparedFigure> Reference::figures_to_compare() const {
  std::vector<ComparedFigure> figures;
  for (const Figure& row : figure_table()) {
    if (options_.wanted.contains(row.name)) figures.push_back({&row, figure(row.name)});
  }
  for (const Spread& spread : spread_table()) {
    const auto own = spreads_.find(spread.name);
    if (spread.compare != nullptr && own != spreads_.end() && !own->second.empty())
      figures.push_back({&spread.distance, {0}, distance_by_chance(own->second)});
  }
  std::ranges::stable_sort(figures, {}, [](const ComparedFigure& of) { return of.figure->group; });
  return figures;
}

SampleFigures Reference::compare(const LoadedGraph& sample) const {
  if (sample.graph.directed != directed()) {
    throw DataError(std::string("this graph is ") + (directed() ? "undirected" : "directed") +
                    " and the reference is not; give --directed or --undirected");
  }
  GraphMetrics metrics = measure_attributed_graph(sample, options_);
  SampleFigures result = figures_of(metrics);
  for (const Spread& spread : spread_table()) {
    if (spread.compare == nullptr || !spreads_.contains(spread.name)) continue;
    result.figures[spread.distance.name] = {
        spread.compare(metrics.spreads.at(spread.name), spreads_.at(spread.name))};
  }
  result.degree_distance = kolmogorov_smirnov_distance(degrees_of(sample.graph), degrees_);
  result.size = size_of(sample.graph, original_.graph);
  // At another size, equal numbers do not name the same nodes.
  if (result.size == 1) result.overlap = overlap_of(sample);
  result.has_exact_distances = result.has_exact_distances && own_.has_exact_distances;
  return result;
}

double Reference::overlap_of(const LoadedGraph& sample) const {
  // A sample's numbers may look like the original's labels, and yet mean other nodes.
  if (sample.is_numbered != original_.is_numbered) return undefined;
  std::vector<NodeId> node_of(sample.labels.size(), no_node);
  for (NodeId node = 0; node < node_of.size(); ++node) {
    if (const auto place = node_of_label_.find(sample.labels[node]); place != node_of_label_.end())
      node_of[node] = place->second;
  }
  if (2 * std::ranges::count(node_of, no_node) > std::ssize(node_of)) return undefined;
  const auto is_in_original = [&](Edge edge) {
    return std::ranges::binary_search(
        original_.graph.edges, canonical({node_of[edge.source], node_of[edge.target]}, directed()));
  };
  return ratio(std::ranges::count_if(sample.graph.edges, is_in_original),
               sample.graph.edges.size());
}

void ComparedFigure::add(Estimate sample) {
  if (std::isnan(sample.value)) return;
  samples.add(sample.value);
  samples_below += std::size_t{sample.value < original.value};
  samples_above += std::size_t{sample.value > original.value};
  squared_errors.add(sample.standard_error * sample.standard_error);
}

double ComparedFigure::relative(double difference) const {
  return difference == 0 ? 0 : ratio(difference, std::max(std::abs(original.value), figure->floor));
}

// All samples are measured with one seed, so their errors need not average out.
double ComparedFigure::standard_error() const {
  const double of_samples = samples.count() > 0 ? squared_errors.mean() : 0;
  return std::sqrt(original.standard_error * original.standard_error + of_samples);
}

bool ComparedFigure::is_outlier() const {
  constexpr double standard_errors = 3;
  constexpr double rounding = 1e-5;  // Betweenness is summed in single precision.
  if (!is_judged) return false;
  if (samples.count() == 0 || std::isnan(original.value))
    return (samples.count() == 0) != std::isnan(original.value);
  const double miss = std::abs(samples.mean() - original.value);
  const bool is_outside_spread =
      20 * std::max(samples_below, samples_above) >= 19 * samples.count();
  const double error_of_mean = samples.count() > 1 ? samples.standard_error() : 0;
  return is_outside_spread && miss > chance &&
         miss > standard_errors * std::hypot(error_of_mean, standard_error()) &&
         miss > rounding * std::max(std::abs(original.value), figure->floor);
}

Ensemble::Ensemble(std::string its_name, const Reference& reference)
    : name(std::move(its_name)), figures(reference.figures_to_compare()) {}

void Ensemble::add(const SampleFigures& sample) {
  for (ComparedFigure& compared : figures) {
    const std::string_view figure = compared.figure->name;
    Estimate found = sample.figures.at(figure);
    if (std::ranges::count(proportional_figures, figure) > 0) {
      found = {found.value / sample.size, found.standard_error / sample.size};
    } else if (sample.size != 1 && std::ranges::count(size_free_figures, figure) == 0) {
      compared.is_judged = false;
    }
    compared.add(found);
  }
  if (sample.size != 1) other_sizes.add(sample.size);
  degree_distance.add(sample.degree_distance);
  if (!std::isnan(sample.overlap)) overlap.add(sample.overlap);
  has_exact_distances = has_exact_distances && sample.has_exact_distances;
  distributions.add(sample.distributions);
  ++samples;
}

MeanError Ensemble::score() const {
  return mean_error_of(figures, [](const Figure& figure) { return figure.is(Figure::scored); });
}

MeanError Ensemble::unsteered_error() const {
  return mean_error_of(figures,
                       [](const Figure& figure) { return figure.group == FigureGroup::unsteered; });
}

MeanError Ensemble::behaviour_error() const {
  return mean_error_of(
      figures, [](const Figure& figure) { return figure.group == FigureGroup::behaviour; }, 1);
}

}  // namespace topoforge
