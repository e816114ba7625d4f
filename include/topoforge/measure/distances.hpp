#pragma once

#include "topoforge/base/named.hpp"
#include "topoforge/base/progress.hpp"
#include "topoforge/graph/components.hpp"
#include "topoforge/measure/distance_counts.hpp"

namespace topoforge {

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

/// Standard errors. They are undefined for an exact result and for a single replicate.
struct DistanceErrors {
  double mean_path_length = undefined;
  double closeness = undefined;
  double effective_diameter = undefined;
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
};

/// Distances along the arcs, in a graph that need not be connected.
Distances measure_distances(const Graph& graph, const DistanceOptions& options);
/// The same, for a caller that has the graph's breadth-first order already.
Distances measure_distances(const Graph& graph, const BreadthFirstOrder& order,
                            const DistanceOptions& options);

}  // namespace topoforge
