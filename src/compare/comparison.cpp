#include "topoforge/compare.hpp"

#include <algorithm>

#include "graph/components.hpp"
#include "topoforge/error.hpp"

namespace topoforge {
namespace {

/// The figures, and in `degree_shares` the share of the nodes that have each degree.
SampleFigures measure_figures(EdgeList graph, const DistanceOptions& distances,
                              std::vector<double>& degree_shares) {
  keep_largest_component(graph, find_components(graph.node_count, graph.edges));
  const Degrees degrees = count_degrees(graph);
  for (NodeId node = 0; node < graph.node_count; ++node) {
    const std::size_t degree = degrees.out[node] + (graph.directed ? degrees.in[node] : 0);
    degree_shares.resize(std::max(degree_shares.size(), degree + 1));
    degree_shares[degree] += 1.0 / graph.node_count;
  }
  MetricOptions options{.distances = distances, .wants_distributions = true};
  for (const Figure& figure : figure_table()) {
    if (figure.group != FigureGroup::none) options.wanted.insert(figure.name);
  }
  GraphMetrics metrics = measure_graph(std::move(graph), options);
  return {.figures = std::move(metrics.figures),
          .has_exact_distances = metrics.distances.value().method == DistanceMethod::exact,
          .distributions = std::move(metrics.distributions)};
}

double largest_gap(std::vector<double> first, std::span<const double> second) {
  first.resize(std::max(first.size(), second.size()));
  double gap = 0;
  double largest = 0;
  for (std::size_t index = 0; index < first.size(); ++index) {
    gap += first[index] - (index < second.size() ? second[index] : 0);
    largest = std::max(largest, std::abs(gap));
  }
  return largest;
}

template <class Counts>
double mean_error_of(std::span<const ComparedFigure> figures, const Counts& counts) {
  Moments errors;
  for (const ComparedFigure& compared : figures) {
    // A figure that the original lacks cannot be missed, but one that only the samples lack is.
    if (counts(*compared.figure) && !std::isnan(compared.original.value))
      errors.add(compared.error());
  }
  return errors.mean();
}

}  // namespace

Reference::Reference(LoadedGraph original, DistanceOptions distances)
    : original_(std::move(original)), distances_(std::move(distances)) {
  if (original_.graph.edges.empty()) throw DataError("the reference has no edges");
  own_ = measure_figures(original_.graph, distances_, degree_shares_);
  node_of_label_.reserve(original_.labels.size());
  for (NodeId node = 0; node < original_.labels.size(); ++node)
    node_of_label_.emplace(original_.labels[node], node);
}

SampleFigures Reference::compare(const LoadedGraph& sample) const {
  if (sample.graph.directed != directed()) {
    throw DataError(std::string("this graph is ") + (directed() ? "undirected" : "directed") +
                    " and the reference is not; give --directed or --undirected");
  }
  std::vector<double> degree_shares;
  SampleFigures result = measure_figures(sample.graph, distances_, degree_shares);
  result.degree_distance = largest_gap(std::move(degree_shares), degree_shares_);
  result.overlap = overlap_of(sample);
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

double ComparedFigure::error() const {
  const double miss = std::abs(samples.mean() - original.value);
  return miss == 0 ? 0 : ratio(miss, std::max(std::abs(original.value), figure->floor));
}

Ensemble::Ensemble(std::string its_name, const Reference& reference) : name(std::move(its_name)) {
  for (const Figure& figure : figure_table()) {
    if (figure.group != FigureGroup::none)
      figures.push_back({&figure, reference.figure(figure.name)});
  }
}

void Ensemble::add(const SampleFigures& sample) {
  const auto add_if_defined = [](Moments& moments, double value) {
    if (!std::isnan(value)) moments.add(value);
  };
  for (ComparedFigure& compared : figures)
    add_if_defined(compared.samples, sample.figures.at(compared.figure->name).value);
  add_if_defined(degree_distance, sample.degree_distance);
  add_if_defined(overlap, sample.overlap);
  has_exact_distances = has_exact_distances && sample.has_exact_distances;
  distributions.add(sample.distributions);
  ++samples;
}

double Ensemble::score() const {
  return mean_error_of(figures, [](const Figure& figure) { return figure.is(Figure::scored); });
}

double Ensemble::mean_error(FigureGroup group) const {
  return mean_error_of(figures, [=](const Figure& figure) { return figure.group == group; });
}

}  // namespace topoforge
