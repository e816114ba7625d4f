#pragma once

#include "realise/links.hpp"
#include "sample/attributes/locations.hpp"
#include "topoforge/sample.hpp"

namespace topoforge {

struct SteeringOptions {
  bool directed = false;
  /// Scales the work, which is otherwise fixed by the graph's size.
  double effort = 1;
  Seed seed = 0;
  /// The shape_of() the graph that the sample must not be.
  std::optional<std::uint64_t> original;
  /// If the nodes have places, links are steered by them, and nodes may exchange them.
  Locations* locations = nullptr;
  Progress progress;
  /// The links are better than annealing would leave them, so only the places change.
  bool is_draft = false;
};

struct Steered {
  Misses misses;
  Novelty novelty = Novelty::is_new;
};

/// Anneals a connected realisation toward the targets. It stays one, unless only giving up the
/// links between groups makes it a new graph. `runs` describe its nodes. docs/methods.md says how.
Steered steer(Links& links, std::span<const NodeRun> runs, const Targets& targets,
              const SteeringOptions& options);

}  // namespace topoforge
