#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "topoforge/metrics.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {

enum class FigureUse {
  scored,     ///< Part of the score, and so what the faithful sampler aims at.
  shown,      ///< In the paper's table, but it follows from scored ones.
  unsteered,  ///< No sampler aims at it, so it tests what they achieve besides.
};

struct Figure {
  std::string name;
  FigureUse use;
  double value;
  /// The least value that its error is taken as a share of.
  double floor = 0;
};

/// One sample's figures, with what only a look at both graphs can tell.
struct SampleFigures {
  std::vector<Figure> figures;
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

  [[nodiscard]] const std::vector<Figure>& figures() const { return own_.figures; }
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

/// The samples of one input, set against the original.
struct Ensemble {
  Ensemble(std::string its_name, const Reference& reference);

  void add(const SampleFigures& sample);

  /// |mean - original| / max(|original|, floor).
  [[nodiscard]] double error(std::size_t figure) const;
  /// The mean error of the figures of one use. For the scored ones this is the score.
  [[nodiscard]] double mean_error(FigureUse use) const;

  std::string name;
  std::vector<Figure> original;
  std::vector<Moments> figures;
  Moments degree_distance;
  Moments overlap;
  Distributions distributions;
  std::size_t samples = 0;
  bool has_exact_distances = true;
};

}  // namespace topoforge
