#include <fmt/format.h>

#include "base/text.hpp"
#include "io/formats/indexed/number_rows.hpp"
#include "io/formats/reader_parts.hpp"
#include "io/formats/readers.hpp"

namespace topoforge {
namespace {

/// `NODES LINKS`, then `id x y` for each node from 0, then `from to weight` for each link.
struct InetParser {
  explicit InetParser(const ReadOptions& options)
      : places(options, {Owner::node}), weights(options, {Owner::edge}) {}

  void add(const NumberRow& row) {
    if (row.is_blank_or_comment()) return;
    const auto numbers = row.numbers;
    if (!has_header) {
      if (numbers.size() != 2) throw LineError("an Inet header must read 'NODES LINKS'");
      check_size(numbers[0], numbers[1]);
      has_header = true;
      nodes = numbers[0];
      links = numbers[1];
    } else if (node_rows < nodes) {
      if (numbers.size() != 3 || numbers[0] != node_rows) {
        throw LineError(fmt::format("{} is not '{} X Y'", excerpt(row.text), node_rows));
      }
      row.give_value(1, places, x_column, node_rows);
      row.give_value(2, places, y_column, node_rows);
      ++node_rows;
    } else if (edges.size() == links) {
      throw LineError(fmt::format("is a link beyond the {} declared", links));
    } else if (numbers.size() != 3 || numbers[0] >= nodes || numbers[1] >= nodes) {
      throw LineError(
          fmt::format("{} is not two nodes below {} and a weight", excerpt(row.text), nodes));
    } else {
      row.give_value(2, weights, weight_column, edges.size());
      edges.push_back({numbers[0], numbers[1]});
    }
  }

  bool has_header = false;
  std::size_t nodes = 0;
  std::size_t links = 0;
  std::size_t node_rows = 0;
  Buffer<Edge> edges;
  AttributeReader places;
  AttributeReader weights;
  AttributeReader::ColumnId x_column = places.column("x");
  AttributeReader::ColumnId y_column = places.column("y");
  AttributeReader::ColumnId weight_column = weights.column("weight", 3);
};

}  // namespace

bool is_inet(Input& input, const FileStart& /*start*/) {
  // Two counts above many rows that are numbered from 0 are no edge list, even if the rest is cut.
  constexpr std::size_t enough_rows = 20;
  const ReadOptions options{.all_attributes = false};
  InetParser parser(options);
  try {
    peek_number_rows(input, 1 << 12, [&](const NumberRow& row) { parser.add(row); });
  } catch (const LineError&) {
    return parser.node_rows == parser.nodes && parser.nodes >= enough_rows;
  }
  return parser.node_rows >= enough_rows ||
         (parser.node_rows > 0 && parser.node_rows == parser.nodes);
}

LoadedGraph read_inet(Input& input, const ReadOptions& options) {
  InetParser parser(options);
  const std::size_t last_line =
      for_each_number_row(input, [&](const NumberRow& row) { parser.add(row); });
  if (!parser.has_header) throw DataError(input.name(), last_line, "ends before the header");
  if (parser.node_rows < parser.nodes) {
    throw ends_early(input, last_line, parser.node_rows, parser.nodes, "nodes");
  }
  if (parser.edges.size() < parser.links) {
    throw ends_early(input, last_line, parser.edges.size(), parser.links, "links");
  }
  LoadedGraph loaded{.graph = {.edges = std::move(parser.edges)}, .is_numbered = true};
  add_numbered_labels(loaded.labels, 0, parser.nodes);
  loaded.node_attributes = std::move(parser.places).finish(parser.nodes, input.name());
  loaded.edge_attributes = std::move(parser.weights).finish(parser.links, input.name());
  drop_placeholders(loaded, options);
  return loaded;
}

}  // namespace topoforge
