// Triangles and squares in a dense graph. With the adjacency matrix as rows of bits, the common
// neighbours of two nodes are the population count of the AND of their rows. Each of them makes a
// triangle if the two nodes are linked, and each pair of them a square.
//
// Highway compiles this file once for each instruction set, by including it again.

#include "measure/local/bit_matrix.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "measure/local/bit_matrix.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topoforge::HWY_NAMESPACE {
namespace {

namespace simd = hwy::HWY_NAMESPACE;
using Words = simd::CappedTag<std::uint64_t, 8>;

/// The bits that two rows share, as a count in each lane.
HWY_INLINE simd::Vec<Words> shared_bits(const std::uint64_t* first, const std::uint64_t* second,
                                        std::size_t row_words) {
  auto total = simd::Zero(Words());
  for (std::size_t word = 0; word < row_words; word += simd::Lanes(Words())) {
    const auto both =
        simd::And(simd::LoadU(Words(), first + word), simd::LoadU(Words(), second + word));
    total = simd::Add(total, simd::PopulationCount(both));
  }
  return total;
}

std::uint64_t triangles_at(const std::uint64_t* matrix, std::size_t row_words, std::size_t node,
                           std::span<const NodeId> neighbours) {
  auto total = simd::Zero(Words());
  for (const NodeId other : neighbours) {
    total = simd::Add(
        total, shared_bits(matrix + node * row_words, matrix + other * row_words, row_words));
  }
  return simd::GetLane(simd::SumOfLanes(Words(), total)) / 2;
}

/// The squares in which the node lies opposite a lower one.
std::uint64_t squares_across(const std::uint64_t* matrix, std::size_t row_words, std::size_t node) {
  std::uint64_t squares = 0;
  for (std::size_t other = 0; other < node; ++other) {
    const std::uint64_t common = simd::GetLane(simd::SumOfLanes(
        Words(), shared_bits(matrix + node * row_words, matrix + other * row_words, row_words)));
    squares += common * (common - 1) / 2;
  }
  return squares;
}

}  // namespace
}  // namespace topoforge::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topoforge {

HWY_EXPORT(triangles_at);
HWY_EXPORT(squares_across);

namespace {

struct BitMatrix {
  explicit BitMatrix(const Adjacency& adjacency)
      : row_words(8 * divide_up(adjacency.size(), 512)), words(row_words * adjacency.size(), 0) {
    parallel_for(adjacency.size(), [&](std::size_t node) {
      for (const NodeId other : adjacency[node])
        words[node * row_words + other / 64] |= std::uint64_t{1} << other % 64;
    });
  }

  std::size_t row_words;
  Buffer<std::uint64_t> words;
};

}  // namespace

std::vector<std::uint64_t> dense_triangles_per_node(const Graph& graph) {
  const BitMatrix matrix(graph.out());
  std::vector<std::uint64_t> triangles(graph.node_count());
  parallel_for(graph.node_count(), [&](std::size_t node) {
    triangles[node] = HWY_DYNAMIC_DISPATCH(triangles_at)(matrix.words.data(), matrix.row_words,
                                                         node, graph.out()[node]);
  });
  return triangles;
}

std::uint64_t dense_squares(const Adjacency& adjacency) {
  const BitMatrix matrix(adjacency);
  const std::uint64_t diagonals =
      parallel_sum(adjacency.size(), 1, [&](std::size_t node, std::size_t /*end*/) {
        return HWY_DYNAMIC_DISPATCH(squares_across)(matrix.words.data(), matrix.row_words, node);
      });
  return diagonals / 2;
}

}  // namespace topoforge
#endif
