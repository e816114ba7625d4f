#pragma once

#include <span>
#include <string>
#include <string_view>

#include "graph/label_index.hpp"
#include "io/stream/lines.hpp"
#include "io/table/layout.hpp"

namespace topoforge {

/// One piece of a delimited text on its way from bytes to labels.
class TablePiece {
 public:
  explicit TablePiece(const TableLayout& layout) : layout_(layout) {}

  /// False at the end of the input.
  bool load(LineChunks& chunks);
  /// Returns how many of the lines are left for the next piece to skip.
  std::size_t skip_lines(std::size_t count);
  void parse();

  LabelBatch ends;
  LabelBatch isolated;
  /// Records of a flow log that are no flows.
  std::size_t other_records = 0;
  /// Lines passed, which ends at the line of any failure.
  std::size_t lines = 0;
  std::string failure;

 private:
  using Fields = std::span<const std::string_view>;

  void parse_numeric_lines();
  void parse_comment(std::string_view line);
  void parse_record(std::string_view record, bool ends_file);
  Fields typed_with_spaces(std::string_view line);
  [[nodiscard]] bool is_flow(Fields fields) const;

  const TableLayout& layout_;
  FieldSplitter splitter_{blanks};
  FieldSplitter blank_splitter_{blanks};
  Buffer<char> storage_;
  std::string_view text_;
};

}  // namespace topoforge
