#pragma once

#include <span>

#include "report/block_profiles.hpp"

namespace topoforge {

/// Sets each block's role and description. The profiles must have their totals and partners.
void assign_roles(std::span<BlockProfile> profiles, const Model& model);

}  // namespace topoforge
