#pragma once

#include <optional>

#include "sample/steer/steering.hpp"
#include "topoforge/model.hpp"

namespace topoforge {

struct ExactOptions {
  /// Joins the nodes of each of the original's components into one.
  bool connect = true;
  /// If given, the largest component is also steered, with this effort.
  std::optional<double> effort;
  Seed seed = 0;
  Progress progress;
  /// The places of the model's nodes, if it has a geography. Steering moves them.
  Places* places = nullptr;
};

/// A simple graph with exactly the model's degrees, counts of links between groups, and components.
/// It throws a DataError only for a model that was edited or has format version 1, if it finds
/// none.
Sample draw_exact(const Model& model, const ExactOptions& options);

}  // namespace topoforge
