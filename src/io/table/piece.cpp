#include "io/table/piece.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "base/text.hpp"
#include "io/stream/digits.hpp"

namespace topoforge {
namespace {

/// Such a row would pass for a comment.
bool starts_with_spreadsheet_error(std::string_view line) {
  constexpr std::array values{"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"};
  return line.starts_with('#') &&
         std::ranges::any_of(values, [&](const char* value) { return line.starts_with(value); });
}

constexpr std::ptrdiff_t summary_fields = 6;

/// nfdump ends its output with a title, a row of names and a row of totals.
bool is_flow_summary(std::string_view line) {
  constexpr std::size_t longest = 200;
  constexpr std::string_view separators = ",;\t";
  if (line.size() > longest) return false;
  line = line.substr(0, line.find_last_not_of(separators) + 1);
  if (line.find_first_not_of("0123456789,;\t") == std::string_view::npos) {
    return std::ranges::count_if(line, [](char byte) { return byte < '0' || byte > '9'; }) ==
           summary_fields - 1;
  }
  return line == "Summary" || line.starts_with("No match") ||
         (line.starts_with("flows") && line.ends_with("avg_bpp"));
}

}  // namespace

bool TablePiece::load(LineChunks& chunks) {
  text_ = chunks.next(storage_);
  ends.clear();
  isolated.clear();
  splitter_ = FieldSplitter(layout_.delimiter, !layout_.declared.is_zeek_log);
  lines = other_records = 0;
  return !text_.empty();
}

std::size_t TablePiece::skip_lines(std::size_t count) {
  for (; lines < count && !text_.empty(); ++lines) take_line(text_);
  return count - lines;
}

void TablePiece::parse() {
  const bool edge_comes_first =
      layout_.columns.source == 0 && layout_.columns.target == 1 && !layout_.is_flow_log;
  const std::string_view delimiters = layout_.record_delimiters();
  try {
    while (!text_.empty()) {
      if (edge_comes_first) parse_numeric_lines();
      if (text_.empty()) break;
      ++lines;
      const std::size_t size_before = text_.size();
      const std::string_view record = take_record(text_, delimiters);
      parse_record(record, record.size() == size_before);
    }
  } catch (const LineError& error) {
    failure = error.what();
  }
}

/// The fast path for the usual line. It stops before any line that is not plainly two numbers.
void TablePiece::parse_numeric_lines() {
  const char delimiter = layout_.delimiter;
  const char alternative = delimiter == blanks ? '\t' : delimiter;
  const auto separates = [=](char byte) { return byte == delimiter || byte == alternative; };
  const char* line = text_.data();
  const std::size_t labels_before = ends.size();
  while (true) {
    const char* cursor = line;
    std::uint32_t source = 0;
    std::uint32_t target = 0;
    if (!take_number(cursor, source) || !separates(*cursor++) || !take_number(cursor, target)) {
      break;
    }
    if (*cursor != '\n') {
      if (separates(*cursor)) cursor += std::strcspn(cursor, "\r\n\"");
      if (*cursor == '\r') ++cursor;
      if (*cursor != '\n') break;
    }
    line = cursor + 1;
    ends.add_number(source);
    ends.add_number(target);
  }
  lines += (ends.size() - labels_before) / 2;
  text_.remove_prefix(static_cast<std::size_t>(line - text_.data()));
}

void TablePiece::parse_comment(std::string_view line) {
  if (line.starts_with(isolated_node_mark)) {
    for (const auto label : splitter_.split(line.substr(isolated_node_mark.size()), 1)) {
      if (!label.empty()) isolated.add(label);
    }
  }
  if (starts_with_spreadsheet_error(line)) {
    throw LineError(excerpt(line) + " starts with a spreadsheet's error value, not with a node");
  }
  if (layout_.is_flow_log && line.starts_with("#fields\t") && !line.ends_with(layout_.header_row)) {
    throw LineError("a log with other fields begins; give each kind its own file");
  }
}

void TablePiece::parse_record(std::string_view record, bool ends_file) {
  check_line(record);
  record = without_mark(record);
  if (holds_no_data(record)) return parse_comment(record);
  // A quote left open in a later column would pass the rest of its text off as edges.
  const bool has_quotes =
      !layout_.record_delimiters().empty() && record.find('"') != std::string_view::npos;
  const auto [source, target] = layout_.columns;
  const std::size_t needed = std::max(source, target) + 1;
  auto fields =
      has_quotes || ends_file
          ? splitter_.split(record)
          : splitter_.split(record, std::max(needed, layout_.protocol_column.value_or(0) + 1));
  if (fields.size() < needed && layout_.delimiter == '\t' && needed == 2) {
    fields = typed_with_spaces(record);
  }

  if (layout_.is_flow_log && layout_.usual_fields != summary_fields && is_flow_summary(record))
    return;
  if (fields.size() < needed) {
    throw LineError(fmt::format("{} has {}, but an edge needs {}", excerpt(record),
                                counted(fields.size(), "field"), needed));
  }
  if (ends_file && fields.size() < layout_.usual_fields) {
    throw LineError(fmt::format("the file seems to be cut: it stops after {} of {} fields",
                                fields.size(), layout_.usual_fields));
  }
  if (layout_.is_flow_log && !is_flow(fields)) {
    ++other_records;
  } else if (record != layout_.header_row) {
    for (const std::size_t column : {source, target}) {
      if (fields[column].empty()) throw LineError(fmt::format("column {} is empty", column + 1));
      ends.add(layout_.delimiter == blanks ? fields[column]
                                           : without_spreadsheet_guard(fields[column]));
    }
  }
  if (has_quotes) lines += count_line_ends(record);
}

/// The fields of a line of two numbers that someone added to a tab-separated file by hand.
TablePiece::Fields TablePiece::typed_with_spaces(std::string_view line) {
  const auto fields = blank_splitter_.split(line, 2);
  const bool are_numbers =
      fields.size() == 2 && parse_unsigned(fields[0]) && parse_unsigned(fields[1]);
  return are_numbers ? fields : fields.first(1);
}

/// Logs also hold records without addresses, and Argus its own management records.
bool TablePiece::is_flow(Fields fields) const {
  const std::string_view source = fields[layout_.columns.source];
  const std::string_view target = fields[layout_.columns.target];
  const std::size_t protocol = layout_.protocol_column.value_or(fields.size());
  return source != "-" && target != "-" && !(source.empty() && target.empty()) &&
         (protocol >= fields.size() || fields[protocol] != "man");
}

}  // namespace topoforge
