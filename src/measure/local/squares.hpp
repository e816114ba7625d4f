#pragma once

#include <cstdint>

#include "graph/adjacency.hpp"

namespace topoforge {

/// The cycles of four links in a simple undirected graph, with or without chords. O(m^1.5) at
/// worst, parallel.
std::uint64_t count_squares(const Adjacency& adjacency);

}  // namespace topoforge
