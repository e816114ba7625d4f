// Scores one mover against all blocks at once. An edge added to a cell of the block matrix that
// holds m edges gains about ln m, so the score of each block is a sum of logarithms of matrix rows,
// which suits SIMD. The logarithms are approximate. That is safe, because the winner is only a
// candidate, whose exact gain decides the move.
//
// Highway compiles this file once for each instruction set, by including it again.

#include "fit/moves/screening.hpp"

#include <algorithm>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fit/moves/screening.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topoforge::HWY_NAMESPACE {
namespace {

namespace simd = hwy::HWY_NAMESPACE;
using Floats = simd::CappedTag<float, 8>;
using Integers = simd::RebindToSigned<Floats>;
using Vector = simd::Vec<Floats>;

// Nothing here is fused into a multiply-add, which only some processors would round differently.

HWY_INLINE Vector constant(float value) {
  return simd::Set(Floats(), value);
}

HWY_INLINE Vector load_counts(const Count* counts) {
  const auto loaded = simd::LoadU(simd::RebindToUnsigned<Floats>(), counts);
  return simd::ConvertTo(Floats(), simd::BitCast(Integers(), loaded));
}

/// ln x within 0.0006. Read as an integer, a float's bits are a linear interpolation of its
/// logarithm between the powers of two. A cubic in the mantissa corrects that.
HWY_INLINE Vector quick_log(Vector value) {
  const auto bits = simd::BitCast(Integers(), value);
  const auto coarse = simd::ConvertTo(Floats(), simd::Sub(bits, simd::Set(Integers(), 127 << 23)));
  const auto fraction = simd::ConvertTo(Floats(), simd::And(bits, simd::Set(Integers(), 0x7fffff)));
  const Vector parabola = simd::Mul(fraction, simd::Sub(constant(0x1p23F), fraction));
  const Vector height =
      simd::Sub(constant(0.29310F * 0x1p-46F), simd::Mul(fraction, constant(0.11035F * 0x1p-69F)));
  return simd::Add(simd::Mul(coarse, constant(0.69314718F * 0x1p-23F)),
                   simd::Mul(parabola, height));
}

HWY_INLINE Vector score_at(const Screening& screening, std::size_t first) {
  Vector score = simd::Add(
      simd::LoadU(Floats(), screening.base + first),
      simd::Mul(constant(screening.temperature), simd::LoadU(Floats(), screening.noise + first)));

  // One logarithm serves the product of four counts, which a float can always hold.
  const std::span<const Count* const> singles = screening.single_links;
  const Vector middle = constant(screening.slope_offset + 0.5F);
  for (std::size_t index = 0; index < singles.size();) {
    Vector product = simd::Add(load_counts(singles[index] + first), middle);
    for (const std::size_t end = std::min(index + 4, singles.size()); ++index < end;) {
      product = simd::Mul(product, simd::Add(load_counts(singles[index] + first), middle));
    }
    score = simd::Add(score, quick_log(product));
  }

  // The integral of ln from x to x + c, by two-point Gauss quadrature.
  for (const auto [row, count] : screening.other_links) {
    const Vector counts = load_counts(row + first);
    const Vector low = simd::Add(counts, constant(screening.slope_offset + 0.2F * count));
    const Vector high = simd::Add(counts, constant(screening.slope_offset + 0.8F * count));
    score = simd::Add(score, simd::Mul(constant(count / 2), quick_log(simd::Mul(low, high))));
  }
  return score;
}

void find_best(const Screening& screening, ScreenedBlock& result) {
  Vector best = constant(std::numeric_limits<float>::lowest());
  Vector best_blocks = constant(0);
  Vector blocks = simd::Iota(Floats(), 0);
  for (std::size_t first = 0; first < screening.width; first += simd::Lanes(Floats())) {
    const Vector score = score_at(screening, first);
    best_blocks = simd::IfThenElse(simd::Gt(score, best), blocks, best_blocks);
    best = simd::Max(best, score);
    blocks = simd::Add(blocks, constant(static_cast<float>(simd::Lanes(Floats()))));
  }
  const Vector top = simd::MaxOfLanes(Floats(), best);
  const Vector winners = simd::IfThenElse(simd::Eq(best, top), best_blocks, blocks);
  result = {static_cast<BlockId>(simd::GetLane(simd::MinOfLanes(Floats(), winners))),
            simd::GetLane(top)};
}

}  // namespace
}  // namespace topoforge::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topoforge {

HWY_EXPORT(find_best);

ScreenedBlock screen_blocks(const Screening& screening) {
  ScreenedBlock result{};
  HWY_DYNAMIC_DISPATCH(find_best)(screening, result);
  return result;
}

}  // namespace topoforge
#endif
