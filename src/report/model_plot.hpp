#pragma once

#include <string>
#include <string_view>

#include "topoforge/model.hpp"

namespace topoforge {

/// An SVG of the block matrix beside the graph of blocks. Its size is bounded whatever the number
/// of blocks: beyond some hundreds the matrix is binned, and the graph shows the busiest.
std::string plot_model(const Model& model, std::string_view title);

}  // namespace topoforge
