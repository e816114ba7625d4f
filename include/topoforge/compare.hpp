#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "topoforge/attributes.hpp"
#include "topoforge/metrics.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {

/// One sample's figures, with what only a look at both graphs can tell.
struct SampleFigures {
  /// Those that have a group, by name.
  std::map<std::string_view, Estimate> figures;
  /// The Kolmogorov-Smirnov distance between the largest components' degree distributions.
  double degree_distance = undefined;
  /// The share of the sample's edges that the original has too. Undefined without shared labels.
  double overlap = undefined;
  bool has_exact_distances = true;
  Distributions distributions;
};

/// An original that samples are compared with. Threads may share it.
class Reference {
 public:
  /// The graph must be simple. Throws a DataError if it has no edges.
  Reference(LoadedGraph original, DistanceOptions distances);
  Reference(const Reference&) = delete;
  Reference& operator=(const Reference&) = delete;
  ~Reference() = default;

  [[nodiscard]] Estimate figure(std::string_view name) const { return own_.figures.at(name); }
  [[nodiscard]] const Distributions& distributions() const { return own_.distributions; }
  [[nodiscard]] bool directed() const { return original_.graph.directed; }

  /// Throws a DataError unless the sample is directed as the original is.
  [[nodiscard]] SampleFigures compare(const LoadedGraph& sample) const;

 private:
  [[nodiscard]] double overlap_of(const LoadedGraph& sample) const;

  LoadedGraph original_;
  DistanceOptions distances_;
  std::vector<double> degree_shares_;
  SampleFigures own_;
  std::unordered_map<std::string_view, NodeId> node_of_label_;
};

/// One figure of the original, and of the samples that have it.
struct ComparedFigure {
  const Figure* figure;
  Estimate original;
  Moments samples;

  /// |mean - original| / max(|original|, floor).
  [[nodiscard]] double error() const;
};

/// The samples of one input, set against the original.
struct Ensemble {
  Ensemble(std::string its_name, const Reference& reference);

  void add(const SampleFigures& sample);

  /// The mean error of the scored figures.
  [[nodiscard]] double score() const;
  /// The mean error of a group's figures.
  [[nodiscard]] double mean_error(FigureGroup group) const;

  std::string name;
  /// In the order of figure_table().
  std::vector<ComparedFigure> figures;
  Moments degree_distance;
  Moments overlap;
  Distributions distributions;
  std::size_t samples = 0;
  bool has_exact_distances = true;
};

}  // namespace topoforge
