#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/table/column_names.hpp"
#include "io/table/opening.hpp"
#include "topoforge/error.hpp"
#include "topoforge/io.hpp"

namespace topoforge {

/// Where the edges and their attributes are in a delimited text.
struct TableLayout {
  TableDeclarations declared;
  char delimiter = blanks;
  EdgeColumns columns;
  /// The lines of any title and header.
  std::size_t lines_to_skip = 0;
  /// The header as written, which joined files repeat, and its line or 0.
  std::string header_row;
  std::size_t header_line = 0;
  /// The header was told only by being unlike the rows below it.
  bool is_header_guessed = false;
  /// The name of each column, from the header or from the kind of file.
  std::vector<std::string> headings;
  bool is_flow_log = false;
  /// The ends are IP addresses, so that `-` means none.
  bool has_addresses = false;
  /// Gephi's `Type`.
  std::optional<std::size_t> direction_column;
  /// How many fields most rows have.
  std::size_t width = 0;
  /// None of many rows has fewer, so that a short last row has been cut.
  bool is_even = false;
  /// The mean length of the first lines, to reserve memory by.
  double line_length = 1;
  std::vector<std::string> notes;

  /// The delimiter, unless quoted fields cannot span lines here.
  [[nodiscard]] std::string_view record_delimiters() const {
    return delimiter == blanks || declared.is_zeek_log ? "" : std::string_view(&delimiter, 1);
  }
};

/// No header row has the columns that were asked for by name.
class MissingColumns : public DataError {
 public:
  using DataError::DataError;
};

/// Works the layout out from the first lines, without consuming them. Throws a DataError if nothing
/// shows that they are edges.
TableLayout detect_layout(Input& input, const ReadOptions& options);

}  // namespace topoforge
