#pragma once

#include "sample/rescale/network.hpp"

namespace topoforge {

/// A connected network of so many nodes, with about the mean degree of the given connected one, and
/// with hubs that scale as the square root of the size. O(m log m).
Network resize_small_world(const Network& network, NodeId nodes, Random& random);

}  // namespace topoforge
