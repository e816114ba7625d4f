#pragma once

#include <string>
#include <string_view>

#include "report/block_profiles.hpp"

namespace topoforge {

/// An SVG of the block matrix, the graph of blocks and a list of the main blocks, with any `note`
/// under its title. Its size is bounded whatever the number of blocks: beyond some hundreds the
/// matrix is binned, and the graph shows the busiest.
std::string plot_model(const Model& model, std::span<const BlockProfile> profiles,
                       std::string_view title, std::string_view note = {});

}  // namespace topoforge
