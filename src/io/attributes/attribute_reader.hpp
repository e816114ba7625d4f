#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/attributes/known_attributes.hpp"
#include "io/stream/digits.hpp"
#include "topoforge/io.hpp"

namespace topoforge {

inline constexpr std::size_t max_attributes = 1000;

/// What a value that passes through looks like.
namespace spelling {
enum Bit : unsigned { integer = 1, real = 2, boolean = 4, no_value = 8, other = 16 };
}  // namespace spelling

/// What a file may declare of a value. Any other type is told from the spelling.
enum class Declared { nothing, text };

/// Turns the values that a file gives its nodes, or its edges, into attributes. Every reader hands
/// it keys and texts, and it alone knows which are wanted, what they mean and whether they are
/// sound. A reader that works in parallel gives each piece of the file a copy, and joins them in
/// order with take().
class AttributeReader {
 public:
  using ColumnId = std::size_t;
  static constexpr ColumnId unwanted = std::numeric_limits<ColumnId>::max();

  struct Scope {
    Owner owner;
    /// Each record is a flow, whose time or port means nothing for a pair of hosts. Only the
    /// attributes that are understood are read.
    bool is_flow_log = false;
    /// Keys, in lower case, that are read even if no attributes are wanted.
    std::span<const std::string_view> needed_keys = {};
  };

  AttributeReader(const ReadOptions& options, const Scope& scope);

  /// False if column() would find every key unwanted.
  [[nodiscard]] bool wants_any() const;

  /// The column for a key or heading, which may be empty. In a table, `number` counts the columns
  /// from 1. Throws a LineError past max_attributes.
  ColumnId column(std::string_view key, std::size_t number = 0);

  /// A column's rows must rise. Those that are left out are missing, and a second value for a row
  /// is ignored. The column may be `unwanted`.
  void set(ColumnId column, std::size_t row, std::string_view text, std::size_t line,
           Declared declared = Declared::nothing);
  /// The same for a value that the reader has as a number already.
  void set(ColumnId column, std::size_t row, std::uint32_t number, std::size_t line) {
    if (column == unwanted) return;
    Column& values = columns_[column];
    if (values.takes_any_number && values.numbers.size() == row)
      return values.numbers.push_back(number);
    set(column, row, std::to_string(number), line);
  }

  /// The same for the usual value in a large table, without a call.
  void set(ColumnId column, std::size_t row, const ShortDecimal& decimal, std::size_t line) {
    Column& values = columns_[column];
    if (values.takes_any_number && values.numbers.size() == row)
      return values.numbers.push_back(decimal.value());
    const auto cell =
        std::bit_cast<TextColumn::Cell>(decimal.spelling | std::uint64_t(decimal.length) << 56);
    if (values.keeps_numbers() || values.texts.size() != row)
      return set(column, row, values.texts.text_of(cell), line);
    values.texts.cells.push_back(cell);
    values.spellings |= decimal.decimals > 0 ? spelling::real : spelling::integer;
  }

  /// Makes room for this many rows in the columns so far.
  void reserve(std::size_t rows);

  /// Drops what was read under this key.
  void forget(std::string_view key);

  /// Moves a piece's values here, where its rows and lines start at these offsets.
  void take(AttributeReader& piece, std::size_t row_offset, std::size_t line_offset);
  /// Drops the values and keeps the columns.
  void clear();

  /// The attributes with `rows` rows each. Some may have no value at all.
  Attributes finish(std::size_t rows, const std::string& file) &&;

 private:
  struct Column {
    std::string key;
    std::size_t number = 0;
    bool is_wanted = false;
    /// The attribute's, if the key is understood or chosen. Otherwise the key.
    std::string name;
    KeyMeaning meaning;
    /// Any number from 0 up is sound, and in the attribute's own unit.
    bool takes_any_number = false;

    /// A doubtful key keeps both, until it is known which will do.
    Buffer<double> numbers;
    TextColumn texts;
    /// A bit for each spelling that has come up.
    unsigned spellings = 0;
    std::size_t fault_line = 0;
    std::string fault;

    [[nodiscard]] bool keeps_numbers() const { return meaning.attribute != nullptr; }
    [[nodiscard]] bool keeps_texts() const { return !keeps_numbers() || meaning.is_doubtful; }
    [[nodiscard]] std::size_t rows() const { return keeps_texts() ? texts.size() : numbers.size(); }
    void pad_to(std::size_t rows);
    void clear();
    Attribute to_attribute(const std::string& file) &&;
  };

  [[nodiscard]] Column describe(std::string_view key, std::size_t number) const;

  const ReadOptions* options_;
  Scope scope_;
  std::vector<Column> columns_;
  /// Items mostly list their keys in one order, so a search starts after the last key found.
  ColumnId last_found_ = 0;
};

}  // namespace topoforge
