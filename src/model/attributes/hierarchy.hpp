#pragma once

#include <span>
#include <utility>

#include "model/structure.hpp"

namespace topoforge {

/// A column of Relationship values. Of repeated edges, the first counts.
Attribute relationship_attribute(Buffer<double> relationships);

/// The simple graph, and each of its edges' Relationship if it is undirected and has any.
std::pair<EdgeList, Buffer<double>> simplify_with_relationships(
    const EdgeList& graph, std::span<const Attribute> attributes);

/// Makes providers' links one-way, and all others two-way.
void sort_by_relationship(std::span<const Edge> edges, std::span<const double> relationships,
                          LinkLists& links);

/// Gives each node its siblings and level, and marks the clique and the provider cycles.
void measure_hierarchy(const LinkLists& links, const Components& components,
                       std::span<NodeRun> nodes, std::span<Group> groups);

/// The two-way links that do not join siblings.
std::size_t peer_links(const Structure& structure);

/// The mean customer cone of the largest component, as ConeCounter measures it.
double mean_cone_of_largest(const EdgeList& provider_links, const Components& components,
                            std::span<const NodeRun> nodes);

}  // namespace topoforge
