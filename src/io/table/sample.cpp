#include "io/table/sample.hpp"

#include <arpa/inet.h>
#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "io/stream/lines.hpp"

namespace topoforge {

CellKind kind_of(std::string_view cell) {
  if (cell.empty()) return CellKind::empty;
  const auto digits =
      std::ranges::count_if(cell, [](char byte) { return byte >= '0' && byte <= '9'; });
  if (digits == 0 || digits == std::ssize(cell))
    return digits == 0 ? CellKind::word : CellKind::whole_number;
  std::string text(cell.substr(cell.starts_with('+') ? 1 : 0));
  in6_addr address{};
  const int family = cell.find(':') == std::string_view::npos ? AF_INET : AF_INET6;
  if (inet_pton(family, text.c_str(), &address) == 1) return CellKind::address;

  std::ranges::replace(text, ',', '.');
  double value = 0;
  const char* const end = text.data() + text.size();
  if (std::from_chars(text.data(), end, value).ptr == end) {
    return value == std::floor(value) ? CellKind::whole_number : CellKind::fraction;
  }
  for (char& byte : text) byte = byte >= '0' && byte <= '9' ? '0' : byte == '/' ? '-' : byte;
  const bool is_date = text.starts_with("0000-00-00") || text.starts_with("00-00-0000");
  const bool is_time = text.substr(0, text.find('.')) == "00:00:00";
  return is_date || is_time ? CellKind::date_or_time : CellKind::word_with_digit;
}

Row::Row(NumberedLine text, FieldSplitter& splitter) : line(text) {
  try {
    const auto found = splitter.split(line.text);
    fields.assign(found.begin(), found.end());
  } catch (const LineError&) {
    // That counts against the delimiter. If it is chosen anyway, the reader names the fault.
  }
  for (std::size_t column = 0; column < fields.size(); ++column) {
    if (column >= 2 && fields[column].find_first_of("#%{") == 0) break;
    if (!fields[column].empty()) width = column + 1;
  }
}

std::vector<std::string_view> distinct_values(Rows rows, std::size_t column) {
  tsl::robin_set<std::string_view> values(2 * rows.size());
  for (const Row& row : rows) values.insert(row[column]);
  values.erase("");
  return {values.begin(), values.end()};
}

std::size_t count_shared(Rows rows, EdgeColumns columns) {
  tsl::robin_map<std::string_view, int> columns_of(4 * rows.size());
  for (const Row& row : rows) {
    if (row[columns.source] == row[columns.target] || row[columns.source].empty()) continue;
    columns_of[row[columns.source]] |= 1;
    columns_of[row[columns.target]] |= 2;
  }
  return std::ranges::count_if(columns_of, [](const auto& label) { return label.second == 3; });
}

}  // namespace topoforge
