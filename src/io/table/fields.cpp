#include "io/table/fields.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/text.hpp"
#include "io/stream/lines.hpp"

namespace topoforge {
namespace {

/// The first place of either byte, or the size. It looks at eight bytes at a time.
std::size_t find_either(std::string_view text, char first, char second) {
  constexpr std::uint64_t ones = 0x0101010101010101;
  std::size_t place = 0;
  for (; place + sizeof ones <= text.size(); place += sizeof ones) {
    std::uint64_t word = 0;
    std::memcpy(&word, text.data() + place, sizeof word);
    const auto matches = [word](char byte) {
      const std::uint64_t difference = word ^ ones * static_cast<unsigned char>(byte);
      return (difference - ones) & ~difference & ones << 7;
    };
    if (const std::uint64_t found = matches(first) | matches(second); found != 0) {
      return place + std::countr_zero(found) / 8;
    }
  }
  while (place < text.size() && text[place] != first && text[place] != second) ++place;
  return place;
}

/// A signed whole number is no formula, nor is a lone dash, which names standard input.
bool hides_formula(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of('\''), text.size()));
  if (text.starts_with('-') && (text.size() == 1 || parse_unsigned(text.substr(1)))) return false;
  return text.substr(0, 1).find_first_of("=+-@\t\r") == 0;
}

}  // namespace

std::span<const std::string_view> FieldSplitter::split(std::string_view line, std::size_t wanted) {
  fields_.clear();
  while (fields_.size() < wanted) {
    skip_padding(line);
    if (line.empty() && delimiter_ == blanks) break;
    if (has_quotes_ && line.starts_with('"')) {
      fields_.push_back(take_quoted(line));
    } else {
      const std::string_view field =
          line.substr(0, find_either(line, delimiter_, delimiter_ == blanks ? '\t' : delimiter_));
      fields_.push_back(trim(field));
      line.remove_prefix(field.size());
    }
    if (line.empty()) break;
    line.remove_prefix(1);
  }
  return fields_;
}

void FieldSplitter::skip_padding(std::string_view& rest) const {
  while (rest.starts_with(' ') || (rest.starts_with('\t') && delimiter_ != '\t')) {
    rest.remove_prefix(1);
  }
}

std::string_view FieldSplitter::take_quoted(std::string_view& rest) {
  const std::size_t close = closing_quote(rest, 0);
  if (close == std::string_view::npos) {
    throw LineError("the quote at " + excerpt(rest) + " is not closed");
  }
  const std::string_view inner = rest.substr(1, close - 1);
  rest.remove_prefix(close + 1);
  if (delimiter_ != blanks) skip_padding(rest);
  if (!rest.empty() && !is_delimiter(rest.front())) {
    throw LineError(excerpt(rest) + " follows a closing quote without a separator");
  }
  const auto is_special = [](char byte) { return byte == '"' || byte == '\n' || byte == '\r'; };
  if (std::ranges::none_of(inner, is_special)) return inner;

  std::string& plain = unescaped_.emplace_back();
  for (std::size_t index = 0; index < inner.size(); index += inner[index] == '"' ? 2 : 1) {
    plain += inner[index];
  }
  return plain = on_one_line(plain);
}

bool is_direction(std::string_view cell) {
  const std::string word = lower_case(cell);
  return word == "directed" || word == "undirected" || word == "mutual";
}

std::string in_quotes(std::string_view text) {
  std::string field = "\"";
  for (const char byte : text) field.append(byte == '"' ? 2 : 1, byte);
  return field + '"';
}

std::string guarded_from_spreadsheets(std::string_view text) {
  return (hides_formula(text) ? "'" : "") + std::string(text);
}

std::string_view without_spreadsheet_guard(std::string_view text) {
  return text.starts_with('\'') && hides_formula(text) ? text.substr(1) : text;
}

std::string label_field(std::string_view label, char delimiter) {
  const std::string_view special = delimiter == '\t'     ? "\t\""
                                   : delimiter == blanks ? " \t,;|\""
                                                         : "\t,;|\"";
  const bool is_plain = label.find_first_of(special) == std::string_view::npos &&
                        label == trim(label) && !is_comment(label) && !label.starts_with(utf8_mark);
  return is_plain ? std::string(label) : in_quotes(label);
}

}  // namespace topoforge
