#pragma once

#include "graph/components.hpp"
#include "measure/local/degrees.hpp"
#include "realise/links.hpp"
#include "sample/steer/neighbourhoods.hpp"
#include "sample/steer/penalties.hpp"

namespace topoforge {

/// The graph that is being steered, with all that its energies share.
struct SteeringState {
  /// The arguments must outlive the state. `its_runs` describe the nodes of `its_links`.
  SteeringState(Links& its_links, std::span<const NodeRun> its_runs, const Targets& its_targets,
                Seed seed);
  SteeringState(const SteeringState&) = delete;
  SteeringState& operator=(const SteeringState&) = delete;

  /// Catches up with swaps that were made through `swapper` alone.
  void recount();

  /// The targets of a degree, or of the nearest one if the model was rescaled. They are undefined
  /// if the model has none.
  [[nodiscard]] DegreeProfile profile_of(Count degree) const;

  const Links& links;
  std::span<const NodeRun> runs;
  const Targets& targets;
  Random random;
  EdgeSwapper swapper;
  Neighbourhoods neighbourhoods;
  Penalties penalties;
  /// Without direction. Their sums are those of the last recount.
  std::vector<DegreeClass> degree_classes;
  /// Each node's index in `degree_classes`.
  Buffer<Count> degree_class_of;
};

/// The graph at one moment, for figures that take a search to measure.
struct Snapshot {
  Snapshot(const SteeringState& state, bool directed);

  [[nodiscard]] bool is_weakly_connected() const { return order.components.size() == 1; }
  /// Weakly, and strongly too if that is asked for.
  [[nodiscard]] bool is_connected(Connectivity connectivity) const;

  Graph graph;
  BreadthFirstOrder order;
};

}  // namespace topoforge
