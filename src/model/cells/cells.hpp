#pragma once

#include "measure/local/cores.hpp"
#include "realise/links.hpp"

namespace topoforge {

/// The cells of a connected graph, or none if they would make the model too large. Near O(n + m).
/// The onion and the path length are the graph's own, without direction.
Cells measure_cells(const Links& original, const Onion& onion, double path_length);

}  // namespace topoforge
