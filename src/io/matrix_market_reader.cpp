#include <fmt/format.h>

#include "topoforge/base/error.hpp"
#include "topoforge/base/text.hpp"
#include "topoforge/io/fields.hpp"
#include "topoforge/io/lines.hpp"
#include "topoforge/io/readers.hpp"

namespace topoforge {
namespace {

using Fields = std::span<const std::string_view>;

struct MatrixSize {
  std::size_t nodes;
  std::size_t entries;
};

/// Whether the banner declares a matrix of which only one triangle is stored.
bool parse_banner(Fields fields) {
  if (fields.size() < 5 || lower_case(fields[2]) != "coordinate") {
    throw LineError("the banner must read '%%MatrixMarket matrix coordinate FIELD SYMMETRY'");
  }
  return lower_case(fields[4]) != "general";
}

MatrixSize parse_size(Fields fields) {
  const auto number = [&](std::size_t index) {
    const auto value = fields.size() == 3 ? parse_unsigned(fields[index]) : std::nullopt;
    if (!value) throw LineError("the size line must read 'ROWS COLUMNS ENTRIES'");
    return *value;
  };
  if (number(0) != number(1)) throw LineError("the matrix is not square, as a graph's must be");
  if (number(0) > max_nodes || number(2) > max_edges) {
    throw LineError(
        fmt::format("declares more than the limit of {} nodes or {} edges", max_nodes, max_edges));
  }
  return {number(0), number(2)};
}

std::optional<Edge> parse_entry(Fields fields, std::size_t nodes) {
  if (fields.size() < 2) return std::nullopt;
  const std::uint64_t row = parse_unsigned(fields[0]).value_or(0);
  const std::uint64_t column = parse_unsigned(fields[1]).value_or(0);
  if (row < 1 || row > nodes || column < 1 || column > nodes) return std::nullopt;
  return Edge{static_cast<NodeId>(row - 1), static_cast<NodeId>(column - 1)};
}

}  // namespace

LoadedGraph read_matrix_market(Input& input, const ReadOptions& options) {
  LoadedGraph loaded;
  FieldSplitter splitter(blanks);
  bool symmetric = false;
  std::optional<MatrixSize> size;
  std::size_t entries = 0;
  std::size_t last_line = 1;

  for_each_line(input, [&](std::string_view line, std::size_t number) {
    last_line = number;
    if (number == 1) symmetric = parse_banner(splitter.split(line));
    if (number == 1 || holds_no_data(line)) return;
    if (!size) {
      size = parse_size(splitter.split(line));
      return;
    }
    const auto edge = parse_entry(splitter.split(line, 2), size->nodes);
    if (entries == size->entries) {
      if (edge) throw LineError(fmt::format("is an entry beyond the {} declared", entries));
      if (!loaded.notes.empty()) return;
      loaded.notes.push_back(fmt::format("line {}: ignored the text after the last entry", number));
      return;
    }
    if (!edge) {
      throw LineError(
          fmt::format("{} is not a row and a column from 1 to {}", excerpt(line), size->nodes));
    }
    ++entries;
    loaded.graph.edges.push_back(*edge);
    if (symmetric && options.directed == true && edge->source != edge->target) {
      loaded.graph.edges.push_back({edge->target, edge->source});
    }
  });

  if (!size) throw DataError(input.name(), last_line, "ends before the size line");
  if (entries < size->entries) {
    throw DataError(input.name(), last_line,
                    fmt::format("ends after {} of {} entries", entries, size->entries));
  }
  loaded.graph.directed = !symmetric;
  for (std::size_t row = 1; row <= size->nodes; ++row) {
    loaded.labels.add(fmt::format_int(row).c_str());
  }
  return loaded;
}

}  // namespace topoforge
