#pragma once

#include "realise/links.hpp"

namespace topoforge {

/// The cells of a connected graph, or none if they would make the model too large. Near O(n + m).
Cells measure_cells(const Links& original);

}  // namespace topoforge
