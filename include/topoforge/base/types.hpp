#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

namespace topoforge {

using NodeId = std::uint32_t;
using BlockId = std::uint32_t;
/// A number of nodes, edges or edge ends. Widen before multiplying two of them.
using Count = std::uint32_t;
using Seed = std::uint64_t;

/// The limits keep twice the edge count within a Count, which halves the size of every index.
inline constexpr std::size_t max_nodes = 1'000'000'000;
inline constexpr std::size_t max_edges = 2'000'000'000;

inline constexpr NodeId no_node = std::numeric_limits<NodeId>::max();

/// What a figure holds where it has no value. Reports print it as null.
inline constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

constexpr std::size_t divide_up(std::size_t total, std::size_t part) {
  return (total + part - 1) / part;
}

}  // namespace topoforge
