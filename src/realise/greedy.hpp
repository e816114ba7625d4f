#pragma once

#include "realise/links.hpp"

namespace topoforge {

/// Constructs a graph with the part's counts that has few defects or none, even where the degrees
/// leave hardly any choice. It is far from random, and may have several components.
/// O(m log n + n g) for g groups.
Links construct_greedily(const PartCounts& part, Seed seed);

}  // namespace topoforge
