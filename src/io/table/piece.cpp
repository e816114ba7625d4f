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

constexpr std::size_t most_decimal_columns = 8;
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

/// Null unless an LF or a CRLF stands at the cursor.
const char* after_line_end(const char* cursor) {
  if (*cursor == '\n') return cursor + 1;
  return *cursor == '\r' && cursor[1] == '\n' ? cursor + 2 : nullptr;
}

std::optional<std::size_t> protocol_column_of(const TableLayout& layout) {
  const auto heading = std::ranges::find(layout.headings, "proto", lower_case);
  if (!layout.is_flow_log || heading == layout.headings.end()) return std::nullopt;
  return heading - layout.headings.begin();
}

}  // namespace

AttributeColumns::AttributeColumns(const TableLayout& layout, const ReadOptions& options,
                                   Owner owner)
    : values(options, {owner, layout.is_flow_log}) {
  const bool is_own = layout.declared.own_header.has_value();
  const std::vector<std::string>& headings =
      owner == Owner::node ? layout.declared.node_headings : layout.headings;
  const auto add = [&](std::size_t field, std::string_view heading) {
    const bool is_text = is_own && heading.ends_with(text_mark);
    heading.remove_suffix(is_text ? text_mark.size() : 0);
    const auto id = values.column(is_own ? heading : without_spreadsheet_guard(heading),
                                  owner == Owner::edge ? field + 1 : 0);
    if (id != AttributeReader::unwanted)
      columns.push_back({field, id, is_text ? Declared::text : Declared::nothing});
  };
  const auto is_taken = [&](std::size_t field) {
    if (owner == Owner::node) return field == 0;
    return field == layout.columns.source || field == layout.columns.target ||
           field == layout.direction_column;
  };
  for (std::size_t field = 0; field < headings.size(); ++field) {
    if (!is_taken(field)) add(field, headings[field]);
  }
  for (const AttributeChoice& choice : options.attributes) {
    const std::size_t number = parse_unsigned(choice.source).value_or(0);
    if (owner == Owner::edge && number > headings.size() && !is_taken(number - 1))
      add(number - 1, "");
  }
}

TablePiece::TablePiece(const TableLayout& layout, const ReadOptions& options)
    : edge_attributes(layout, options, Owner::edge),
      node_attributes(layout, options, Owner::node),
      layout_(layout),
      flag_column_(layout.declared.is_dynamic ? 2 : layout.direction_column),
      protocol_column_(protocol_column_of(layout)),
      used_fields_(1 + std::max({layout.columns.source, layout.columns.target,
                                 flag_column_.value_or(0), protocol_column_.value_or(0)})) {
  for (const auto& column : edge_attributes.columns) {
    // One field past the headings shows a row that has too many.
    used_fields_ = std::max(
        {used_fields_, column.field + 1, layout.is_flow_log ? 0 : layout.headings.size() + 1});
  }
}

bool TablePiece::load(LineChunks& chunks) {
  text_ = chunks.next(storage_);
  ends.clear();
  flags.clear();
  described.clear();
  isolated.clear();
  splitter_ = FieldSplitter(layout_.delimiter, !layout_.declared.is_zeek_log);
  blank_splitter_ = FieldSplitter(blanks);
  other_records = wide_comments = overfull_rows = {};
  lines = 0;
  return !text_.empty();
}

std::size_t TablePiece::skip_lines(std::size_t count) {
  for (; lines < count && !text_.empty(); ++lines) take_line(text_);
  return count - lines;
}

void TablePiece::parse() {
  const bool edge_comes_first =
      layout_.columns.source == 0 && layout_.columns.target == 1 && !layout_.is_flow_log;
  const auto& columns = edge_attributes.columns;
  bool are_decimals = !flag_column_ && columns.size() <= most_decimal_columns;
  for (std::size_t place = 0; place < columns.size(); ++place) {
    are_decimals &=
        columns[place].field == 2 + place && columns[place].declared == Declared::nothing;
  }
  auto parse_usual_lines = &TablePiece::parse_numeric_lines<Rest::fields>;
  if (are_decimals) parse_usual_lines = &TablePiece::parse_numeric_lines<Rest::decimals>;
  if (used_fields_ == 2) parse_usual_lines = &TablePiece::parse_numeric_lines<Rest::ignored>;
  if (layout_.direction_column == 2U)
    parse_usual_lines = &TablePiece::parse_numeric_lines<Rest::direction>;
  const std::string_view delimiters = layout_.record_delimiters();
  try {
    while (!text_.empty()) {
      if (edge_comes_first) (this->*parse_usual_lines)();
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

/// The fast path for the usual line: two numbers, and perhaps more fields without quotes. It stops
/// before any other line.
template <TablePiece::Rest Kind>
void TablePiece::parse_numeric_lines() {
  const Separator separates{layout_.delimiter};
  const char* line = text_.data();
  const std::size_t edges_before = ends.size() / 2;
  for (std::size_t edge = edges_before;; ++edge) {
    const char* cursor = line;
    std::uint32_t source = 0;
    std::uint32_t target = 0;
    if (!take_number(cursor, source) || !separates(*cursor++) || !take_number(cursor, target))
      break;
    const char* const next_line = parse_rest<Kind>(cursor, separates, edge);
    if (next_line == nullptr) break;
    line = next_line;
    ends.add_number(source);
    ends.add_number(target);
  }
  // The other kinds count each line as they go, for their messages.
  if (Kind == Rest::ignored) lines += ends.size() / 2 - edges_before;
  text_.remove_prefix(static_cast<std::size_t>(line - text_.data()));
}

/// Takes what follows an edge's ends and returns the next line, or takes nothing and returns null.
template <TablePiece::Rest Kind>
inline const char* TablePiece::parse_rest(const char* cursor, Separator separates,
                                          std::size_t edge) {
  if constexpr (Kind == Rest::ignored) {
    if (*cursor != '\n' && separates(*cursor)) cursor += std::strcspn(cursor, "\r\n\"");
    return after_line_end(cursor);
  } else if constexpr (Kind == Rest::decimals) {
    const auto& columns = edge_attributes.columns;
    std::array<ShortDecimal, most_decimal_columns> decimals;
    std::size_t taken = 0;
    const char* end = cursor;
    while (taken < columns.size() && separates(*end) &&
           peek_short_decimal(end + 1, decimals[taken])) {
      end += 1 + decimals[taken++].length;
    }
    if (const char* const next_line = after_line_end(end)) {
      ++lines;
      for (std::size_t place = 0; place < taken; ++place) {
        edge_attributes.values.set(columns[place].id, edge, decimals[place], lines);
      }
      return next_line;
    }
  } else if constexpr (Kind == Rest::direction) {
    // Every line of our own directed CSV ends so.
    constexpr std::string_view word = "Directed\n";
    if (separates(*cursor) && std::string_view(cursor + 1, word.size()) == word) {
      ++lines;
      flags.push_back(1);
      return cursor + 1 + word.size();
    }
  }
  const char* const next_line = after_line_end(split_plain_fields(cursor));
  if (next_line != nullptr) {
    ++lines;
    parse_further_columns(plain_fields_, edge);
  }
  return next_line;
}

/// Splits what follows an edge's ends into plain_fields_, and returns where it stopped. That is at
/// any quote or further blank too, which leaves such a line to the general path.
const char* TablePiece::split_plain_fields(const char* cursor) {
  const char delimiter = layout_.delimiter;
  const auto is_plain = [=](char byte) {
    return static_cast<unsigned char>(byte) > '"' && byte != delimiter;
  };
  plain_fields_.resize(2);
  while (delimiter == blanks ? (*cursor == ' ' || *cursor == '\t') && is_plain(cursor[1])
                             : *cursor == delimiter) {
    const char* const start = ++cursor;
    while (is_plain(*cursor)) ++cursor;
    plain_fields_.emplace_back(start, cursor);
  }
  return cursor;
}

void TablePiece::parse_further_columns(Fields fields, std::size_t edge) {
  if (flag_column_) {
    const std::string_view flag = *flag_column_ < fields.size() ? fields[*flag_column_] : "";
    // Gephi takes an edge without a type for an arc.
    flags.push_back(layout_.declared.is_dynamic ? flag == "-1" : flag.find_first_of("UuMm") != 0);
  }
  const std::size_t headings = layout_.headings.size();
  if (layout_.header_line > 0 && !edge_attributes.columns.empty() && fields.size() > headings &&
      !fields[headings].empty() && !is_comment(fields[headings]) &&
      edge_attributes.columns.back().field < headings) {
    return overfull_rows.add(lines);
  }
  for (const auto& [field, id, declared] : edge_attributes.columns) {
    if (field >= fields.size()) continue;
    edge_attributes.values.set(id, edge, unguarded(fields[field]), lines, declared);
  }
}

void TablePiece::parse_comment(std::string_view line) {
  if (line.starts_with(node_mark)) {
    const Fields fields = blank_splitter_.split(without_padding(line.substr(node_mark.size())));
    if (fields.empty() || fields[0].empty()) throw LineError("the node has no label");
    for (const auto& [field, id, declared] : node_attributes.columns) {
      if (field < fields.size())
        node_attributes.values.set(id, described.size(), fields[field], lines, declared);
    }
    described.add(fields[0]);
  } else if (line.starts_with(isolated_node_mark)) {
    for (const auto label : splitter_.split(line.substr(isolated_node_mark.size()), 1)) {
      if (!label.empty()) isolated.add(label);
    }
  } else if (line.starts_with(edge_columns_mark) || line.starts_with(node_columns_mark)) {
    TableDeclarations declared = layout_.declared;
    parse_headings(line, edge_columns_mark, declared.headings);
    parse_headings(line, node_columns_mark, declared.node_headings);
    if (declared.own_header && (declared.headings != layout_.headings ||
                                declared.node_headings != layout_.declared.node_headings)) {
      throw LineError("a graph with other attributes begins; give each its own file");
    }
  } else if (starts_with_spreadsheet_error(line)) {
    throw LineError(excerpt(line) + " starts with a spreadsheet's error value, not with a node");
  } else if (layout_.is_flow_log) {
    if (line.starts_with("#fields") && !line.ends_with(layout_.header_row)) {
      throw LineError("a log with other fields begins; give each kind its own file");
    }
  } else if (could_be_edge(line)) {
    // CSV knows no comments, so under its header the line is as likely an edge as not.
    if (layout_.header_line > 0 && layout_.delimiter != blanks) {
      throw LineError(
          excerpt(line) +
          " may be a comment or an edge; put a blank after its mark, or quote its first label");
    }
    wide_comments.add(lines);
  }
}

/// Whether a comment is as wide as the data, with its mark as the start of a label.
bool TablePiece::could_be_edge(std::string_view line) const {
  line = trim(line);
  if (!is_comment(line) || line.find_first_not_of("#% \t") != 1 ||
      line.substr(1) == layout_.header_row)
    return false;
  FieldSplitter splitter(layout_.delimiter, false);
  const Fields fields = splitter.split(line);
  const std::size_t last_end = std::max(layout_.columns.source, layout_.columns.target);
  return fields.size() == layout_.width && last_end < fields.size() && !fields[last_end].empty();
}

void TablePiece::parse_record(std::string_view record, bool ends_file) {
  check_line(record);
  record = without_mark(record);
  if (ends_file) unended_record = record;
  if (holds_no_data(record)) return parse_comment(record);
  // A quote left open in a later column would pass the rest of its text off as edges.
  const bool has_quotes =
      !layout_.record_delimiters().empty() && record.find('"') != std::string_view::npos;
  const auto [source, target] = layout_.columns;
  const std::size_t needed = std::max(source, target) + 1;
  Fields fields =
      has_quotes || ends_file ? splitter_.split(record) : splitter_.split(record, used_fields_);
  if (fields.size() < needed && layout_.delimiter == '\t' && needed == 2) {
    fields = typed_with_spaces(record);
  }

  if (layout_.is_flow_log && layout_.headings.size() != summary_fields && is_flow_summary(record))
    return;
  if (fields.size() < needed) {
    throw LineError(fmt::format("{} has {}, but an edge needs {}", excerpt(record),
                                counted(fields.size(), "field"), needed));
  }
  if (ends_file && layout_.is_even && fields.size() < layout_.width) {
    throw LineError(fmt::format("the file seems to be cut: it stops after {} of {} fields",
                                fields.size(), layout_.width));
  }
  if (layout_.has_addresses && !is_flow(fields)) {
    other_records.add(lines);
  } else if (record != layout_.header_row) {
    parse_further_columns(fields, ends.size() / 2);
    for (const std::size_t column : {source, target}) {
      if (fields[column].empty()) throw LineError(fmt::format("column {} is empty", column + 1));
      ends.add(unguarded(fields[column]));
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

/// Logs also hold records without addresses, and Argus its own management records and those of the
/// link layer.
bool TablePiece::is_flow(Fields fields) const {
  constexpr std::array<std::string_view, 4> other_protocols{"man", "arp", "rarp", "llc"};
  const auto is_mac = [](std::string_view address) {
    return address.size() <= 17 && std::ranges::count(address, ':') == 5 &&
           address.find("::") == std::string_view::npos;
  };
  const std::string_view source = fields[layout_.columns.source];
  const std::string_view target = fields[layout_.columns.target];
  if (source == "-" || target == "-" || (source.empty() && target.empty())) return false;
  const std::size_t protocol = protocol_column_.value_or(fields.size());
  return protocol >= fields.size() ||
         (!is_mac(source) && std::ranges::count(other_protocols, fields[protocol]) == 0);
}

}  // namespace topoforge
