#include "io/table/sample.hpp"

#include <arpa/inet.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

#include "io/stream/lines.hpp"

namespace topoforge {

CellKind kind_of(std::string_view cell) {
  if (cell.empty()) return CellKind::empty;
  if (cell.find_first_of("0123456789") == std::string_view::npos) return CellKind::word;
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
    std::ranges::copy(splitter.split(line.text), std::back_inserter(fields));
  } catch (const LineError&) {
    // That counts against the delimiter. If it is chosen anyway, the reader names the fault.
  }
  for (std::size_t column = 0; column < fields.size(); ++column) {
    if (column >= 2 && fields[column].find_first_of("#%{") == 0) break;
    if (!fields[column].empty()) width = column + 1;
  }
}

std::vector<std::string_view> distinct_values(Rows rows, std::size_t column) {
  std::set<std::string_view> values;
  for (const Row& row : rows) values.insert(row[column]);
  return {values.upper_bound(""), values.end()};
}

std::size_t count_shared(Rows rows, EdgeColumns columns) {
  std::map<std::string_view, int> sides;
  for (const Row& row : rows) {
    if (row[columns.source] == row[columns.target] || row[columns.source].empty()) continue;
    sides[row[columns.source]] |= 1;
    sides[row[columns.target]] |= 2;
  }
  return std::ranges::count_if(sides, [](const auto& label) { return label.second == 3; });
}

}  // namespace topoforge
