#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace topoforge {

/// As parse_unsigned(), for a text that may overflow.
std::optional<std::uint64_t> parse_long_unsigned(std::string_view text);

/// The value of a text made only of decimal digits, if it fits. Every label comes through here, and
/// std::from_chars is slow for guarding each digit against overflow.
inline std::optional<std::uint64_t> parse_unsigned(std::string_view text) {
  if (text.empty() || text.size() > std::numeric_limits<std::uint64_t>::digits10)
    return parse_long_unsigned(text);
  std::uint64_t value = 0;
  for (const char byte : text) {
    if (byte < '0' || byte > '9') return std::nullopt;
    value = 10 * value + static_cast<unsigned>(byte - '0');
  }
  return value;
}

/// The text without blanks and tabs at either end.
std::string_view trim(std::string_view text);

/// ASCII only, since labels are bytes.
std::string lower_case(std::string_view text);

/// A heading or key in lower case and without the marks between its words, so that `Src_IP`,
/// `src ip` and `srcIp` are alike.
std::string plain_name(std::string_view name);

/// The text with blanks for its control characters, which a terminal would act on.
std::string printable(std::string_view text);

/// A user's text made fit for a message: quoted, shortened, and without control characters.
std::string excerpt(std::string_view text);

/// "1 loop", "2 loops".
std::string counted(std::uint64_t count, std::string_view noun);

}  // namespace topoforge
