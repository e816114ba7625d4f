#pragma once

#include "topoforge/blockmodel/model.hpp"

namespace topoforge {

/// A model of `nodes` nodes with the block shares, mean degree, shape of the degree distribution,
/// assortativity and clustering of the given one's simple graph. docs/methods.md says how hubs
/// scale. Throws a UsageError if there are too few nodes for the groups, or too many for the
/// limits.
Model rescale(const Model& model, NodeId nodes, Seed seed);

}  // namespace topoforge
