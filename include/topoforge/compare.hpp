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
  /// Those that are compared, and the distances of spreads, by name.
  std::map<std::string_view, Estimate> figures;
  /// The Kolmogorov-Smirnov distance between the largest components' degree distributions.
  double degree_distance = undefined;
  /// The share of the sample's edges that the original has too. Undefined without shared labels.
  double overlap = undefined;
  bool has_exact_distances = true;
  /// Its nodes over the original's if it is of another size, and otherwise 1.
  double size = 1;
  Distributions distributions;
};

struct ComparedFigure;

/// An original that samples are compared with. Threads may share it.
class Reference {
 public:
  /// The graph must be simple. Throws a DataError if it has no edges. All figures that have a group
  /// are measured, whichever the options ask for; those of attributes if the original has these.
  Reference(LoadedGraph original, MetricOptions options);
  Reference(const Reference&) = delete;
  Reference& operator=(const Reference&) = delete;
  ~Reference() = default;

  [[nodiscard]] Estimate figure(std::string_view name) const { return own_.figures.at(name); }
  [[nodiscard]] const Distributions& distributions() const { return own_.distributions; }
  [[nodiscard]] const LoadedGraph& original() const { return original_; }
  /// Group by group, and without samples.
  [[nodiscard]] std::vector<ComparedFigure> figures_to_compare() const;
  [[nodiscard]] bool directed() const { return original_.graph.directed; }

  /// Throws a DataError unless the sample is directed as the original is.
  [[nodiscard]] SampleFigures compare(const LoadedGraph& sample) const;

 private:
  [[nodiscard]] double overlap_of(const LoadedGraph& sample) const;

  LoadedGraph original_;
  MetricOptions options_;
  Histogram degrees_;
  std::map<std::string_view, Histogram> spreads_;
  SampleFigures own_;
  std::unordered_map<std::string_view, NodeId> node_of_label_;
};

/// One figure of the original, and of the samples that have it.
struct ComparedFigure {
  const Figure* figure;
  Estimate original;
  /// A miss up to this is no outlier. A distance between two spreads is above 0 by chance alone.
  double chance = 0;
  Moments samples;
  std::size_t samples_below = 0;
  std::size_t samples_above = 0;
  /// The squares of the samples' standard errors.
  Moments squared_errors;
  /// False for a figure that depends on size, once a sample has another. It then has no error.
  bool is_judged = true;

  void add(Estimate sample);

  /// (mean - original) / max(|original|, floor).
  [[nodiscard]] double signed_error() const {
    return is_judged ? relative(samples.mean() - original.value) : undefined;
  }
  [[nodiscard]] double error() const { return std::abs(signed_error()); }
  /// The standard error that estimating adds to error(). It is 0 if all values are exact.
  [[nodiscard]] double measuring_error() const { return relative(standard_error()); }
  /// Whether 95% of the samples lie to one side of the original, and their mean misses it by more
  /// than three standard errors, measuring error included. Also if only one side has the figure.
  [[nodiscard]] bool is_outlier() const;

 private:
  [[nodiscard]] double relative(double difference) const;
  [[nodiscard]] double standard_error() const;
};

/// Means over several figures. An error no larger than the measuring error may be all noise.
struct MeanError {
  double error;
  double measuring_error;
};

/// The samples of one input, set against the original.
struct Ensemble {
  Ensemble(std::string its_name, const Reference& reference);

  void add(const SampleFigures& sample);

  /// Of the scored figures.
  [[nodiscard]] MeanError score() const;
  /// Of the groups of these names. Each figure adds at most 100% to the behaviour error.
  [[nodiscard]] MeanError unsteered_error() const;
  [[nodiscard]] MeanError behaviour_error() const;

  std::string name;

  std::vector<ComparedFigure> figures;
  Moments degree_distance;
  Moments overlap;
  /// Of the samples that have another size than the original, as a factor on its nodes.
  Moments other_sizes;
  Distributions distributions;
  std::size_t samples = 0;
  bool has_exact_distances = true;
};

}  // namespace topoforge
