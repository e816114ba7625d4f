#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "topoforge/attributes.hpp"

namespace topoforge {

/// How many ordered pairs of distinct nodes lie at each distance. Unreachable pairs have no part
/// in it, and without any pair the figures are undefined.
struct DistanceCounts {
  /// Entry 0 is always 0.
  std::vector<double> pairs_at{0};

  void add(std::span<const double> more, double weight = 1);

  [[nodiscard]] double pairs() const;
  [[nodiscard]] double mean() const;
  [[nodiscard]] std::size_t longest() const { return pairs_at.size() - 1; }
  /// The distance within which 90% of the pairs lie, interpolated between whole hops.
  [[nodiscard]] double effective_diameter() const;
  /// The least whole number of hops within which 90% of the pairs lie.
  [[nodiscard]] double effective_diameter_hops() const;
};

enum class DistanceMethod {
  automatic,  ///< Exact while that is quick, else sampled.
  exact,      ///< Multi-source BFS from every node: O(n m / 512) if the diameter is small.
  sampled,    ///< The same from a random sample of each component's nodes.
  anf,        ///< HyperANF: O(m) for each hop of the diameter.
};

inline constexpr Names<DistanceMethod, 4> distance_method_names{
    {{"auto", DistanceMethod::automatic},
     {"exact", DistanceMethod::exact},
     {"sampled", DistanceMethod::sampled},
     {"anf", DistanceMethod::anf}}};

struct DistanceOptions {
  DistanceMethod method = DistanceMethod::automatic;
  /// A node's hash and its chance to be sampled depend only on this and its name.
  Seed seed = 0;
  /// Each node's name, if that is not its id.
  std::span<const NodeId> names;
  /// Independent estimates, whose spread gives the error. 0 chooses by the graph's size.
  std::size_t replicates = 0;
  /// Sampled nodes for each component and replicate, up to 512. 0 chooses by the graph's size.
  std::size_t sources = 0;
  /// Without it, small components are sampled more sparsely, and a sampled closeness is undefined.
  bool wants_closeness = true;
  Progress progress;
};

/// Standard errors. They are 0 for an exact result, and undefined for a single replicate.
struct DistanceErrors {
  double mean_path_length = 0;
  double closeness = 0;
  double effective_diameter = 0;
};

struct Distances {
  /// The one that was used. Unless it is exact, counts.longest() is a lower bound.
  DistanceMethod method = DistanceMethod::exact;
  DistanceCounts counts;
  /// counts.mean(), but more precise where it is sampled.
  double mean_path_length = undefined;
  /// The node mean of (nodes reached) / (sum of distances to them), with 0 if it reaches none.
  double closeness = undefined;
  DistanceErrors errors;

  [[nodiscard]] double effective_diameter() const { return counts.effective_diameter(); }
};

/// The largest component's share of the nodes as links or nodes are lost, summed over graphs.
struct FailureCurve {
  static constexpr std::size_t points = 201;
  /// The points are densest near 0, since an attack on hubs is over within a few per cent.
  static constexpr double lost_share(std::size_t point) {
    return static_cast<double>(point * point) / ((points - 1) * (points - 1));
  }

  std::array<double, points> giant_shares{};
  double graphs = 0;

  void add(const FailureCurve& other) {
    for (std::size_t point = 0; point < points; ++point)
      giant_shares[point] += other.giant_shares[point];
    graphs += other.graphs;
  }
};

struct CountedValue {
  double value;
  double count;
};

/// Distinct values in rising order, with the number of items that have each.
using Histogram = std::vector<CountedValue>;

/// The curves behind the metrics. All members are sums, so that graphs can be pooled.
struct Distributions {
  struct DegreeClass {
    double nodes = 0;
    double neighbour_degree_sum = 0;
    double clustering_sum = 0;
  };

  /// The nodes that have each degree. Both are empty for an undirected graph.
  std::map<Count, double> out_degrees;
  std::map<Count, double> in_degrees;
  /// By the degree without direction, from 1.
  std::map<Count, DegreeClass> classes;
  DistanceCounts distances;
  FailureCurve link_failure;
  FailureCurve attack;
  /// The links by their betweenness, rounded down to one of eight steps for each doubling.
  std::map<double, double> link_loads;
  /// The items of each Spread by their values, which are rounded down if there are many.
  std::map<std::string_view, std::map<double, double>> spreads;

  void add(const Distributions& other);
};

/// A measured value with its standard error, which is 0 if the value is exact.
struct Estimate {
  double value = undefined;
  double standard_error = 0;
};

/// The part of a comparison in which a figure is listed.
enum class FigureGroup {
  none,       ///< It is not compared.
  metrics,    ///< The figures of Table I in Kalmbach et al.
  unsteered,  ///< No sampler aims at these, so they test what it achieves besides.
  behaviour,  ///< How the network fails and routes.
  latency,    ///< This and the rest are of attributes.
  capacity,
  policy,
  traffic,
};

inline constexpr Names<FigureGroup, 7> figure_group_names{{{"metrics", FigureGroup::metrics},
                                                           {"unsteered", FigureGroup::unsteered},
                                                           {"behaviour", FigureGroup::behaviour},
                                                           {"latency", FigureGroup::latency},
                                                           {"capacity", FigureGroup::capacity},
                                                           {"policy", FigureGroup::policy},
                                                           {"traffic", FigureGroup::traffic}}};

constexpr bool is_of_attributes(FigureGroup group) {
  return group >= FigureGroup::latency;
}

/// Whether the graph has the attributes, if any, that a group's figures rest on.
bool has_attributes_for(FigureGroup group, const LoadedGraph& loaded);

class Measurer;

/// A number that describes a graph's largest component: one row of the table of figures.
struct Figure {
  enum Trait : unsigned {
    standard = 1,     ///< Measured unless others are asked for.
    whole = 2,        ///< A whole number.
    estimated = 4,    ///< May come from a random sample, and so is reported with a standard error.
    scored = 8,       ///< Its error is part of a comparison's score.
    steered = 16,     ///< The faithful sampler aims at it.
    stored = 32,      ///< A model's targets hold its value, under its name.
    uncompared = 64,  ///< It tells how complete a file is, and so samples are not held to it.
  };

  std::string_view name;
  Estimate (*measure)(Measurer& component);
  FigureGroup group = FigureGroup::none;
  unsigned traits = 0;
  /// An error is a share of the original's value or of this, whichever is larger, so that a value
  /// near 0 does not make every miss look huge.
  double floor = 0;

  [[nodiscard]] constexpr bool is(Trait trait) const { return (traits & trait) != 0; }
};

inline constexpr double assortativity_floor = 0.1;
inline constexpr double clustering_floor = 0.05;
inline constexpr double count_floor = 10;

/// All figures, in the order in which results list them. docs/metrics.md defines them.
std::span<const Figure> figure_table();

/// Throws a UsageError if there is no such figure.
const Figure& figure_named(std::string_view name);

/// How a quantity, such as a link's latency, is spread over a graph's largest component.
struct Spread {
  std::string_view name;
  /// It is measured along with the figure of this name.
  std::string_view figure;
  Histogram (*measure)(Measurer& component);
  /// Null, or how far a sample's spread is from the original's. A comparison lists that as
  /// `distance`, whose original value is 0.
  double (*compare)(const Histogram&, const Histogram&) = nullptr;
  Figure distance = {};
};

std::span<const Spread> spread_table();

struct MetricOptions {
  /// Names of figures. Empty means the standard ones.
  std::set<std::string_view> wanted;
  /// Its seed serves all estimates.
  DistanceOptions distances;
  bool wants_distributions = false;
};

struct GraphMetrics {
  bool directed = false;
  /// These three count the whole graph.
  std::size_t nodes = 0;
  std::size_t edges = 0;
  std::size_t components = 0;
  /// The wanted figures of the largest component, by name.
  std::map<std::string_view, Estimate> figures;
  /// Those of the wanted figures, by name.
  std::map<std::string_view, Histogram> spreads;
  /// There if a wanted figure needed it.
  std::optional<Distances> distances;
  /// Empty unless they were wanted.
  Distributions distributions;

  [[nodiscard]] double value(std::string_view name) const { return figures.at(name).value; }
};

/// Measures a simple graph, doing only the work that the wanted figures need.
GraphMetrics measure_graph(EdgeList simple, const MetricOptions& options);

/// The same with attributes. Throws a DataError if one that a wanted figure needs has a fault.
GraphMetrics measure_attributed_graph(LoadedGraph simple, const MetricOptions& options);

}  // namespace topoforge
