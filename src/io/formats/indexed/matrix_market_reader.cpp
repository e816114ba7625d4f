#include <fmt/format.h>

#include "base/text.hpp"
#include "io/formats/indexed/number_rows.hpp"
#include "io/formats/reader_parts.hpp"
#include "io/formats/readers.hpp"
#include "io/table/fields.hpp"

namespace topoforge {
namespace {

struct MatrixSize {
  std::size_t line;
  std::size_t rows;
  std::size_t columns;
  std::size_t entries;

  /// The rows and columns of a matrix that is not square are different nodes.
  [[nodiscard]] NodeId first_column_node() const {
    return static_cast<NodeId>(rows == columns ? 0 : rows);
  }
  [[nodiscard]] std::size_t nodes() const { return first_column_node() + columns; }
};

struct Banner {
  /// Only one triangle is stored.
  bool is_symmetric = false;
  bool has_weights = false;
};

Banner parse_banner(std::string_view line) {
  FieldSplitter splitter(blanks);
  const auto fields = splitter.split(line, 5);
  if (fields.size() < 5 || lower_case(fields[2]) != "coordinate") {
    throw LineError("the banner must read '%%MatrixMarket matrix coordinate FIELD SYMMETRY'");
  }
  const std::string field = lower_case(fields[3]);
  return {lower_case(fields[4]) != "general", field != "pattern" && field != "complex"};
}

MatrixSize parse_size(const NumberRow& row) {
  if (row.numbers.size() != 3 || row.text.find_first_not_of("0123456789 \t") != std::string::npos) {
    throw LineError("the size line must read 'ROWS COLUMNS ENTRIES'");
  }
  const MatrixSize size{row.line, row.numbers[0], row.numbers[1], row.numbers[2]};
  check_size(std::max(size.rows, size.nodes()), size.entries);
  return size;
}

}  // namespace

bool is_matrix_market(Input& /*input*/, const FileStart& start) {
  return starts_with_any(lower_case(start.bytes.substr(0, 16)),
                         {"%%matrixmarket", "%matrixmarket"});
}

LoadedGraph read_matrix_market(Input& input, const ReadOptions& options) {
  LoadedGraph loaded;
  Buffer<Edge>& edges = loaded.graph.edges;
  Banner banner;
  AttributeReader weights(options, {Owner::edge});
  AttributeReader::ColumnId weight_column = AttributeReader::unwanted;
  std::optional<MatrixSize> size;

  const std::size_t last_line = for_each_number_row(input, [&](const NumberRow& row) {
    if (row.line == 1) banner = parse_banner(row.text);
    if (row.line == 1 || row.is_blank_or_comment()) return;
    if (!size) {
      size = parse_size(row);
      reserve_edges(edges, size->entries, input);
      weight_column = weights.column(banner.has_weights ? "weight" : "", 3);
      weights.reserve(edges.capacity());
    } else if (edges.size() < size->entries) {
      row.give_value(2, weights, weight_column, edges.size());
      edges.push_back(
          {row.node_at(0, size->rows), size->first_column_node() + row.node_at(1, size->columns)});
    } else if (row.has_node_at(0, size->rows) && row.has_node_at(1, size->columns)) {
      throw LineError(fmt::format("is an entry beyond the {} declared", size->entries));
    } else if (loaded.notes.empty()) {
      loaded.notes.push_back(
          fmt::format("line {}: ignored the text after the last entry", row.line));
    }
  });

  if (!size) throw DataError(input.name(), last_line, "ends before the size line");
  if (edges.size() < size->entries) {
    throw ends_early(input, last_line, edges.size(), size->entries, "entries");
  }
  check_isolated_nodes(input, size->line, size->nodes(), edges.size(), options);
  loaded.edge_attributes = std::move(weights).finish(edges.size(), input.name());
  drop_placeholders(loaded, options);
  if (size->rows == size->columns) {
    loaded.graph.directed = !banner.is_symmetric;
    if (banner.is_symmetric) direct_both_ways(loaded, options);
    add_numbered_labels(loaded.labels, 1, size->rows);
  } else {
    loaded.notes.emplace_back("the matrix is not square, so rows and columns are different nodes");
    add_numbered_labels(loaded.labels, 1, size->rows, left_prefix);
    add_numbered_labels(loaded.labels, 1, size->columns, right_prefix);
  }
  return loaded;
}

}  // namespace topoforge
