#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <string_view>

#include "io/attributes/attribute_reader.hpp"
#include "io/stream/lines.hpp"

// Shared by the formats whose nodes are indices: Matrix Market, METIS, Pajek and Inet.

namespace topoforge {

/// One line may list all neighbours of a hub.
inline constexpr std::size_t max_row_length = 64 << 20;

/// Stands for a word that is no whole number below this.
inline constexpr std::uint32_t no_number = std::numeric_limits<std::uint32_t>::max();

struct NumberRow {
  std::size_t line;
  std::string_view text;
  /// One for each word between blanks.
  std::span<const std::uint32_t> numbers;

  /// The node, counted from 0, of the word that counts it from 1. Throws a LineError unless there
  /// is such a word and it is one of `nodes`.
  [[nodiscard]] std::uint32_t node_at(std::size_t word, std::size_t nodes) const {
    if (!has_node_at(word, nodes)) refuse_node(word, nodes);
    return numbers[word] - 1;
  }
  [[nodiscard]] bool has_node_at(std::size_t word, std::size_t nodes) const {
    return word < numbers.size() && numbers[word] - 1 < nodes;
  }
  /// The text of a word, or nothing if the row is shorter.
  [[nodiscard]] std::string_view word(std::size_t place) const;
  /// Gives `values` the word at `place` as the value of row `item`.
  void give_value(std::size_t place, AttributeReader& values, AttributeReader::ColumnId column,
                  std::size_t item) const {
    if (column == AttributeReader::unwanted || place >= numbers.size()) return;
    if (numbers[place] != no_number) return values.set(column, item, numbers[place], line);
    values.set(column, item, word(place), line);
  }
  [[nodiscard]] bool is_blank_or_comment() const {
    return numbers.empty() || (numbers[0] == no_number && is_comment(text));
  }

 private:
  [[noreturn]] void refuse_node(std::size_t place, std::size_t nodes) const;
};

using RowVisitor = std::function<void(const NumberRow&)>;

/// Calls `visit` for each line in order, while other threads convert the lines to come. Adds the
/// place to any LineError. Returns the number of the last line, or 1 if there is none.
std::size_t for_each_number_row(Input& input, const RowVisitor& visit);

/// The same for the whole lines among the first `size` bytes, which it does not consume. Returns
/// whether they are all of the input.
bool peek_number_rows(Input& input, std::size_t size, const RowVisitor& visit);

}  // namespace topoforge
