#pragma once

#include "realise/links.hpp"

namespace topoforge {

/// Brings a connected hierarchy's mean customer cone near the target by a few swaps, and leaves it
/// a realisation. O(n + m).
void steer_cones(Links& links, double target, Seed seed);

}  // namespace topoforge
