#pragma once

#include <span>

#include "draw/geometry.hpp"
#include "topoforge/types.hpp"

namespace topoforge {

/// Moves each disc, in the given order, to a near position within `frame` where it hides none of
/// the earlier ones. Discs in one place become a round heap. The radii must not rise in that order.
void separate_discs(std::span<Position> centres, std::span<const double> radii,
                    std::span<const NodeId> order, const Box& frame);

}  // namespace topoforge
