// Counts squares without listing them, after Chiba and Nishizeki. Any two paths of two links
// between the same nodes form a square, so it is enough to count such paths by their far end. Each
// square is counted from its node of highest degree, along paths through lower ones only. A link
// then costs the lower of its ends' degrees, and hubs do not make the work quadratic.

#include "measure/local/squares.hpp"

#include <algorithm>

#include "measure/local/bit_matrix.hpp"

namespace topoforge {
namespace {

/// The graph with its nodes numbered by rising degree, and each list in rising order.
Adjacency number_by_degree(const Adjacency& adjacency) {
  const Groups<NodeId> by_degree = nodes_by_degree(adjacency);
  const Partition rank = Partition::from_order(by_degree.values);
  return group_by_key<NodeId>(adjacency.size(), adjacency.size(),
                              [&](std::size_t number, const auto& emit) {
                                for (const NodeId other : adjacency[by_degree.values[number]])
                                  emit(rank.block_of[other], static_cast<NodeId>(number));
                              });
}

struct alignas(64) SquareCounter {
  /// For each far end, the paths to it from the node that is being visited.
  Buffer<Count> paths_to;
  Buffer<NodeId> far_ends;

  std::uint64_t squares_below(const Adjacency& ranked, NodeId top) {
    paths_to.resize(ranked.size(), 0);
    far_ends.resize(ranked.size() + 1);
    std::uint64_t squares = 0;
    std::size_t found = 0;
    const std::span<const NodeId> middles = ranked[top];
    for (std::size_t place = 0; place < middles.size() && middles[place] < top; ++place) {
      if (place + 4 < middles.size()) prefetch_line(ranked[middles[place + 4]].data());
      // The list is sorted and holds `top`, which ends the loop.
      for (const NodeId* far = ranked[middles[place]].data(); *far < top; ++far) {
        const Count earlier = paths_to[*far]++;
        squares += earlier;
        far_ends[found] = *far;
        found += std::size_t{earlier == 0};
      }
    }
    for (const NodeId far : std::span(far_ends).first(found)) paths_to[far] = 0;
    return squares;
  }
};

}  // namespace

std::uint64_t count_squares(const Adjacency& adjacency) {
  const std::size_t nodes = adjacency.size();
  if (nodes > 256 && 16 * adjacency.values.size() > nodes * nodes) return dense_squares(adjacency);
  const Adjacency ranked = number_by_degree(adjacency);
  std::vector<SquareCounter> counters(thread_count());
  // The hubs have most of the work, and so go first.
  return parallel_sum(nodes, 1 + nodes / 4096, [&](std::size_t begin, std::size_t end) {
    std::uint64_t squares = 0;
    for (std::size_t place = begin; place < end; ++place)
      squares +=
          counters[thread_index()].squares_below(ranked, static_cast<NodeId>(nodes - 1 - place));
    return squares;
  });
}

}  // namespace topoforge
