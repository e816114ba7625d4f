// Highway compiles this file once for each instruction set, by including it again.

#include "sample/steer/list_intersection.hpp"

#include <algorithm>
#include <array>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sample/steer/list_intersection.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topoforge::HWY_NAMESPACE {
namespace {

namespace simd = hwy::HWY_NAMESPACE;

std::size_t intersect(std::span<const NodeId> shorter, std::span<const NodeId> longer,
                      NodeId* common) {
  // Two vectors at a time share each broadcast, and halve the branches.
  const simd::CappedTag<NodeId, intersection_padding / 2> tag;
  const std::size_t lanes = simd::Lanes(tag);
  std::size_t count = 0;
  for (std::size_t first = 0; first < longer.size(); first += 2 * lanes) {
    const auto low = simd::LoadU(tag, longer.data() + first);
    const auto high = simd::LoadU(tag, longer.data() + first + lanes);
    auto low_found = simd::FirstN(tag, 0);
    auto high_found = low_found;
    for (const NodeId node : shorter) {
      const auto wanted = simd::Set(tag, node);
      low_found = simd::Or(low_found, simd::Eq(low, wanted));
      high_found = simd::Or(high_found, simd::Eq(high, wanted));
    }
    // Highway 1.0's CompressStore copies its table on every call.
    std::array<std::uint8_t, 16> bytes{};
    simd::StoreMaskBits(tag, low_found, bytes.data());
    simd::StoreMaskBits(tag, high_found, &bytes[8]);
    const std::size_t valid = std::min(longer.size() - first, 2 * lanes);
    for (unsigned found = (bytes[0] | unsigned{bytes[8]} << lanes) & ((1U << valid) - 1);
         found != 0; found &= found - 1) {
      common[count++] = longer[first + std::countr_zero(found)];
    }
  }
  return count;
}

void choose_intersection(ListIntersection& kernel) {
  kernel = intersect;
}

}  // namespace
}  // namespace topoforge::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topoforge {

HWY_EXPORT(choose_intersection);

ListIntersection list_intersection() {
  ListIntersection kernel = nullptr;
  HWY_DYNAMIC_DISPATCH(choose_intersection)(kernel);
  return kernel;
}

}  // namespace topoforge
#endif
