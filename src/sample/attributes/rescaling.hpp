#pragma once

#include <span>

#include "topoforge/model.hpp"

namespace topoforge {

/// Gives a rescaled model those attributes of the original that its graph did not bring along.
/// `former_blocks` has the original's number for each of its blocks, in rising order.
void carry_attributes(const Model& original, std::span<const BlockId> former_blocks, Model& scaled);

}  // namespace topoforge
