#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

// Decimal numbers a word at a time. They are most of the work in reading and writing large graphs,
// and std::from_chars and std::to_chars, which branch on the length, are several times slower.

namespace topoforge {

static_assert(std::endian::native == std::endian::little);

/// Takes up to eight digits without a leading zero. False if there are none. It reads eight bytes.
inline bool take_number(const char*& cursor, std::uint32_t& number) {
  std::uint64_t word = 0;
  std::memcpy(&word, cursor, sizeof word);
  word ^= 0x3030303030303030;
  const std::uint64_t non_digits = ((word + 0x7676767676767676) | word) & 0x8080808080808080;
  const int length = std::countr_zero(non_digits) / 8;
  if (length == 0 || (*cursor == '0' && length > 1)) return false;
  word <<= 64 - 8 * length;
  word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ff;
  word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffff;
  number = static_cast<std::uint32_t>(word * 10000 + (word >> 32));
  cursor += length;
  return true;
}

/// The eight decimal digits of a number as the bytes of a word, the first digit lowest.
constexpr std::uint64_t digits_of(std::uint32_t number) {
  const std::uint64_t fours = number / 10000 | std::uint64_t{number % 10000} << 32;
  const std::uint64_t high_twos = (fours * 10486 >> 20) & 0x0000007f0000007f;
  const std::uint64_t twos = high_twos | (fours - 100 * high_twos) << 16;
  const std::uint64_t tens = (twos * 103 >> 10) & 0x000f000f000f000f;
  return tens | (twos - 10 * tens) << 8;
}

inline char* put_digits(char* cursor, std::uint64_t digits, int leading_zeros) {
  const std::uint64_t text = (digits | 0x3030303030303030) >> 8 * leading_zeros;
  std::memcpy(cursor, &text, sizeof text);
  return cursor + 8 - leading_zeros;
}

/// The room that put_number() needs.
inline constexpr std::size_t longest_number = 10;

/// Returns the place after the number.
inline char* put_number(char* cursor, std::uint32_t number) {
  constexpr std::uint32_t eight_digit_limit = 100'000'000;
  if (number >= eight_digit_limit) [[unlikely]] {
    const std::uint32_t high = number / eight_digit_limit;
    cursor = put_digits(cursor, digits_of(high), high < 10 ? 7 : 6);
    return put_digits(cursor, digits_of(number % eight_digit_limit), 0);
  }
  const std::uint64_t digits = digits_of(number);
  return put_digits(cursor, digits, std::countr_zero(digits | std::uint64_t{1} << 56) / 8);
}

}  // namespace topoforge
