#pragma once

#include <cstdint>
#include <span>

namespace topoforge {

/// Sorts in rising order with SIMD, on the calling thread.
void sort_keys(std::span<std::uint64_t> keys);

/// Two 32-bit values as one key that sorts by `high` first.
constexpr std::uint64_t pack_key(std::uint32_t high, std::uint32_t low) {
  return std::uint64_t{high} << 32 | low;
}
constexpr std::uint32_t high_half(std::uint64_t key) {
  return static_cast<std::uint32_t>(key >> 32);
}
constexpr std::uint32_t low_half(std::uint64_t key) {
  return static_cast<std::uint32_t>(key);
}

}  // namespace topoforge
