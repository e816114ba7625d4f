#pragma once

#include <optional>

#include "sample/steer/steering.hpp"
#include "topoforge/model.hpp"

namespace topoforge {

struct ExactOptions {
  /// Joins the nodes of the original's largest component into one.
  bool connect = true;
  /// If given, that component is also steered, with this effort.
  std::optional<double> effort;
  Seed seed = 0;
  Progress progress;
};

struct ExactSample {
  EdgeList graph;
  std::optional<Misses> misses;
};

/// A simple graph with exactly the model's degrees and counts of links between groups. Throws a
/// DataError if it finds no simple one, or no connected one, and says which.
ExactSample draw_exact(const Model& model, const ExactOptions& options);

}  // namespace topoforge
