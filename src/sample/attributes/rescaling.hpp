#pragma once

#include <span>

#include "topoforge/model.hpp"

namespace topoforge {

/// Gives a rescaled model those attributes of the original that its graph did not bring along.
/// `former_blocks` has the original's number for each of its blocks, in rising order. Latencies are
/// divided by `lengthening`, the factor on the hops of a path.
void carry_attributes(const Model& original, std::span<const BlockId> former_blocks,
                      double lengthening, Model& scaled);

}  // namespace topoforge
