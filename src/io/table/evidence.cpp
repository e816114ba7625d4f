// Nearly any table would give some graph. Its first two columns are taken for edges only if the
// rows are regular, both columns can hold nodes, and no other two are a better pair. The sign of a
// pair is that the same labels turn up in both.

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "io/table/sample.hpp"
#include "topoforge/error.hpp"

namespace topoforge {
namespace {

using enum CellKind;

struct Column {
  std::vector<std::string_view> values;
  CellKind kind;
  bool counts_rows;
};

Column column_of(Rows rows, std::size_t place) {
  const auto kind_in = [&](const Row& row) {
    const std::string_view seconds = row[place].substr(0, row[place].find('.'));
    const CellKind kind = kind_of(row[place]);
    const bool is_unix_time = seconds.size() == 10 && seconds[0] == '1' && parse_unsigned(seconds);
    return is_unix_time && row.width > 2 ? date_or_time : kind == word_with_digit ? word : kind;
  };
  std::uint64_t next = rows[0][place] == "0" ? 0 : 1;
  const auto is_next = [&](const Row& row) { return parse_unsigned(row[place]) == next++; };
  return {distinct_values(rows, place), usual(rows, kind_in), std::ranges::all_of(rows, is_next)};
}

/// The pairs of columns that share labels; addresses outrank the others. Small numbers also meet by
/// chance, as weights and ids do, so that a `strong` pair shares many.
std::vector<EdgeColumns> likely_pairs(Rows rows, const std::vector<Column>& columns, bool strong) {
  std::vector<std::size_t> addresses;
  std::vector<std::size_t> labels;
  for (std::size_t place = 0; place < columns.size(); ++place) {
    const auto& [values, kind, counts_rows] = columns[place];
    if (counts_rows || (values.size() == 1 && rows.size() > 1)) continue;
    if (kind == address || kind == word || kind == whole_number)
      (kind == address ? addresses : labels).push_back(place);
  }
  if (addresses.size() == 2) return {{addresses[0], addresses[1]}};
  std::vector<EdgeColumns> pairs;
  const std::vector<std::size_t>& places = addresses.size() > 2 ? addresses : labels;
  for (const std::size_t source : places) {
    for (const std::size_t target : places) {
      // Of three columns of numbers, the third is a weight unless the first is no node.
      const bool is_weight = source == 0 && target > 1 && columns[1].kind == whole_number &&
                             columns[0].kind == whole_number;
      const std::size_t shared =
          source < target && !is_weight ? count_shared(rows, {source, target}) : 0;
      const auto [fewer, more] =
          std::minmax({columns[source].values.size(), columns[target].values.size()});
      const bool are_many = columns[source].kind == whole_number ? shared >= 6 && 4 * shared >= more
                                                                 : 4 * shared >= fewer;
      if (shared > 0 && (are_many || !strong)) pairs.push_back({source, target});
    }
  }
  return pairs;
}

/// What shows that the rows are not one edge each, whichever columns are taken.
std::string irregularity(const TableHead& head, char delimiter,
                         const std::vector<Column>& columns) {
  const Rows rows = head.edges;
  const std::size_t width = usual(rows, &Row::width);
  // From the far corner, since a matrix may have names above it and to its left.
  bool is_matrix = rows.size() >= 3 && (rows.size() == width || rows.size() + 1 == width);
  for (std::size_t back = 1; is_matrix && back < rows.size(); ++back) {
    const std::string_view cell = rows[rows.size() - back][width - back];
    is_matrix = cell.find_first_not_of("0.e+") == std::string_view::npos || cell == "1";
  }
  if (is_matrix || width > sample_lines) return "this seems to be an adjacency matrix";
  const auto is_cut = [](const Row& row) {
    return row[0].starts_with('(') && !row[0].ends_with(')');
  };
  if (usual(rows, is_cut)) return "labels such as " + excerpt(rows[0][0]) + " lack their quotes";

  // Rows of one field are left to the reader, which names their line.
  const auto width_of = [&](const Row& row) { return row.width < 2 ? width : row.width; };
  const auto [narrow, wide] = std::ranges::minmax_element(rows, {}, width_of);
  if (wide->width <= std::max<std::size_t>(width_of(*narrow), 2)) return {};
  const auto extras = std::span(wide->fields).first(wide->width).subspan(width_of(*narrow));
  const auto is_node = [&](std::string_view cell) {
    return std::ranges::count(columns[0].values, cell) +
               std::ranges::count(columns[1].values, cell) >
           0;
  };
  const bool is_weight = extras.size() == 1 && is_numeric(extras[0]);
  // Only between blanks do cells shift. Elsewhere it takes a list of neighbours to be uneven.
  const bool is_list = head.header == nullptr && std::ranges::any_of(extras, is_node);
  if (is_weight || (delimiter != blanks && !is_list)) return {};
  return fmt::format(
      "line {} has {} fields and line {} has {}, so this may be no edge list, or labels with "
      "blanks lack their quotes",
      wide->line.number, wide->width, narrow->line.number, width_of(*narrow));
}

/// What speaks against the first two columns.
std::string objection(const TableHead& head, const std::vector<Column>& columns) {
  const Rows rows = head.edges;
  const std::size_t shared = count_shared(rows, {});
  const auto [fewer, more] = std::minmax({columns[0].values.size(), columns[1].values.size()});
  for (const std::size_t place : {0, 1}) {
    const CellKind kind = columns[place].kind;
    if (head.header != nullptr && names_no_node((*head.header)[place])) {
      return fmt::format("by its heading, column {} holds no nodes", place + 1);
    }
    if (kind == date_or_time || (kind == fraction && 4 * shared < fewer)) {
      return fmt::format("column {} holds {}", place + 1, kind == fraction ? "fractions" : "times");
    }
  }
  const bool are_alike = columns[0].kind == columns[1].kind;
  const bool are_addresses = are_alike && columns[0].kind == address;
  if (columns.size() == 2 || are_addresses || (shared > 0 && !columns[0].counts_rows)) return {};
  for (const auto [source, target] : likely_pairs(rows, columns, true)) {
    // A hub's rows may fill the sample, and its many neighbours meet their weights by chance.
    const bool is_chance =
        source == 1 && columns[1].kind == whole_number && columns[1].values.size() == rows.size();
    if (target < 2 || is_chance) continue;
    return fmt::format("columns {} and {} look more like the edge than 1 and 2", source + 1,
                       target + 1);
  }
  const bool has_weights = columns.size() == 3 && columns[2].kind >= whole_number;
  // Nodes of two sorts share no label. Beside them stand numbers or a few categories, not more
  // names.
  const auto has_names = [&, more = more](const Column& column) {
    return column.kind == word && column.values.size() >= std::clamp<std::size_t>(more, 2, 16);
  };
  const bool are_sorts =
      columns[0].kind != word || std::none_of(columns.begin() + 2, columns.end(), has_names);
  if (shared > 0 || has_weights || (are_alike && are_sorts)) return {};
  return "columns 1 and 2 share no label, so this may be no edge list";
}

}  // namespace

void require_evidence(const TableHead& head, char delimiter, const std::string& file) {
  const auto is_pair = [](const Row& row) { return row.width == 2 && parse_unsigned(row[1]); };
  if (head.edges.empty() || (head.header == nullptr && parse_unsigned(head.edges[0][0]) &&
                             std::ranges::all_of(head.edges, is_pair)))
    return;
  std::vector<Column> columns;
  const std::size_t width = std::clamp<std::size_t>(usual(head.edges, &Row::width), 2, 32);
  while (columns.size() < width) columns.push_back(column_of(head.edges, columns.size()));
  const std::string irregular = irregularity(head, delimiter, columns);
  const std::string cause = irregular.empty() ? objection(head, columns) : irregular;
  if (cause.empty()) return;

  // Columns are advised only where one pair, and no other, has the evidence.
  auto pairs = likely_pairs(head.edges, columns, true);
  if (pairs.empty()) pairs = likely_pairs(head.edges, columns, false);
  const bool is_clear = irregular.empty() && pairs.size() == 1 && pairs[0].target >= 2;
  throw DataError(file, head.edges[0].line.number,
                  is_clear ? fmt::format("{}; give --columns {},{}", cause, pairs[0].source + 1,
                                         pairs[0].target + 1)
                           : cause + "; if each row is one edge, name its ends with --columns");
}

}  // namespace topoforge
