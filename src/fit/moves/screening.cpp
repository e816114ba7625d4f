// Scores one mover against all blocks at once. An edge added to a cell of the block matrix that
// holds m edges gains about ln m, so the score of each block is a sum of logarithms of matrix rows,
// which suits SIMD. The logarithms are approximate. That is safe, because the winner is only a
// candidate, whose exact gain decides the move.
//
// Highway compiles this file once for each instruction set, by including it again.

#include "fit/moves/screening.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fit/moves/screening.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topoforge::HWY_NAMESPACE {
namespace {

namespace simd = hwy::HWY_NAMESPACE;
using Floats = simd::CappedTag<float, 16>;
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

/// Writes `from` plus `term(first block)` to `to`, a vector at a time.
template <class Term>
HWY_INLINE void add_to_all(const float* from, float* to, std::size_t width, const Term& term) {
  for (std::size_t first = 0; first < width; first += simd::Lanes(Floats())) {
    simd::StoreU(simd::Add(simd::LoadU(Floats(), from + first), term(first)), Floats(), to + first);
  }
}

/// One logarithm serves the product of up to four counts, which a float can always hold.
template <std::size_t Rows>
HWY_INLINE void add_singles(const Screening& screening, std::size_t done, const float* from,
                            float* to) {
  std::array<const Count*, Rows> rows{};
  std::copy_n(&screening.single_terms[done], Rows, rows.begin());
  const Vector middle = constant(screening.slope_offset + 0.5F);
  add_to_all(from, to, screening.width, [&](std::size_t first) HWY_ATTR {
    Vector product = simd::Add(load_counts(rows[0] + first), middle);
    for (std::size_t index = 1; index < Rows; ++index)
      product = simd::Mul(product, simd::Add(load_counts(rows[index] + first), middle));
    return quick_log(product);
  });
}

/// The integral of ln from x to x + c is c/2 ln(x^2 + xc + gc^2), in which g rises from 1/e^2 to
/// 1/6 as x grows. For a small c a constant g will do, which saves a division.
HWY_INLINE void add_term(const Screening& screening, ScreenedTerm term, const float* from,
                         float* to) {
  constexpr float most_small = 8;
  const float square = term.count * term.count;
  const auto add_with = [&](const auto& last_summand) HWY_ATTR {
    const Vector weight = constant(term.weight * term.count / 2);
    const Vector offset = constant(screening.slope_offset);
    const Vector count = constant(term.count);
    add_to_all(from, to, screening.width, [&](std::size_t first) HWY_ATTR {
      const Vector start = simd::Add(load_counts(term.row + first), offset);
      const Vector product = simd::Mul(start, simd::Add(start, count));
      return simd::Mul(weight, quick_log(simd::Add(product, last_summand(start))));
    });
  };
  if (term.count <= most_small)
    return add_with([&](Vector) HWY_ATTR { return constant(0.16F * square); });
  const float knee = 0.055F * term.count;
  add_with([&](Vector start) HWY_ATTR {
    const Vector lack =
        simd::Div(constant(0.03133F * square * knee), simd::Add(start, constant(knee)));
    return simd::Sub(constant(square / 6), lack);
  });
}

void score_all(const Screening& screening, float* scores) {
  const float* from = screening.base;
  const std::size_t singles = screening.single_terms.size();
  std::size_t done = 0;
  for (; done + 4 <= singles; done += 4)
    add_singles<4>(screening, done, std::exchange(from, scores), scores);
  if (singles - done == 3) add_singles<3>(screening, done, std::exchange(from, scores), scores);
  if (singles - done == 2) add_singles<2>(screening, done, std::exchange(from, scores), scores);
  if (singles - done == 1) add_singles<1>(screening, done, std::exchange(from, scores), scores);

  for (const ScreenedTerm term : screening.other_terms) {
    add_term(screening, term, std::exchange(from, scores), scores);
  }
  if (from != scores) std::copy_n(from, screening.width, scores);
}

void charge_all(std::span<float> scores, const float* prices, float count) {
  add_to_all(scores.data(), scores.data(), scores.size(), [&](std::size_t first) HWY_ATTR {
    return simd::Mul(constant(-count), simd::LoadU(Floats(), prices + first));
  });
}

void find_best(std::span<const float> scores, const float* noise, float temperature,
               BlockId& result) {
  Vector best = constant(std::numeric_limits<float>::lowest());
  Vector best_blocks = constant(0);
  Vector blocks = simd::Iota(Floats(), 0);
  for (std::size_t first = 0; first < scores.size(); first += simd::Lanes(Floats())) {
    const Vector score =
        simd::Add(simd::LoadU(Floats(), &scores[first]),
                  simd::Mul(constant(temperature), simd::LoadU(Floats(), noise + first)));
    best_blocks = simd::IfThenElse(simd::Gt(score, best), blocks, best_blocks);
    best = simd::Max(best, score);
    blocks = simd::Add(blocks, constant(static_cast<float>(simd::Lanes(Floats()))));
  }
  const Vector top = simd::MaxOfLanes(Floats(), best);
  const Vector winners = simd::IfThenElse(simd::Eq(best, top), best_blocks, blocks);
  result = static_cast<BlockId>(simd::GetLane(simd::MinOfLanes(Floats(), winners)));
}

}  // namespace
}  // namespace topoforge::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topoforge {

HWY_EXPORT(score_all);
HWY_EXPORT(charge_all);
HWY_EXPORT(find_best);

void score_blocks(const Screening& screening, float* scores) {
  HWY_DYNAMIC_DISPATCH(score_all)(screening, scores);
}

void charge_blocks(std::span<float> scores, const float* prices, float count) {
  HWY_DYNAMIC_DISPATCH(charge_all)(scores, prices, count);
}

BlockId best_block(std::span<const float> scores, const float* noise, float temperature) {
  BlockId result{};
  HWY_DYNAMIC_DISPATCH(find_best)(scores, noise, temperature, result);
  return result;
}

}  // namespace topoforge
#endif
