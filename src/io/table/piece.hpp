#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/label_index.hpp"
#include "io/attributes/attribute_reader.hpp"
#include "io/stream/lines.hpp"
#include "io/table/layout.hpp"

namespace topoforge {

/// The attributes in the columns of a table.
struct AttributeColumns {
  struct Column {
    std::size_t field;
    AttributeReader::ColumnId id;
    Declared declared;
  };

  AttributeColumns(const TableLayout& layout, const ReadOptions& options, Owner owner);

  AttributeReader values;
  std::vector<Column> columns;
};

/// How many rows were of some kind, and the line of the first.
struct RowTally {
  std::size_t rows = 0;
  std::size_t first_line = 0;

  void add(std::size_t line, std::size_t count = 1) {
    if (rows == 0) first_line = line;
    rows += count;
  }
};

/// One piece of a delimited text on its way from bytes to labels and values. Lines count from the
/// piece's start.
class TablePiece {
 public:
  TablePiece(const TableLayout& layout, const ReadOptions& options);

  /// False at the end of the input.
  bool load(LineChunks& chunks);
  /// Returns how many of the lines are left for the next piece to skip.
  std::size_t skip_lines(std::size_t count);
  void parse();

  /// Two for each edge.
  LabelBatch ends;
  AttributeColumns edge_attributes;
  /// A flag for each edge, in a table that has a column of directions or is dynamic: whether the
  /// edge is an arc, or whether the row takes it away.
  Buffer<char> flags;
  /// The nodes that have a line of their own, with attributes or because they have no edge.
  LabelBatch described;
  AttributeColumns node_attributes;
  LabelBatch isolated;

  /// Records of a flow log that are no flows between hosts.
  RowTally other_records;
  /// Comments that could be edges.
  RowTally wide_comments;
  /// Rows with more fields than headings, whose values cannot be told apart.
  RowTally overfull_rows;
  /// The last record of the input, if no line end follows it.
  std::string_view unended_record;
  /// Lines passed, which ends at the line of any failure.
  std::size_t lines = 0;
  std::string failure;

 private:
  using Fields = std::span<const std::string_view>;

  /// What follows the two ends on a line. Decimals are attributes that are likely to be numbers.
  enum class Rest { ignored, decimals, direction, fields };

  /// Tells whether a byte is the delimiter. A tab stands for a blank.
  struct Separator {
    char delimiter;
    char alternative = delimiter == blanks ? '\t' : delimiter;

    bool operator()(char byte) const { return byte == delimiter || byte == alternative; }
  };

  template <Rest Kind>
  void parse_numeric_lines();
  template <Rest Kind>
  const char* parse_rest(const char* cursor, Separator separates, std::size_t edge);
  const char* split_plain_fields(const char* cursor);
  void parse_comment(std::string_view line);
  void parse_record(std::string_view record, bool ends_file);
  void parse_further_columns(Fields fields, std::size_t edge);
  Fields typed_with_spaces(std::string_view line);
  [[nodiscard]] bool is_flow(Fields fields) const;
  [[nodiscard]] bool could_be_edge(std::string_view line) const;
  /// No spreadsheet opens a table between blanks, so its text has no guards.
  [[nodiscard]] std::string_view unguarded(std::string_view field) const {
    return layout_.delimiter == blanks || !field.starts_with('\'')
               ? field
               : without_spreadsheet_guard(field);
  }

  const TableLayout& layout_;
  std::optional<std::size_t> flag_column_;
  std::optional<std::size_t> protocol_column_;
  /// How many fields of a row are looked at.
  std::size_t used_fields_;
  FieldSplitter splitter_{blanks};
  FieldSplitter blank_splitter_{blanks};
  std::vector<std::string_view> plain_fields_;
  Buffer<char> storage_;
  std::string_view text_;
};

}  // namespace topoforge
