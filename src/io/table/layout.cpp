#include "io/table/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>

#include "base/text.hpp"
#include "io/stream/lines.hpp"
#include "io/table/checks.hpp"
#include "topoforge/error.hpp"

namespace topoforge {
namespace {

std::unique_ptr<TableSample> most_plausible_reading(std::span<const NumberedLine> lines,
                                                    const TableHints& hints) {
  const auto reading = [&](char delimiter) {
    return std::make_unique<TableSample>(lines, delimiter, hints);
  };
  if (hints.delimiter) return reading(*hints.delimiter);
  auto best = reading(blanks);
  // Of equally plausible delimiters the later wins.
  for (const char delimiter : {',', ';', '|', '\t'}) {
    const auto has_it = [&](const NumberedLine& line) {
      return line.text.find(delimiter) != std::string_view::npos;
    };
    if (std::ranges::none_of(lines, has_it)) continue;
    auto other = reading(delimiter);
    if (other->plausibility() >= best->plausibility()) best = std::move(other);
  }
  return best;
}

/// Zeek and numpy put the header row in a comment. One counts only if it fits the data's width.
std::optional<NumberedLine> commented_header(const TableOpening& opening, const TableHints& hints) {
  for (auto comment = opening.comments.rbegin(); comment != opening.comments.rend(); ++comment) {
    const auto reading = most_plausible_reading(std::array{*comment, opening.lines[0]}, hints);
    if (!reading->has_named_header() || reading->edges().empty()) continue;
    const TableSample::Row& header = reading->preamble()[0];
    if (header.fields.size() == reading->edges()[0].fields.size() && !header[0].ends_with(':')) {
      return *comment;
    }
  }
  return std::nullopt;
}

std::unique_ptr<TableSample> best_reading(const TableOpening& opening, const ReadOptions& options) {
  // A sample's own header fixes its columns, whatever those of the files beside it are.
  if (opening.declared.own_header) {
    auto as_written =
        most_plausible_reading(opening.lines, {.delimiter = blanks, .may_have_header = false});
    const auto is_edge = [](const TableSample::Row& row) { return row.fields.size() == 2; };
    if (std::ranges::all_of(as_written->edges(), is_edge)) return as_written;
    // A spreadsheet has saved it again.
    return most_plausible_reading(opening.lines, {.may_have_header = false});
  }
  TableHints hints{options.delimiter, options.columns, true, !opening.declared.is_zeek_log};
  if (opening.declared.is_zeek_log && !hints.delimiter) hints.delimiter = '\t';
  auto sample = most_plausible_reading(opening.lines, hints);
  const auto header = sample->preamble().empty() ? commented_header(opening, hints) : std::nullopt;
  if (!header) return sample;
  std::vector<NumberedLine> lines = opening.lines;
  lines.insert(lines.begin(), *header);
  auto headed = most_plausible_reading(lines, hints);
  return headed->has_named_header() ? std::move(headed) : std::move(sample);
}

void check_columns(const TableSample& sample, const TableOpening& opening,
                   const std::vector<std::string>& chosen, const std::string& file) {
  const auto is_name = [](const std::string& column) { return !parse_unsigned(column); };
  if (std::ranges::any_of(chosen, is_name) && !sample.found_chosen_names()) {
    throw MissingColumns(file, opening.lines[0].number,
                         fmt::format("no header row has the columns {} and {}", excerpt(chosen[0]),
                                     excerpt(chosen[1])));
  }
  if (!chosen.empty() && !sample.found_chosen_names()) return;
  if (sample.has_named_header()) return check_named_columns(sample, file);
  if (opening.declared.is_zeek_log) {
    throw DataError(file, opening.lines[0].number,
                    "this Zeek log has no id.orig_h and id.resp_h; name the edge with --columns");
  }
  check_default_columns(sample, file);
}

/// Gephi's `Type` column gives the direction, and Argus's `Proto` tells its flows from its notes.
void read_headings(const TableSample& sample, TableLayout& layout) {
  for (const std::string_view heading : sample.preamble().back().fields)
    layout.headings.push_back(lower_case(heading));
  for (std::size_t column = 0; column < layout.headings.size(); ++column) {
    const std::string& heading = layout.headings[column];
    const auto says_directed = [&](const auto& row) {
      return lower_case(row[column]) == "directed";
    };
    if (heading == "type" && std::ranges::any_of(sample.edges(), says_directed)) {
      layout.directed = true;
    }
    if (heading == "proto" && layout.is_flow_log) layout.protocol_column = column;
  }
}

std::size_t usual_fields(const TableSample& sample) {
  constexpr std::size_t enough_rows = 20;
  if (sample.edges().size() < (sample.ends().is_flow_log ? 2 : enough_rows)) return 0;
  std::size_t fewest = sample.edges()[0].fields.size();
  for (const auto& row : sample.edges().first(sample.edges().size() - 1)) {
    fewest = std::min(fewest, row.fields.size());
  }
  return fewest;
}

}  // namespace

TableLayout detect_layout(Input& input, const ReadOptions& options) {
  const TableOpening opening = read_opening(input);
  TableLayout layout{.declared = opening.declared, .directed = opening.declared.directed};
  if (opening.lines.empty()) return layout;
  const auto sample = best_reading(opening, options);
  if (!opening.declared.own_header) check_columns(*sample, opening, options.columns, input.name());

  layout.delimiter = sample->delimiter();
  layout.columns = sample->ends().columns;
  layout.is_flow_log = sample->ends().is_flow_log;
  layout.directed = layout.directed || layout.is_flow_log;
  layout.usual_fields = usual_fields(*sample);
  if (sample->has_named_header()) read_headings(*sample, layout);
  for (const auto& row : sample->preamble()) {
    layout.lines_to_skip = row.line.number + count_line_ends(row.line.text);
    layout.header_row = row.line.text;
    if (sample->has_named_header() && &row == &sample->preamble().back()) continue;
    layout.notes.push_back(fmt::format("line {}: skipped {} as a title or header", row.line.number,
                                       excerpt(row.line.text)));
  }
  if (const auto& units = sample->units_row()) {
    layout.lines_to_skip = units->number;
    layout.notes.push_back(fmt::format("line {}: skipped {} as part of the header", units->number,
                                       excerpt(units->text)));
  }
  std::size_t bytes = 0;
  for (const NumberedLine& line : opening.lines) bytes += line.text.size() + 1;
  layout.line_length = bytes / opening.lines.size();
  return layout;
}

}  // namespace topoforge
