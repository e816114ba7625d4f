// Reads a matrix as people type or save one. Its size is known, so the numbers are the last cells
// of the last rows, and what stands above and before them is a title or names. Those must not look
// like more of the matrix, or one of the wrong size would lose its first rows and columns in
// silence.

#include "io/table/block_matrix.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/text.hpp"
#include "io/stream/lines.hpp"
#include "io/table/fields.hpp"
#include "topoforge/error.hpp"
#include "topoforge/types.hpp"

namespace topoforge {
namespace {

struct Row {
  std::size_t line;
  std::string text;
  std::vector<std::string> cells;
};

/// `undefined` if the cell is no number. A probability has no thousands, so a comma marks decimals.
double number_in(std::string_view cell) {
  const bool is_percentage = cell.ends_with('%');
  std::string plain(trim(cell.substr(0, cell.size() - (is_percentage ? 1 : 0))));
  std::ranges::replace(plain, ',', '.');
  if (plain.ends_with('.') && cell.ends_with(',')) return undefined;
  if (is_percentage) plain += "e-2";  // Dividing would round twice.
  double value = undefined;
  const char* const end = plain.data() + plain.size();
  return std::from_chars(plain.data(), end, value).ptr == end ? value : undefined;
}

bool is_number(std::string_view cell) {
  return !std::isnan(number_in(cell));
}

bool is_probability(std::string_view cell) {
  return number_in(cell) >= 0 && number_in(cell) <= 1;
}

/// Without the empty cells at either end. A line with a broken quote is one cell.
std::vector<std::string> cells_of(const std::string& text, char delimiter) {
  FieldSplitter splitter(delimiter);
  try {
    std::span<const std::string_view> cells = splitter.split(text);
    while (!cells.empty() && cells.back().empty()) cells = cells.first(cells.size() - 1);
    while (!cells.empty() && cells.front().empty()) cells = cells.subspan(1);
    return {cells.begin(), cells.end()};
  } catch (const LineError&) {
    return {text};
  }
}

/// The lines that hold data, split at whichever delimiter makes most of their cells numbers.
std::vector<Row> read_rows(Input& input) {
  std::vector<Row> rows;
  for_each_line(input, [&](std::string_view line, std::size_t number) {
    std::string text(line.substr(0, std::min(line.find(" # "), line.find("\t#"))));
    // Brackets come with a matrix that was copied from a program.
    std::erase_if(text, [](char byte) { return byte == '[' || byte == ']'; });
    const bool is_rule = text.find_first_not_of("-=:|+ \t") == std::string::npos;
    if (!is_rule && !holds_no_data(text)) rows.push_back({number, std::move(text), {}});
  });
  constexpr std::array delimiters{';', '\t', '|', blanks, ','};
  const char delimiter = std::ranges::max(delimiters, {}, [&](char candidate) {
    std::ptrdiff_t score = 0;
    for (const Row& row : rows) {
      const std::vector<std::string> cells = cells_of(row.text, candidate);
      const std::ptrdiff_t numbers = std::ranges::count_if(cells, is_number);
      // A row may have a name, and a title says nothing of the delimiter.
      if (numbers > 0) score += 2 * numbers - std::ssize(cells) + (is_number(cells[0]) ? 0 : 1);
    }
    return score;
  });
  for (Row& row : rows) row.cells = cells_of(row.text, delimiter);
  return rows;
}

/// Whether a number is that of the block at `index`, counted from 0 or from 1.
bool numbers_block(std::string_view cell, std::size_t index) {
  return cell == std::to_string(index) || cell == std::to_string(index + 1);
}

/// Whether a row is the numbers of the blocks, with nothing else but text.
bool numbers_blocks(const Row& row, std::size_t blocks) {
  std::vector<std::string> numbers = row.cells;
  std::erase_if(numbers, [](const std::string& cell) { return !is_number(cell); });
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    if (!numbers_block(numbers[index], index)) return false;
  }
  return numbers.size() == blocks && std::ranges::adjacent_find(numbers) == numbers.end();
}

/// Adds a row's numbers to the matrix, and returns its name.
std::string take_row(const Row& row, std::size_t blocks, bool has_header,
                     std::vector<double>& matrix) {
  const std::size_t index = matrix.size() / blocks;
  const auto numbers = static_cast<std::size_t>(std::ranges::count_if(row.cells, is_number));
  const std::size_t first = row.cells.size() - std::min(row.cells.size(), blocks);
  // A lone "0,1" may be a decimal, and so is not taken for a numbered row.
  const bool is_numbered = numbers == blocks + 1 && (has_header || blocks > 1) &&
                           numbers_block(row.cells[first - 1], index);
  if (row.cells.size() < blocks || (numbers > blocks && !is_numbered)) {
    throw LineError(fmt::format("{} has {}, but there are {}", excerpt(row.text),
                                counted(numbers, "number"), counted(blocks, "block")));
  }
  for (const std::string& cell : std::span(row.cells).subspan(first)) {
    if (!is_probability(cell)) {
      throw LineError(fmt::format("{} is no probability; a row needs {} from 0 to 1",
                                  cell.empty() ? "an empty cell" : excerpt(cell),
                                  counted(blocks, "number")));
    }
    matrix.push_back(number_in(cell));
  }
  return first > 0 ? row.cells[first - 1] : "";
}

}  // namespace

std::vector<double> read_block_matrix(Input& input, std::size_t blocks, bool directed) {
  const std::vector<Row> all_rows = read_rows(input);
  std::span<const Row> rows = all_rows;
  const Row* header = nullptr;
  for (; !rows.empty(); rows = rows.subspan(1)) {
    const Row& row = rows.front();
    const bool may_be_data = !row.cells.empty() && is_probability(row.cells.back());
    const bool is_spare = rows.size() > blocks && (!may_be_data || numbers_blocks(row, blocks));
    if (!is_spare && std::ranges::any_of(row.cells, is_number)) break;
    header = &row;
  }
  if (rows.size() != blocks) {
    const std::string lines =
        rows.empty() ? "" : fmt::format(" (lines {} to {})", rows.front().line, rows.back().line);
    throw DataError(input.name(),
                    fmt::format("the matrix has {}{}, but there are sizes for {}",
                                counted(rows.size(), "row"), lines, counted(blocks, "block")));
  }

  std::vector<double> matrix;
  std::vector<std::string> names;
  for (const Row& row : rows) {
    try {
      names.push_back(take_row(row, blocks, header != nullptr, matrix));
    } catch (const LineError& error) {
      throw DataError(input.name(), row.line, error.what());
    }
  }
  if (header != nullptr && header->cells.size() >= blocks) {
    const auto headings = std::span(header->cells).last(blocks);
    if (!std::ranges::equal(headings, names) && std::ranges::is_permutation(headings, names)) {
      throw DataError(input.name(), header->line, "the columns are in another order than the rows");
    }
  }
  for (std::size_t row = 0; row < blocks && !directed; ++row) {
    for (std::size_t column = 0; column < row; ++column) {
      if (matrix[row * blocks + column] == matrix[column * blocks + row]) continue;
      throw DataError(input.name(), rows[row].line,
                      fmt::format("row {0}, column {1} differs from row {1}, column {0}; make the "
                                  "matrix symmetric, or give --directed",
                                  row + 1, column + 1));
    }
  }
  return matrix;
}

}  // namespace topoforge
