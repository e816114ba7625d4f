#pragma once

#include <cstdint>
#include <functional>
#include <utility>

namespace topoforge {

/// Gives 64 independent, uniform bits a call.
using RandomBits = std::function<std::uint64_t()>;

/// The operating system's secure source. Throws if that fails: there is no fallback.
RandomBits secure_bits();

/// Draws that have exactly their distributions, since they use only whole numbers. Noise made with
/// floating point has gaps that give the true value away (Mironov, CCS 2012).
class Noise {
 public:
  explicit Noise(RandomBits bits) : bits_(std::move(bits)) {}

  /// Uniform on [0, bound).
  std::uint64_t below(std::uint64_t bound);

  /// The discrete Laplace distribution: x has a chance in proportion to
  /// exp(-|x| * numerator / denominator).
  std::int64_t laplace(std::uint64_t numerator, std::uint64_t denominator);

 private:
  /// True with the chance exp(-numerator / denominator), for a fraction of at most 1.
  bool passes_exponential(std::uint64_t numerator, std::uint64_t denominator);
  /// So many fresh bits, at most 64.
  std::uint64_t take(int count);

  RandomBits bits_;
  __uint128_t unused_ = 0;
  int unused_count_ = 0;
};

}  // namespace topoforge
