// A table's layout is settled in three steps, each from its first rows: the delimiter (here), the
// header (header.cpp) and, unless somebody names them, the evidence for its columns (evidence.cpp).

#include "io/table/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <tuple>

#include "base/text.hpp"
#include "io/stream/lines.hpp"
#include "io/table/sample.hpp"

namespace topoforge {
namespace {

/// The first rows as they read under one delimiter.
struct Reading {
  Reading(const TableOpening& opening, char separator, const ReadOptions& options)
      : delimiter(separator), splitter(separator, !opening.declared.is_zeek_log) {
    for (const NumberedLine& line : opening.lines) rows.emplace_back(line, splitter);
    for (const NumberedLine& line : opening.comments) {
      // People part the words of a comment with blanks, whatever parts the data.
      comments.insert(comments.end(), {{line, blank_splitter}, {line, splitter}});
    }
    head = find_head(rows, comments, options);
  }

  /// Under the true delimiter most rows have both ends, they fit a header that names those, nodes
  /// turn up at either end, and no label holds another delimiter or is two numbers.
  [[nodiscard]] auto plausibility() const {
    const EdgeColumns ends = head.ends.columns;
    std::size_t whole = 0;
    std::size_t fitting = head.names_ends ? 1 : 0;
    std::ptrdiff_t unsplit = 0;
    for (const Row& row : head.edges) {
      if (row.fields.size() <= std::max(ends.source, ends.target)) continue;
      ++whole;
      fitting += head.names_ends && row.fields.size() == head.header->fields.size();
      for (const std::string_view label : {row[ends.source], row[ends.target]}) {
        const bool is_digits = label.find_first_not_of("0123456789. ") == std::string_view::npos;
        unsplit += label.find_first_of(is_digits ? " " : "\t,;|") != std::string_view::npos;
      }
    }
    const bool is_whole = 2 * whole >= head.edges.size();
    return std::tuple(is_whole, fitting, is_whole ? count_shared(head.edges, ends) : 0,
                      is_whole ? -unsplit : 0, whole);
  }

  char delimiter;
  FieldSplitter splitter;
  FieldSplitter blank_splitter{blanks, false};
  std::vector<Row> rows;
  std::vector<Row> comments;
  TableHead head;
};

std::unique_ptr<Reading> best_reading(const TableOpening& opening, const ReadOptions& options) {
  const auto given = options.delimiter ? options.delimiter : opening.declared.delimiter;
  auto best = std::make_unique<Reading>(opening, given.value_or(blanks), options);
  // Our own file has another delimiter only if a spreadsheet has saved it again.
  const auto is_ours = [&](const Row& row) {
    return row.fields.size() == opening.declared.headings.size();
  };
  if (given || (opening.declared.own_header && std::ranges::all_of(best->rows, is_ours)))
    return best;
  // Of equally plausible delimiters the later wins.
  for (const char delimiter : {',', ';', '|', '\t'}) {
    const auto has_it = [&](const auto& line) {
      return line.text.find(delimiter) != line.text.npos;
    };
    if (std::ranges::none_of(opening.lines, has_it)) continue;
    auto other = std::make_unique<Reading>(opening, delimiter, options);
    if (other->plausibility() >= best->plausibility()) best = std::move(other);
  }
  return best;
}

/// `by_name` says that the headings are what places the edge.
void read_header(const TableHead& head, bool by_name, TableLayout& layout,
                 const std::string& file) {
  std::vector<std::string>& headings = layout.headings;
  EdgeColumns& ends = layout.columns;
  layout.header_row = head.header->line.text;
  layout.header_line = head.header->line.number;
  headings.assign(head.header->fields.begin(), head.header->fields.end());
  // R starts each row with its number in quotes, which has no heading.
  const auto has_row_name = [&](const Row& row) {
    return row.fields.size() > headings.size() && row.line.text.starts_with('"') &&
           is_numeric(row[0]);
  };
  if (by_name && !head.edges.empty() && std::ranges::all_of(head.edges, has_row_name)) {
    headings.insert(headings.begin(), "");
    ends = {ends.source + 1, ends.target + 1};
  }
  std::vector<std::size_t> type_columns;
  for (std::size_t column = 0; column < headings.size(); ++column) {
    if (lower_case(headings[column]) == "type") type_columns.push_back(column);
  }
  for (const Row& row : head.edges) {
    for (const std::size_t column : type_columns) {
      if (is_direction(row[column])) layout.direction_column = column;
    }
    // Between blanks, an empty cell or a heading of two words shifts all that follows.
    const bool may_shift =
        by_name && layout.delimiter == blanks && std::max(ends.source, ends.target) >= 2;
    if (!may_shift || row.fields.size() == headings.size()) continue;
    throw DataError(
        file, row.line.number,
        fmt::format("has {} fields under {} headings, so its columns cannot be told apart; "
                    "export it with commas (nfdump -o csv, ra -c ,)",
                    row.fields.size(), headings.size()));
  }
}

void skip_row(const Row* row, std::string_view role, TableLayout& layout) {
  if (row == nullptr) return;
  const auto [number, text] = row->line;
  layout.lines_to_skip = std::max(layout.lines_to_skip, number + count_line_ends(text));
  if (role.empty()) return;
  layout.notes.push_back(fmt::format("skipped line {}, {}, as {}", number, excerpt(text), role));
}

}  // namespace

TableLayout detect_layout(Input& input, const ReadOptions& options) {
  const TableOpening opening = read_opening(input);
  TableLayout layout{.declared = opening.declared, .headings = opening.declared.headings};
  if (opening.lines.empty()) return layout;
  // Our own header fixes a sample's columns, whatever those of the files beside it are.
  const ReadOptions asked =
      opening.declared.own_header ? ReadOptions{.has_header = false} : options;
  const auto reading = best_reading(opening, asked);
  const TableHead& head = reading->head;
  layout.delimiter = reading->delimiter;
  layout.columns = head.ends.columns;
  layout.is_flow_log = head.ends.is_flow_log;
  layout.is_header_guessed = head.header != nullptr && !head.names_ends && !asked.has_header;

  // CAIDA's `provider|customer|-1` and `peer|peer|0`.
  const auto is_as_rel = [](const Row& row) {
    return row[2] == "-1" || row[2] == "0" || row[2] == "2";
  };
  const auto is_serial_2 = [](const Row& row) {
    return row[3].starts_with("bgp") || row[3] == "mlp";
  };
  if (layout.delimiter == '|' && std::ranges::all_of(head.edges, is_as_rel)) {
    layout.headings = {"", "", "relationship"};
    if (std::ranges::all_of(head.edges, is_serial_2)) layout.headings.emplace_back("seen_in");
  }
  const auto& chosen = asked.columns;
  const bool has_names =
      !std::ranges::all_of(chosen, [](auto& name) { return parse_unsigned(name).has_value(); });
  if (!head.names_ends && (has_names || (chosen.empty() && opening.declared.is_zeek_log))) {
    const auto names = has_names ? chosen : std::vector<std::string>{"id.orig_h", "id.resp_h"};
    throw MissingColumns(
        input.name(), opening.lines[0].number,
        fmt::format("no header row has the columns {} and {}; name the edge's with --columns",
                    excerpt(names[0]), excerpt(names[1])));
  }
  if (chosen.empty() && !head.names_ends && layout.headings.empty())
    require_evidence(head, layout.delimiter, input.name());
  if (head.header != nullptr)
    read_header(head, head.names_ends && (has_names || chosen.empty()), layout, input.name());
  for (const Row& title : head.titles) skip_row(&title, "a title", layout);
  skip_row(head.header, layout.is_header_guessed ? "the header (--header no reads it)" : "",
           layout);
  skip_row(head.units, "units", layout);

  layout.width = usual(head.edges, [](const Row& row) { return row.fields.size(); });
  layout.is_even = head.edges.size() >= (layout.is_flow_log ? 2 : 20);
  for (const Row& row : head.edges) {
    layout.is_even &= row.fields.size() >= layout.width || &row == &head.edges.back();
    layout.has_addresses |= kind_of(row[layout.columns.source]) == CellKind::address;
    layout.line_length +=
        static_cast<double>(row.line.text.size()) / static_cast<double>(head.edges.size());
  }
  layout.has_addresses =
      layout.is_flow_log || (layout.has_addresses && !opening.declared.own_header);
  return layout;
}

}  // namespace topoforge
