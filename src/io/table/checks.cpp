#include "io/table/checks.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "topoforge/error.hpp"

namespace topoforge {
namespace {

/// Adjacency lists, and labels with unquoted blanks, give rows of uneven width. An optional
/// weight or a remark after the edge is not such a sign.
void refuse_uneven_rows(const TableSample& sample, const std::string& file) {
  const auto width_of = [](const TableSample::Row& row) {
    const auto starts_remark = [](std::string_view field) {
      return field.starts_with('#') || field.starts_with('{') || field.starts_with('%');
    };
    const auto extras = row.fields.subspan(2);
    return 2 +
           static_cast<std::size_t>(std::ranges::find_if(extras, starts_remark) - extras.begin());
  };
  const TableSample::Row* narrowest = nullptr;
  const TableSample::Row* widest = nullptr;
  for (const auto& row : sample.edges()) {
    if (row.fields.size() < 2) continue;
    if (narrowest == nullptr || width_of(row) < width_of(*narrowest)) narrowest = &row;
    if (widest == nullptr || width_of(row) > width_of(*widest)) widest = &row;
  }
  if (widest == nullptr) return;
  const std::size_t spread = width_of(*widest) - width_of(*narrowest);
  if (spread == 0 || (spread == 1 && looks_numeric((*widest)[width_of(*widest) - 1]))) return;
  throw DataError(file, widest->line.number,
                  fmt::format("has {} fields where line {} has {}, so this may be no edge list; "
                              "quote labels with blanks, or confirm the edge with --columns 1,2",
                              width_of(*widest), narrowest->line.number, width_of(*narrowest)));
}

[[noreturn]] void suggest(EdgeColumns columns, const std::string& reason, const TableSample& sample,
                          const std::string& file) {
  throw DataError(file, sample.edges()[0].line.number,
                  fmt::format("{}; give the edge with --columns {},{} (or confirm --columns 1,2)",
                              reason, columns.source + 1, columns.target + 1));
}

/// A first column that only names the graph would read as a star. In a true star the second
/// column hardly repeats itself, and a third is no list of the same nodes.
void refuse_constant_column(const TableSample& sample, const std::string& file) {
  constexpr std::size_t enough_rows = 20;
  const TableSample::Row& first = sample.edges()[0];
  const std::size_t rows = sample.edges().size();
  if (sample.values_of(0).size() != 1 || looks_numeric(first[1]) != looks_numeric(first[2])) return;
  const std::size_t second = sample.values_of(1).size();
  if (10 * second > 9 * rows) return;
  const bool third_has_nodes = sample.shared_values(1, 2) >= 2;
  if (looks_numeric(first[0]) || rows < enough_rows) {
    // Less is known of these, so the third column must be much like the second.
    if (!third_has_nodes || 2 * sample.shared_values(1, 2) < second) return;
    if (looks_numeric(first[0]) && rows < enough_rows) return;
  } else if (!third_has_nodes && 4 * sample.values_of(2).size() < second) {
    return;
  }
  suggest({1, 2}, "column 1 is always " + excerpt(first[0]) + " and seems to name the graph",
          sample, file);
}

bool is_address(std::string_view field) {
  in6_addr address{};
  const int family = field.find(':') == std::string_view::npos ? AF_INET : AF_INET6;
  return inet_pton(family, std::string(field).c_str(), &address) == 1;
}

/// Flows without a known header have times, ports or protocols before or between the addresses.
void refuse_addresses_elsewhere(const TableSample& sample, const std::string& file) {
  std::vector<std::size_t> columns;
  const TableSample::Row& first = sample.edges()[0];
  for (std::size_t column = 0; column < first.fields.size() && columns.size() < 2; ++column) {
    if (is_address(first[column])) columns.push_back(column);
  }
  if (columns.size() < 2 || columns[1] == 1 || sample.shared_values(0, 1) > 0) return;
  suggest({columns[0], columns[1]}, "the IP addresses are not in the first two columns", sample,
          file);
}

bool counts_rows(const TableSample& sample) {
  std::uint64_t expected = parse_unsigned(sample.edges()[0][0]).value_or(0);
  return std::ranges::all_of(sample.edges(),
                             [&](const auto& row) { return parse_unsigned(row[0]) == expected++; });
}

/// A time or a row number may come before the edge.
void refuse_leading_column(const TableSample& sample, const std::string& file) {
  constexpr std::size_t enough_nodes = 12;
  if (sample.edges()[0].fields.size() < 3) return;
  if (!sample.preamble().empty() && names_no_node(sample.preamble().back()[0]) &&
      sample.preamble().back().fields.size() == sample.edges()[0].fields.size()) {
    suggest({1, 2}, "by its heading, column 1 holds no nodes", sample, file);
  }
  const std::size_t shared = sample.shared_values(1, 2);
  const std::size_t second = sample.values_of(1).size();
  if (shared < enough_nodes || 4 * shared < std::max(second, sample.values_of(2).size()) ||
      sample.values_of(0).size() < enough_nodes) {
    return;
  }
  if (sample.shared_values(0, 1) == 0 || (counts_rows(sample) && second < sample.edges().size())) {
    suggest({1, 2},
            "columns 2 and 3 hold the same nodes, and column 1 seems to be a time or a row number",
            sample, file);
  }
}

}  // namespace

void check_default_columns(const TableSample& sample, const std::string& file) {
  if (sample.edges().empty()) return;
  refuse_addresses_elsewhere(sample, file);
  if (sample.delimiter() == blanks) refuse_uneven_rows(sample, file);
  refuse_constant_column(sample, file);
  refuse_leading_column(sample, file);
}

void check_named_columns(const TableSample& sample, const std::string& file) {
  const auto [source, target] = sample.ends().columns;
  if (sample.delimiter() != blanks || std::max(source, target) < 2) return;
  // Between blanks, an empty cell or a heading of two words shifts all that follows.
  const std::size_t headings = sample.preamble().back().fields.size();
  for (const auto& row : sample.edges()) {
    if (row.fields.size() == headings + sample.row_name_columns()) continue;
    throw DataError(file, row.line.number,
                    fmt::format("has {} under {}, so its columns cannot be told apart; export it "
                                "with commas (nfdump -o csv, ra -c ,) or give --columns as numbers",
                                counted(row.fields.size(), "field"), counted(headings, "heading")));
  }
}

}  // namespace topoforge
