#pragma once

#include <vector>

#include "base/random.hpp"
#include "privacy/ledger.hpp"

namespace topoforge {

/// The nodes by falling value, and among equal values by their numbers.
std::vector<NodeId> falling_order(std::span<const std::int64_t> values);

/// A likely degree for each node, from the releases of the degrees and of their counts. Together
/// they have the likely distribution, which the noisy degrees do not. O(n log n).
std::vector<Count> estimate_degrees(const Release& degrees, const Release& counts, Random& random);

}  // namespace topoforge
