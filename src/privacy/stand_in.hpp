#pragma once

#include <optional>

#include "base/random.hpp"
#include "privacy/ledger.hpp"

namespace topoforge {

/// A simple graph with about these degrees, and about the released links between blocks. It has an
/// edge, and all nodes that have one are in one component. It is directed if there is a release
/// of `mixing`. O(m) times the blocks.
EdgeList build_stand_in(std::span<const Count> degrees, const Partition& partition,
                        const Release& block_links, const std::optional<Release>& mixing,
                        Random& random);

}  // namespace topoforge
