#pragma once

#include <cstddef>
#include <deque>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace topoforge {

/// As a delimiter, this stands for any run of spaces and tabs.
inline constexpr char blanks = ' ';

/// Splits records into trimmed fields, which may be quoted as in RFC 4180.
class FieldSplitter {
 public:
  explicit FieldSplitter(char delimiter, bool has_quotes = true)
      : delimiter_(delimiter), has_quotes_(has_quotes) {}

  /// The first `wanted` fields, or all there are. The span lasts until the next call, and each
  /// field as long as both the line and the splitter. Throws a LineError for a broken quote.
  std::span<const std::string_view> split(
      std::string_view line, std::size_t wanted = std::numeric_limits<std::size_t>::max());

 private:
  [[nodiscard]] bool is_delimiter(char byte) const {
    return byte == delimiter_ || (delimiter_ == blanks && byte == '\t');
  }
  void skip_padding(std::string_view& rest) const;
  std::string_view take_quoted(std::string_view& rest);

  char delimiter_;
  bool has_quotes_;
  std::vector<std::string_view> fields_;
  std::deque<std::string> unescaped_;
};

/// Whether the cell is one of Gephi's `Directed`, `Undirected` and `Mutual`.
bool is_direction(std::string_view cell);

/// The text in double quotes, with those inside it doubled.
std::string in_quotes(std::string_view text);

/// The text behind an apostrophe if a spreadsheet would run it as a formula. So that this can be
/// undone, one is also added where apostrophes already stand before such a text.
std::string guarded_from_spreadsheets(std::string_view text);

/// Undoes guarded_from_spreadsheets().
std::string_view without_spreadsheet_guard(std::string_view text);

/// The label as a field that reads back as itself. Anything that a reader could take for the
/// delimiter is quoted, but between tabs, which need a header row, as little as can be.
std::string label_field(std::string_view label, char delimiter = blanks);

}  // namespace topoforge
