#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/table/column_names.hpp"
#include "io/table/opening.hpp"
#include "topoforge/io.hpp"

// The first rows of a table, from which its layout is worked out.

namespace topoforge {

/// In the order of how little each resembles a heading. From whole_number on they are numeric.
enum class CellKind { empty, word, word_with_digit, whole_number, fraction, address, date_or_time };

CellKind kind_of(std::string_view cell);

inline bool is_numeric(std::string_view cell) {
  return kind_of(cell) >= CellKind::whole_number;
}

struct Row {
  /// It lasts as long as both the line and the splitter. A broken quote leaves it without fields.
  Row(NumberedLine text, FieldSplitter& splitter);

  /// Empty if the row is too short.
  std::string_view operator[](std::size_t column) const {
    return column < fields.size() ? fields[column] : std::string_view{};
  }

  NumberedLine line;
  std::vector<std::string_view> fields;
  /// The fields before any remark or padding.
  std::size_t width = 0;
};

using Rows = std::span<const Row>;

/// The most frequent value of `property` in the rows.
template <class Property>
auto usual(Rows rows, const Property& property) {
  auto best = std::decay_t<std::invoke_result_t<Property, const Row&>>{};
  std::map<decltype(best), std::size_t> counts;
  for (const Row& row : rows) {
    const auto value = std::invoke(property, row);
    if (++counts[value] >= counts[best]) best = value;
  }
  return best;
}

/// In no order, and without the empty one.
std::vector<std::string_view> distinct_values(Rows rows, std::size_t column);

/// How many labels two columns have in common. A loop shows nothing, and is not counted.
std::size_t count_shared(Rows rows, EdgeColumns columns);

/// How the rows divide.
struct TableHead {
  Rows titles;
  const Row* header = nullptr;
  const Row* units = nullptr;
  Rows edges;
  /// The first two columns, unless the header or --columns says otherwise.
  NamedEdgeColumns ends;
  /// The header names them, in the words of --columns or in known ones.
  bool names_ends = false;
};

/// `comments` are those above the edges, of which one may be the header.
TableHead find_head(Rows rows, Rows comments, const ReadOptions& options);

/// Throws a DataError with the cause unless the first two columns look like the ends of edges.
void require_evidence(const TableHead& head, char delimiter, const std::string& file);

}  // namespace topoforge
