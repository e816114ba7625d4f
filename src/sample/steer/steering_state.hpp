#pragma once

#include "graph/components.hpp"
#include "measure/local/degrees.hpp"
#include "realise/links.hpp"
#include "sample/attributes/locations.hpp"
#include "sample/steer/neighbourhoods.hpp"
#include "sample/steer/penalties.hpp"
#include "topoforge/sample.hpp"

namespace topoforge {

/// The graph that is being steered, with all that its energies share.
struct SteeringState {
  /// The arguments must outlive the state. `its_runs` describe the nodes of `its_links`.
  SteeringState(Links& its_links, std::span<const NodeRun> its_runs, const Targets& its_targets,
                Seed seed, Locations* its_locations = nullptr);
  SteeringState(const SteeringState&) = delete;
  SteeringState& operator=(const SteeringState&) = delete;

  /// Catches up with swaps that were made through `swapper` alone.
  void recount();

  /// The targets of a degree, or of the nearest one if the model was rescaled. They are undefined
  /// if the model has none.
  [[nodiscard]] DegreeProfile profile_of(Count degree) const;

  /// Whether exchanging them changes nothing but names: they are one node, or two leaves without
  /// places.
  [[nodiscard]] bool are_alike(NodeId one, NodeId other) const {
    return one == other ||
           (locations == nullptr && neighbourhoods.degree(one) + neighbourhoods.degree(other) == 2);
  }
  [[nodiscard]] bool only_renames(const Swap& swap) const {
    return are_alike(swap.first, swap.second) || are_alike(swap.first_partner, swap.second_partner);
  }

  [[nodiscard]] bool has_target(std::string_view name) const {
    return targets.figures.contains(name);
  }
  /// Notes how far a value of a stored figure is from its target, if it has one.
  void add_miss(std::string_view name, double value, Misses& misses) const;

  const Links& links;
  std::span<const NodeRun> runs;
  const Targets& targets;
  /// Null unless the nodes have places that the links are steered by.
  Locations* locations;
  Random random;
  EdgeSwapper swapper;
  Neighbourhoods neighbourhoods;
  /// The ends at which a swap may change more than the names of leaves.
  Buffer<End> movable_ends;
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

  [[nodiscard]] const Graph& undirected() const {
    return without_direction ? *without_direction : graph;
  }

  Graph graph;
  /// Only if `graph` is directed.
  std::optional<Graph> without_direction;
  BreadthFirstOrder order;
};

}  // namespace topoforge
