#pragma once

#include <functional>
#include <vector>

#include "graph/components.hpp"
#include "realise/links.hpp"
#include "topoforge/graph.hpp"
#include "topoforge/model.hpp"

namespace topoforge {

/// A simple graph as its links.
struct LinkLists {
  /// `relationships` is empty, or has one for each edge of an undirected graph.
  LinkLists(const EdgeList& simple, std::span<const double> relationships);

  [[nodiscard]] EdgeList siblings() const;

  bool is_hierarchy;
  /// The first `sibling_count` join siblings.
  std::size_t sibling_count = 0;
  EdgeList two_way;
  EdgeList one_way;
};

/// A Structure before its nodes are put in order: `runs` has one entry for each node, without
/// coreness or layer. `degrees` count loops and repeats too.
Structure measure_structure(const EdgeList& simple, const LinkLists& links, const Degrees& degrees,
                            const Components& components, const Partition& partition);

/// The graph's own largest component, with its nodes in the order of the structure. `id_of` has
/// each node's number there.
Links largest_component_links(std::span<const PartCounts> parts, const LinkLists& lists,
                              const Components& components, std::span<const NodeId> id_of);

/// A randomised copy of the graph's links for each part whose counts alone give no realisation.
std::vector<PartLink> find_starting_links(std::span<const PartCounts> parts, const LinkLists& lists,
                                          const Components& components,
                                          std::span<const NodeId> id_of);

/// The in- and out-degrees in the simple graph, of each node of a run.
DegreeRun simple_degrees(const NodeRun& run, bool directed);
Degrees simple_degrees(const Model& model);

/// build_model() with the partition that `find_blocks` returns. What does not depend on that is
/// measured meanwhile.
FittedModel build_model(const LoadedGraph& loaded, const std::function<Partition()>& find_blocks,
                        ModelKind kind);

/// build_model() without the targets, the coreness and the layers, and with no attribute but the
/// relationships.
FittedModel build_counts(const LoadedGraph& loaded, const Partition& partition, ModelKind kind);

}  // namespace topoforge
