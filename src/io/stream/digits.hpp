#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

// Decimal numbers a word at a time. They are most of the work in reading and writing large graphs,
// and std::from_chars and std::to_chars, which branch on the length, are several times slower.

namespace topoforge {

static_assert(std::endian::native == std::endian::little);

/// The high bit of each byte that is above 9.
constexpr std::uint64_t non_digits_in(std::uint64_t digits) {
  return ((digits + 0x7676767676767676) | digits) & 0x8080808080808080;
}

/// The number that the first `length` bytes are the digits of, from 1 to 8.
constexpr std::uint32_t number_of(std::uint64_t digits, int length) {
  digits <<= 64 - 8 * length;
  digits = (digits * 10 + (digits >> 8)) & 0x00ff00ff00ff00ff;
  digits = (digits * 100 + (digits >> 16)) & 0x0000ffff0000ffff;
  return static_cast<std::uint32_t>(digits * 10000 + (digits >> 32));
}

/// Takes up to eight digits without a leading zero. False if there are none. It reads eight bytes.
inline bool take_number(const char*& cursor, std::uint32_t& number) {
  std::uint64_t word = 0;
  std::memcpy(&word, cursor, sizeof word);
  word ^= 0x3030303030303030;
  const int length = std::countr_zero(non_digits_in(word)) / 8;
  if (length == 0 || (*cursor == '0' && length > 1)) return false;
  number = number_of(word, length);
  cursor += length;
  return true;
}

/// A number of up to seven bytes, such as `12` or `0.25`.
struct ShortDecimal {
  /// Its bytes, and zeros after them.
  std::uint64_t spelling;
  std::uint32_t digits;
  int length;
  int decimals;

  /// Both numbers are exact, so that their quotient is rounded as a parser would round.
  [[nodiscard]] double value() const {
    static constexpr std::array<double, 7> powers{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};
    return digits / powers[decimals];
  }
};

/// Whether the text starts with one that has no sign and no needless zero. It reads eight bytes.
inline bool peek_short_decimal(const char* text, ShortDecimal& decimal) {
  std::uint64_t word = 0;
  std::memcpy(&word, text, sizeof word);
  const std::uint64_t digits = word ^ 0x3030303030303030;
  const std::uint64_t marks = non_digits_in(digits);
  const int whole = std::countr_zero(marks) / 8;
  if (whole == 0 || whole == 8 || (*text == '0' && whole > 1)) return false;
  const bool has_point = text[whole] == '.';
  const int length = std::countr_zero(has_point ? marks & (marks - 1) : marks) / 8;
  const int decimals = length - whole - has_point;
  if (length == 8 || (has_point && decimals == 0)) return false;
  const std::uint64_t before_point = (std::uint64_t{1} << 8 * whole) - 1;
  decimal = {word & ((std::uint64_t{1} << 8 * length) - 1),
             number_of((digits & before_point) | (digits >> 8 & ~before_point), whole + decimals),
             length, decimals};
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
