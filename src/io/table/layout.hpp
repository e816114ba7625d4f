#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/table/column_names.hpp"
#include "io/table/fields.hpp"
#include "io/table/opening.hpp"
#include "topoforge/error.hpp"
#include "topoforge/io.hpp"

namespace topoforge {

/// Where the edges are in a delimited text.
struct TableLayout {
  TableDeclarations declared;
  bool directed = false;
  char delimiter = blanks;
  EdgeColumns columns;
  /// The lines of any title and header row.
  std::size_t lines_to_skip = 0;
  /// The header row as written, which joined files repeat.
  std::string header_row;
  /// Its fields, in lower case.
  std::vector<std::string> headings;
  bool is_flow_log = false;
  /// Of a flow log.
  std::optional<std::size_t> protocol_column;
  /// How many fields the first rows all have at least, or 0 if they are too few to tell.
  std::size_t usual_fields = 0;
  /// The mean length of the first lines, to reserve memory by.
  std::size_t line_length = 1;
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

/// Works the layout out from the first lines, without consuming them. Throws a DataError if they
/// are plainly no list of edges.
TableLayout detect_layout(Input& input, const ReadOptions& options);

}  // namespace topoforge
