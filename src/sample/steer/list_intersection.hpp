#pragma once

#include <cstddef>
#include <span>

#include "topoforge/types.hpp"

namespace topoforge {

/// How many entries after the end of `longer` may be read.
inline constexpr std::size_t intersection_padding = 16;

/// Writes the entries of `longer` that are in `shorter` too, and returns their number. The lists
/// need no order, since every pair is compared, in SIMD.
using ListIntersection = std::size_t (*)(std::span<const NodeId> shorter,
                                         std::span<const NodeId> longer, NodeId* common);

/// The kernel for the best instruction set that this processor has.
ListIntersection list_intersection();

}  // namespace topoforge
