#pragma once

#include "topoforge/model.hpp"

namespace topoforge {

/// A uniformly random simple graph with the model's degrees and joint degrees: the dK-2 graph of
/// Mahadevan et al. (SIGCOMM 2006). It is built directly, and then randomised by `swaps_per_edge`
/// attempted swaps for each edge. Throws a DataError if no such graph is found.
EdgeList draw_with_joint_degrees(const Model& model, double swaps_per_edge, Seed seed);

}  // namespace topoforge
