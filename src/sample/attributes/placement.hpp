#pragma once

#include "base/groups.hpp"
#include "base/random.hpp"
#include "topoforge/graph.hpp"
#include "topoforge/link_values.hpp"

// Values are drawn once. These steps only change which link has which, so the distribution stays.

namespace topoforge {

/// A link's drawn values, and the link that has them for now.
struct Slot {
  /// Their sum, or 0 if there are none.
  double total;
  /// Their index among those drawn.
  Count values;
  Count link;
  Edge ends;
};

/// Exchanges links between the slots of each class, which are in the order of their totals, so that
/// the nodes' means come near the model's. `degrees` counts links. The work is near-linear.
void match_node_means(Groups<Slot>& classes, const Histograms& node_means,
                      std::span<const Count> degrees, Random& random);

/// A step down the values: how many slots it takes, and the share of the links so far that must be
/// one component.
struct BackboneStep {
  std::size_t slots;
  double connected_share;
};

/// Moves links between slots, which come in the order of the steps, so that the first ones form a
/// backbone. A link stays as near its slot as that allows. O(n + m log m).
void grow_backbone(std::span<Slot> slots, std::span<const BackboneStep> steps, NodeId node_count);

}  // namespace topoforge
