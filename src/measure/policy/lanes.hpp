#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include "topoforge/types.hpp"

namespace topoforge {

/// A bit for each of 256 searches. Unlike std::bitset, it tests and counts without branches or
/// calls.
struct LaneSet {
  static constexpr std::size_t size = 256;

  std::array<std::uint64_t, 4> words{};

  static LaneSet only(std::size_t lane) {
    LaneSet lanes;
    lanes.words[lane / 64] = std::uint64_t{1} << lane % 64;
    return lanes;
  }

  [[nodiscard]] bool has(std::size_t lane) const {
    return (words[lane / 64] >> lane % 64 & 1) != 0;
  }
  [[nodiscard]] bool any() const { return (words[0] | words[1] | words[2] | words[3]) != 0; }
  [[nodiscard]] Count count() const {
    std::uint64_t bytes = 0;
    for (std::uint64_t word : words) {
      word -= word >> 1 & 0x5555555555555555;
      word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
      bytes += (word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f;
    }
    const std::uint64_t shorts = (bytes + (bytes >> 8)) & 0x00ff00ff00ff00ff;
    return static_cast<Count>(shorts * 0x0001000100010001 >> 48);
  }

  LaneSet operator&(const LaneSet& other) const { return with(other, std::bit_and()); }
  LaneSet operator|(const LaneSet& other) const { return with(other, std::bit_or()); }
  LaneSet operator^(const LaneSet& other) const { return with(other, std::bit_xor()); }
  LaneSet operator~() const { return {{~words[0], ~words[1], ~words[2], ~words[3]}}; }
  void operator|=(const LaneSet& other) { *this = *this | other; }

 private:
  template <class Operation>
  [[nodiscard]] LaneSet with(const LaneSet& other, Operation apply) const {
    return {{apply(words[0], other.words[0]), apply(words[1], other.words[1]),
             apply(words[2], other.words[2]), apply(words[3], other.words[3])}};
  }
};

/// A count for each lane, with the counts' bits of one weight side by side. The latest additions
/// are held in a small counter, so that few carries have to ripple through the large one.
class LaneCounts {
 public:
  void add(LaneSet carry) {
    for (LaneSet& bits : latest_) carry = add_to(bits, carry);
    if (++additions_ % 15 == 0) flush();
  }

  Count of(std::size_t lane) {
    flush();
    Count count = 0;
    for (std::size_t bit = 0; bit < total_.size(); ++bit)
      count |= Count{total_[bit].has(lane)} << bit;
    return count;
  }

 private:
  /// Returns the carry.
  static LaneSet add_to(LaneSet& bits, const LaneSet& more) {
    const LaneSet carry = bits & more;
    bits = bits ^ more;
    return carry;
  }
  void flush() {
    LaneSet carry;
    for (std::size_t bit = 0; bit < latest_.size(); ++bit)
      carry = add_to(total_[bit], carry) | add_to(total_[bit], latest_[bit]);
    for (std::size_t bit = latest_.size(); carry.any(); ++bit) carry = add_to(total_[bit], carry);
    latest_ = {};
  }

  std::array<LaneSet, 4> latest_;
  std::array<LaneSet, 32> total_;
  std::size_t additions_ = 0;
};

}  // namespace topoforge
