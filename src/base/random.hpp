#pragma once

#include <cmath>
#include <cstdint>
#include <iterator>
#include <limits>
#include <utility>

#include "topoforge/types.hpp"

namespace topoforge {

/// A bijection whose every output bit depends on every input bit (SplitMix64's finaliser).
constexpr std::uint64_t mix_bits(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

/// A hash for tables that index by the low bits. std::hash of an integer is the identity, under
/// which regular keys would collide.
struct MixedHash {
  std::size_t operator()(std::uint64_t key) const { return mix_bits(key); }
};

/// SplitMix64's increment: 2^64 divided by the golden ratio.
inline constexpr std::uint64_t golden_gamma = 0x9e3779b97f4a7c15;

/// The seed of work item `index`. Streams belong to work items and never to threads, so that one
/// seed gives the same bytes at any thread count.
constexpr Seed derive_seed(Seed seed, std::uint64_t index) {
  return mix_bits(mix_bits(seed + golden_gamma) ^ (index * golden_gamma));
}

/// Maps 64 random bits onto [0, bound) by a multiplication, with a bias below bound / 2^64.
constexpr std::uint64_t scale_bits(std::uint64_t bits, std::uint64_t bound) {
  return static_cast<std::uint64_t>((static_cast<__uint128_t>(bits) * bound) >> 64);
}

/// SplitMix64 (Steele, Lea and Flood 2014), which costs nothing to seed. The draws are defined
/// here because those of the standard library differ between implementations.
class Random {
 public:
  using result_type = std::uint64_t;

  explicit Random(Seed seed) : state_(mix_bits(seed)) {}

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }
  result_type operator()() { return mix_bits(state_ += golden_gamma); }

  /// Uniform on [0, bound).
  template <class Integer>
  Integer below(Integer bound) {
    return static_cast<Integer>(scale_bits((*this)(), static_cast<std::uint64_t>(bound)));
  }

  /// Uniform on [0, 1).
  double unit() { return static_cast<double>((*this)() >> 11) * 0x1p-53; }

  /// Exponential with mean 1.
  double exponential() { return -std::log(1 - unit()); }

  template <class Range>
  auto pick(const Range& range) {
    return range[below(std::size(range))];
  }

  /// Fisher-Yates.
  template <class Range>
  void shuffle(Range&& range) {
    for (std::size_t left = std::size(range); left > 1; --left) {
      std::swap(range[left - 1], range[below(left)]);
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace topoforge
