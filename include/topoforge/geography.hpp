#pragma once

#include <vector>

#include "topoforge/types.hpp"

namespace topoforge {

enum class Space {
  earth,    ///< Kilometres from the Earth's centre, in three dimensions.
  plane,    ///< The input's `x` and `y`.
  latency,  ///< Made up to fit the latencies of a graph without places. Samples do not show it.
};

inline constexpr Names<Space, 3> space_names{
    {{"earth", Space::earth}, {"plane", Space::plane}, {"latency", Space::latency}}};

/// Where some nodes lie that are near each other: their mean, and the lower triangle of a matrix
/// whose product with its transpose is their covariance. Both are blurred.
struct Area {
  double x, y, z;
  double xx, yx, yy, zx, zy, zz;

  bool operator==(const Area&) const = default;
};

/// Of the shortest paths between all pairs of nodes. 0 leaves a figure free.
struct PathTargets {
  double mean = 0;
  double percentile_95 = 0;

  bool operator==(const PathTargets&) const = default;
};

/// What a model keeps of where its nodes are.
struct Geography {
  Space space = Space::earth;
  /// Areas with near numbers mostly lie near each other.
  std::vector<Area> areas;
  /// For each node of the model.
  std::vector<Count> area_of;

  // Distances in the largest component, which faithful samples are steered to.
  double mean_length = 0;
  /// The mean of log_length() over the links.
  double mean_log_length = 0;
  PathTargets paths;
  /// Between two nodes, as the crow flies.
  double mean_distance = 0;

  /// Of the whole graph in milliseconds, if its links had latencies of their own.
  PathTargets latencies;

  bool operator==(const Geography&) const = default;
};

}  // namespace topoforge
