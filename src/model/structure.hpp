#pragma once

#include <vector>

#include "graph/components.hpp"
#include "topoforge/graph.hpp"
#include "topoforge/model.hpp"

namespace topoforge {

/// A simple graph as its links.
struct LinkLists {
  explicit LinkLists(const EdgeList& simple);

  EdgeList two_way;
  EdgeList one_way;
};

/// A Structure before its nodes are put in order: `runs` has one entry for each node, without
/// coreness or layer. `degrees` count loops and repeats too.
Structure measure_structure(const EdgeList& simple, const Degrees& degrees,
                            const Components& components, const Partition& partition);

/// Stores a randomised copy of the graph's links for each part whose counts alone give no
/// realisation. `id_of` has each node's number in the structure.
void add_starting_links(Structure& structure, const EdgeList& simple, const Components& components,
                        std::span<const NodeId> id_of);

/// The in- and out-degrees in the simple graph, of the nodes that the runs stand for.
Degrees simple_degrees(const Structure& structure);

/// build_model() without the targets, the coreness and the layers.
Model build_counts(const EdgeList& graph, const Partition& partition, ModelKind kind);

}  // namespace topoforge
