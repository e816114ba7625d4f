#pragma once

#include "sample/poisson/node_weights.hpp"

namespace topoforge {

/// Draws a multigraph as in section III-C of Kalmbach et al.: a Poisson number of edges between
/// each two blocks, with their ends drawn by weight. O(m), parallel.
EdgeList draw_poisson(const Model& model, const NodeWeights& weights, Seed seed);

}  // namespace topoforge
