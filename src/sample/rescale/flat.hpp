#pragma once

#include "sample/attributes/locations.hpp"
#include "sample/rescale/network.hpp"

namespace topoforge {

struct FlatSize {
  NodeId nodes;
  /// The mean hops to come as near to as can be found.
  double hops;
  /// They scale as this root of the nodes.
  int dimension;
  /// So near the network's own that the nodes can keep their places.
  bool is_near;
};

/// A connected network that looks like the given connected one from nearby. If there are
/// `locations` for the nodes' origins, and it is laid over the map anew, it has places in the same
/// areas. O(m log m).
Network resize_flat(const Network& network, const FlatSize& size, const Locations* locations,
                    Random& random);

}  // namespace topoforge
