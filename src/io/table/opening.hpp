#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/table/edge_list_header.hpp"
#include "io/table/fields.hpp"
#include "topoforge/input.hpp"

namespace topoforge {

inline constexpr std::size_t sample_lines = 400;

struct NumberedLine {
  std::size_t number;
  std::string_view text;
};

/// What the comments above a table say about it.
struct TableDeclarations {
  std::optional<EdgeListHeader> own_header;
  /// Not empty if the first two columns are declared to be the edge.
  std::vector<std::string> headings;
  std::vector<std::string> node_headings;
  /// Of our own header, or of KONECT's.
  std::size_t header_line = 0;
  std::optional<char> delimiter;
  bool directed = false;
  /// SNAP says so of undirected graphs too.
  bool claims_direction = false;
  /// Sources and targets are numbered apart.
  bool is_bipartite = false;
  /// A third column of -1 takes an edge away again.
  bool is_dynamic = false;
  bool is_zeek_log = false;
  /// How many edges there are at least.
  std::size_t edges = 0;
};

/// The start of a delimited text. The lines last until the input is next used.
struct TableOpening {
  TableDeclarations declared;
  /// The last comments above the data without their marks, since one may name the columns.
  std::vector<NumberedLine> comments;
  /// The first records that hold data.
  std::vector<NumberedLine> lines;
};

/// Consumes nothing. Throws a DataError for a line that is no text, or for a broken header.
TableOpening read_opening(Input& input);

}  // namespace topoforge
