// Triangles in a dense graph. With the adjacency matrix as rows of bits, the common neighbours of
// two nodes are the population count of the AND of their rows.
//
// Highway compiles this file once for each instruction set, by including it again.

#include <cstdint>

#include "measure/local/triangles.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "measure/local/dense_triangles.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topoforge::HWY_NAMESPACE {
namespace {

/// The bits that the node's row shares with those of its neighbours.
std::uint64_t shared_bits(const std::uint64_t* matrix, std::size_t row_words, NodeId node,
                          std::span<const NodeId> neighbours) {
  namespace simd = hwy::HWY_NAMESPACE;
  const simd::CappedTag<std::uint64_t, 8> words;
  auto total = simd::Zero(words);
  for (const NodeId neighbour : neighbours) {
    for (std::size_t word = 0; word < row_words; word += simd::Lanes(words)) {
      const auto both = simd::And(simd::LoadU(words, matrix + node * row_words + word),
                                  simd::LoadU(words, matrix + neighbour * row_words + word));
      total = simd::Add(total, simd::PopulationCount(both));
    }
  }
  return simd::GetLane(simd::SumOfLanes(words, total));
}

}  // namespace
}  // namespace topoforge::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topoforge {

HWY_EXPORT(shared_bits);

std::vector<std::uint64_t> dense_triangles_per_node(const Graph& graph) {
  const std::size_t row_words = 8 * divide_up(graph.node_count(), 512);
  Buffer<std::uint64_t> matrix(row_words * graph.node_count(), 0);
  parallel_for(graph.node_count(), [&](std::size_t node) {
    for (const NodeId other : graph.out()[node]) {
      matrix[node * row_words + other / 64] |= std::uint64_t{1} << other % 64;
    }
  });
  std::vector<std::uint64_t> triangles(graph.node_count());
  parallel_for(graph.node_count(), [&](std::size_t node) {
    triangles[node] = HWY_DYNAMIC_DISPATCH(shared_bits)(
                          matrix.data(), row_words, static_cast<NodeId>(node), graph.out()[node]) /
                      2;
  });
  return triangles;
}

}  // namespace topoforge
#endif
