#pragma once

#include <optional>
#include <string>
#include <vector>

#include "topoforge/base/error.hpp"
#include "topoforge/io/column_names.hpp"
#include "topoforge/io/edge_list_header.hpp"
#include "topoforge/io/fields.hpp"
#include "topoforge/io/read_graph.hpp"

namespace topoforge {

/// Where the edges are in a delimited text.
struct TableLayout {
  char delimiter = blanks;
  EdgeColumns columns;
  /// The lines of any title and header row.
  std::size_t lines_to_skip = 0;
  /// The header row as written, which joined files repeat.
  std::string header_row;
  bool directed = false;
  std::optional<EdgeListHeader> declared;
  /// The mean length of the first lines, to reserve memory by.
  std::size_t line_length = 1;
  std::vector<std::string> notes;
};

/// No header row has the columns that were asked for by name.
class MissingColumns : public DataError {
 public:
  using DataError::DataError;
};

/// Works the layout out from the first lines, without consuming them. Throws a DataError if they
/// are plainly no list of edges.
TableLayout detect_layout(Input& input, const ReadOptions& given);

}  // namespace topoforge
