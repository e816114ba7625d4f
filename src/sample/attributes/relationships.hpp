#pragma once

#include "topoforge/model.hpp"

namespace topoforge {

/// Relationships for a sample of a hierarchy that was drawn without regard to them. They have no
/// provider cycle, and repeated edges agree.
Buffer<double> relationships_by_rank(const Model& model, const EdgeList& graph);

/// Makes the end of higher degree the provider on each arc that is `provider`, which leaves no
/// cycle.
void orient_by_degree(const EdgeList& graph, std::span<double> relationships);

/// Takes the relationship from the model's share of the links between peers.
void forget_relationships(const Model& model, Seed seed, std::span<double> relationships);

}  // namespace topoforge
