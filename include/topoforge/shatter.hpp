#pragma once

#include <span>
#include <string>
#include <vector>

#include "topoforge/metrics.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {

/// Where the search begins: at 1/λ1 of the edges, or at 0.5% of them.
enum class ShatterStart { eigenvalue, proportional };

inline constexpr Names<ShatterStart, 2> shatter_start_names{
    {{"eigenvalue", ShatterStart::eigenvalue}, {"proportional", ShatterStart::proportional}}};

struct ShatterOptions {
  std::size_t runs = 10;
  ShatterStart start = ShatterStart::eigenvalue;
  DistanceMethod distances = DistanceMethod::automatic;
  Seed seed = 0;
  Progress progress;
};

/// The graph that some number of random edges form.
struct Stage {
  std::size_t edges = 0;
  /// Those with at least one edge.
  std::size_t nodes = 0;
  std::size_t giant_nodes = 0;
  std::size_t giant_edges = 0;
  /// Unordered pairs of distinct nodes, counted exactly.
  std::uint64_t reachable_pairs = 0;
  double effective_diameter = 0;
};

/// The stage at which the effective diameter peaks.
struct ShatteringPoint {
  Stage stage;
  Count max_degree = 0;
  double eigenvalue = 0;
  std::uint64_t triangles = 0;
  /// The edges inserted when one of them added most nodes to the giant, in the same run.
  std::size_t giant_leap_edges = 0;
};

struct ShatterRun {
  /// By rising number of edges.
  std::vector<Stage> curve;
  ShatteringPoint highest;
  /// Whether that stage has a clearly larger diameter than the whole graph.
  bool has_peak = false;
};

struct ShatterResult {
  std::size_t nodes = 0;
  std::size_t edges = 0;
  double eigenvalue = 0;
  /// The one that was used.
  DistanceMethod distances = DistanceMethod::exact;
  std::vector<ShatterRun> runs;

  /// `measure(point)` over the runs that have a peak.
  template <class Measure>
  [[nodiscard]] Moments over_peaks(const Measure& measure) const {
    Moments moments;
    for (const ShatterRun& run : runs) {
      if (run.has_peak) moments.add(measure(run.highest));
    }
    return moments;
  }
  /// The same for one of point_measures().
  [[nodiscard]] Moments moments_of(std::string_view name) const;
  [[nodiscard]] double mean_of(std::string_view name) const { return moments_of(name).mean(); }
};

struct PointMeasure {
  std::string_view name;
  double (*of)(const ShatteringPoint& point, const ShatterResult& whole);
  /// False for those that mostly repeat another, or the graph's size.
  bool is_compared;
};

std::span<const PointMeasure> point_measures();

/// Inserts the edges of a simple undirected graph in random orders, and finds where each order's
/// effective diameter peaks (Appel et al., "ShatterPlots", SDM 2009). Runs are parallel.
/// Throws a DataError if there are no edges.
ShatterResult shatter(const EdgeList& simple, const ShatterOptions& options);

/// Real graphs in the paper keep less than this share of their nodes at the shattering point.
inline constexpr double real_node_ratio = 0.37;
/// And random graphs 1 - 1/e.
inline constexpr double random_node_ratio = 0.632;
inline constexpr double usual_nodes_per_edge = 1.3;

/// One of the nine patterns of Appel et al., as a graph shows it.
struct Pattern {
  std::string name;
  /// The mean over the runs that have a peak. Undefined if none has.
  double value;
  /// The paper's expectation, with the margin that is allowed here.
  std::string expected;
  bool holds;
};

/// In the paper's order.
std::vector<Pattern> find_patterns(const ShatterResult& result);

/// A plain sentence on what kind of graph shatters as this one does.
std::string describe_resemblance(const ShatterResult& result);

struct Difference {
  std::string measure;
  /// Means over the runs.
  double reference;
  double value;
  /// The difference in standard deviations between runs. Undefined if the runs do not vary.
  double effect;
  /// Corrected for testing several measures.
  double p_value;
};

struct ShatterComparison {
  /// For "the two shatter alike": the least of those below.
  double p_value = 1;
  std::vector<Difference> differences;
};

/// How many runs of each graph a comparison should have, by the reference's edges: 100, and down to
/// 25 where runs are slow.
std::size_t runs_to_compare(std::size_t edges);

/// A permutation test of the runs at their highest stages, on the largest standardised difference
/// (Westfall and Young's max-T). The two results must come from different seeds.
ShatterComparison compare_shattering(const ShatterResult& result, const ShatterResult& reference,
                                     Seed seed);

}  // namespace topoforge
