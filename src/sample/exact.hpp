#pragma once

#include <optional>

#include "sample/steer/steering.hpp"
#include "topoforge/model.hpp"

namespace topoforge {

/// A graph with the model's counts, whose largest component a sample is finished from.
struct Draft {
  /// Between the model's nodes, with the two-way links first.
  Buffer<Edge> links;
  /// Empty, or for each node. It may be `nowhere`.
  std::vector<Place> places;
};

struct ExactOptions {
  /// Joins the nodes of each of the original's components into one.
  bool connect = true;
  /// If given, the largest component is also steered, with this effort.
  std::optional<double> effort;
  Seed seed = 0;
  Progress progress;
  /// The places of the model's nodes, if it has a geography. Steering moves them.
  Places* places = nullptr;
  const Draft* draft = nullptr;
};

/// A simple graph with exactly the model's degrees, counts of links between groups, and components.
/// It throws a DataError only for a model that was edited or has format version 1, if it finds
/// none.
Sample draw_exact(const Model& model, const ExactOptions& options);

}  // namespace topoforge
