#pragma once

// Colour refinement, or the Weisfeiler-Leman test. In each round a node's colour becomes a hash of
// its own and its neighbours' colours, so it describes the graph around the node ever farther out.
// Colours do not depend on how the nodes are numbered, and few nodes of a real network share one
// unless exchanging them leaves the graph as it is.

#include <utility>

#include "base/random.hpp"
#include "graph/adjacency.hpp"

namespace topoforge {

/// `colours` has a first one for each node. O(rounds (n + m)), parallel.
inline Buffer<std::uint64_t> refine_colours(const Adjacency& adjacency,
                                            Buffer<std::uint64_t> colours, int rounds) {
  Buffer<std::uint64_t> next(colours.size());
  for (int round = 0; round < rounds; ++round) {
    parallel_chunks(colours.size(), 1 << 13, [&](std::size_t begin, std::size_t end) {
      for (std::size_t node = begin; node < end; ++node) {
        std::uint64_t around = 0;
        for (const NodeId other : adjacency[node]) around += colours[other];
        next[node] = derive_seed(colours[node], around);
      }
    });
    colours.swap(next);
  }
  return colours;
}

}  // namespace topoforge
