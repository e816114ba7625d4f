#pragma once

#include "sample/rescale/network.hpp"

namespace topoforge {

/// A connected network of so many nodes that looks like the given connected one from nearby, and
/// has these mean hops as nearly as can be found. `is_line` lays
/// copies in a row, and not in a square. O(m log m).
Network resize_flat(const Network& network, NodeId nodes, double hops, bool is_line,
                    Random& random);

}  // namespace topoforge
