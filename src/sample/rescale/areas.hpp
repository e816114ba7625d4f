#pragma once

#include "sample/rescale/network.hpp"

namespace topoforge {

/// Deals the areas of a model's nodes out anew, so that nodes that are near in the flat network are
/// near on the map. `id_of` has the model's number for each node of the network. O(n log n) after
/// the layout.
void spread_over_areas(const Network& network, std::span<const NodeId> id_of, Geography& geography);

}  // namespace topoforge
