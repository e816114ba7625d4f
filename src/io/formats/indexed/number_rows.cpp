#include "io/formats/indexed/number_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "io/stream/digits.hpp"
#include "topoforge/error.hpp"

namespace topoforge {
namespace {

constexpr std::array<bool, 256> word_ends = [] {
  std::array<bool, 256> ends{};
  for (const unsigned char byte : {' ', '\t', '\n', '\r', '\0'}) ends[byte] = true;
  return ends;
}();

bool ends_word(char byte) {
  return word_ends[static_cast<unsigned char>(byte)];
}

std::uint32_t take_word(const char*& cursor) {
  const char* start = cursor;
  std::uint32_t number = 0;
  if (take_number(cursor, number) && ends_word(*cursor)) return number;
  while (*cursor >= '0' && *cursor <= '9') ++cursor;
  const char* digits_end = cursor;
  while (!ends_word(*cursor)) ++cursor;
  if (cursor != digits_end) return no_number;
  const std::uint64_t value = parse_unsigned({start, cursor}).value_or(no_number);
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(value, no_number));
}

/// Whole lines on their way from bytes to numbers.
class Piece {
 public:
  bool load(LineChunks& chunks) {
    text_ = chunks.next(storage_);
    return !text_.empty();
  }

  void load(std::string_view text) {
    storage_.assign(text.size() + LineChunks::padding, '\0');
    text_ = {storage_.data(), text.copy(storage_.data(), text.size())};
  }

  void convert() {
    numbers_.clear();
    rows_.clear();
    const char* const end = text_.data() + text_.size();
    for (const char* cursor = text_.data(); cursor < end;) {
      const char* const start = cursor;
      while (true) {
        while (*cursor == ' ' || *cursor == '\t') ++cursor;
        if (ends_word(*cursor)) break;
        numbers_.push_back(take_word(cursor));
      }
      if (*cursor == '\0' && cursor < end) {
        rows_.push_back({{start, cursor + 1}, numbers_.size()});
        return;
      }
      rows_.push_back({{start, cursor}, numbers_.size()});
      cursor += cursor[0] == '\r' && cursor[1] == '\n' ? 2 : 1;
    }
  }

  /// Counts `line` on, so that it is that of any LineError.
  void visit_rows(std::size_t& line, const RowVisitor& visit) const {
    const std::uint32_t* first = numbers_.data();
    for (const auto& [text, numbers_end] : rows_) {
      ++line;
      if (text.ends_with('\0') || text.size() > max_row_length) check_line(text, max_row_length);
      const std::span<const std::uint32_t> numbers(first, numbers_.data() + numbers_end);
      visit({line, text, numbers});
      first += numbers.size();
    }
  }

 private:
  struct Row {
    std::string_view text;
    std::size_t numbers_end;
  };

  Buffer<char> storage_;
  std::string_view text_;
  Buffer<std::uint32_t> numbers_;
  Buffer<Row> rows_;
};

}  // namespace

std::string_view NumberRow::word(std::size_t place) const {
  const char* cursor = text.data();
  const char* start = cursor;
  for (std::size_t passed = 0; passed <= place; ++passed) {
    while (*cursor == ' ' || *cursor == '\t') ++cursor;
    for (start = cursor; !ends_word(*cursor);) ++cursor;
  }
  return {start, cursor};
}

void NumberRow::refuse_node(std::size_t place, std::size_t nodes) const {
  if (place >= numbers.size()) throw LineError(excerpt(text) + " lacks a node");
  throw LineError(fmt::format("{} is not a node from 1 to {}", excerpt(word(place)), nodes));
}

std::size_t for_each_number_row(Input& input, const RowVisitor& visit) {
  std::vector<Piece> pieces(pipeline_slots(input));
  LineChunks chunks(input, max_row_length);
  std::size_t line = 0;
  try {
    run_pipeline({.slots = pieces.size(),
                  .start = [&](std::size_t slot) { return pieces[slot].load(chunks); },
                  .work = [&](std::size_t slot) { pieces[slot].convert(); },
                  .finish = [&](std::size_t slot) { pieces[slot].visit_rows(line, visit); }});
  } catch (const LineError& error) {
    throw DataError(input.name(), line, error.what());
  }
  return std::max<std::size_t>(line, 1);
}

bool peek_number_rows(Input& input, std::size_t size, const RowVisitor& visit) {
  const std::string_view text = input.peek(size);
  const bool is_all = text.size() < size;
  Piece piece;
  piece.load(is_all ? text : text.substr(0, text.find_last_of("\r\n") + 1));
  piece.convert();
  std::size_t line = 0;
  piece.visit_rows(line, visit);
  return is_all;
}

}  // namespace topoforge
