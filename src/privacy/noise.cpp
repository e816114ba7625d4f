// The exact sampler of Canonne, Kamath and Steinke, "The Discrete Gaussian for Differential
// Privacy" (NeurIPS 2020), algorithms 1 and 2. A geometric variable with ratio exp(-1 / t) is its
// remainder by t, drawn by rejection, plus t times one with ratio exp(-1). Dividing it by s gives
// the ratio exp(-s / t), and a sign makes it two-sided.

#include "privacy/noise.hpp"

#include <sys/random.h>

#include <array>
#include <bit>

#include "topoforge/output.hpp"

namespace topoforge {

RandomBits secure_bits() {
  // 256 bytes are the most that one call gives.
  return [words = std::array<std::uint64_t, 32>(), left = std::size_t{0}]() mutable {
    if (left == 0) {
      if (getentropy(words.data(), sizeof words) != 0) throw system_failure("the random source");
      left = words.size();
    }
    return words[--left];
  };
}

std::uint64_t Noise::take(int count) {
  if (unused_count_ < count) {
    unused_ |= __uint128_t{bits_()} << unused_count_;
    unused_count_ += 64;
  }
  const auto taken = static_cast<std::uint64_t>(unused_ & ((__uint128_t{1} << count) - 1));
  unused_ >>= count;
  unused_count_ -= count;
  return taken;
}

std::uint64_t Noise::below(std::uint64_t bound) {
  const auto width = static_cast<int>(std::bit_width(bound - 1));
  while (true) {
    if (const std::uint64_t value = take(width); value < bound) return value;
  }
}

bool Noise::passes_exponential(std::uint64_t numerator, std::uint64_t denominator) {
  // Step k is passed with the chance x / k. Failing first at an odd step is the series of exp(-x).
  std::uint64_t step = 1;
  while (below(step) == 0 && below(denominator) < numerator) ++step;
  return step % 2 == 1;
}

std::int64_t Noise::laplace(std::uint64_t numerator, std::uint64_t denominator) {
  while (true) {
    __uint128_t geometric = below(denominator);
    if (!passes_exponential(static_cast<std::uint64_t>(geometric), denominator)) continue;
    while (passes_exponential(1, 1)) geometric += denominator;
    const auto size = static_cast<std::int64_t>(geometric / numerator);
    if (below(2) == 0) return size;
    // Otherwise 0 would come with both signs.
    if (size != 0) return -size;
  }
}

}  // namespace topoforge
