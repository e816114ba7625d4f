#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "io/table/column_names.hpp"
#include "io/table/fields.hpp"
#include "io/table/opening.hpp"

namespace topoforge {

/// What is known of a table before its lines are looked at.
struct TableHints {
  std::optional<char> delimiter;
  /// As ReadOptions::columns.
  std::vector<std::string> columns;

  bool may_have_header = true;
  bool has_quotes = true;
};

/// The first data lines of a table as they read under one delimiter, with any header found.
class TableSample {
 public:
  struct Row {
    NumberedLine line;
    std::span<const std::string_view> fields;

    /// Empty if the row is too short.
    std::string_view operator[](std::size_t column) const {
      return column < fields.size() ? fields[column] : std::string_view{};
    }
  };

  TableSample(std::span<const NumberedLine> lines, char delimiter, const TableHints& hints);
  TableSample(const TableSample&) = delete;
  TableSample& operator=(const TableSample&) = delete;
  ~TableSample() = default;

  /// Higher for the delimiter that is more likely the true one.
  using Plausibility = std::tuple<bool, bool, std::size_t, std::ptrdiff_t, std::size_t>;
  [[nodiscard]] Plausibility plausibility() const;

  [[nodiscard]] char delimiter() const { return delimiter_; }
  [[nodiscard]] const NamedEdgeColumns& ends() const { return ends_; }
  /// Whether the last row of preamble() is a header that names the edge's columns.
  [[nodiscard]] bool has_named_header() const { return has_named_header_; }
  [[nodiscard]] bool found_chosen_names() const { return found_chosen_names_; }
  [[nodiscard]] std::span<const Row> preamble() const {
    return std::span(rows_).first(first_edge_);
  }
  [[nodiscard]] std::span<const Row> edges() const { return std::span(rows_).subspan(first_edge_); }

  /// A row such as `(id),(id)` below the header. It is in neither preamble() nor edges().
  [[nodiscard]] const std::optional<NumberedLine>& units_row() const { return units_row_; }
  /// 1 if each row starts with a name that has no heading, as R writes them.
  [[nodiscard]] std::size_t row_name_columns() const { return row_name_columns_; }

  /// The distinct values of a column in edges(), sorted.
  [[nodiscard]] std::vector<std::string_view> values_of(std::size_t column) const;
  /// How many distinct values two columns have in common.
  [[nodiscard]] std::size_t shared_values(std::size_t first, std::size_t second) const;

 private:
  void find_chosen_columns(const std::vector<std::string>& chosen);
  void find_known_header(bool sets_columns);
  void find_text_above_numbers();
  void find_heading_of_numbers();
  [[nodiscard]] bool has_node_of(const Row& row, std::span<const Row> others) const;
  void find_units_row();
  void find_row_names();

  char delimiter_;
  FieldSplitter splitter_;
  std::vector<std::string_view> fields_;
  std::vector<Row> rows_;
  NamedEdgeColumns ends_;
  std::size_t first_edge_ = 0;
  bool has_named_header_ = false;
  bool found_chosen_names_ = false;
  std::optional<NumberedLine> units_row_;
  std::size_t row_name_columns_ = 0;
};

/// Whether the field starts as a number or a numeric address does.
bool looks_numeric(std::string_view field);

}  // namespace topoforge
