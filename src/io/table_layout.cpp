#include "topoforge/io/table_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "topoforge/base/error.hpp"
#include "topoforge/base/text.hpp"
#include "topoforge/io/lines.hpp"
#include "topoforge/io/table_sample.hpp"

namespace topoforge {
namespace {

constexpr std::size_t sample_lines = 400;
constexpr std::size_t largest_sample = 8 * max_line_length;

/// The first data lines. What the comments above them declare goes into `layout`.
std::vector<NumberedLine> first_lines(Input& input, TableLayout& layout) {
  for (std::size_t size = 1 << 14;; size *= 8) {
    std::string_view text = input.peek(size);
    const bool is_all = text.size() < size;
    std::vector<NumberedLine> lines;
    for (std::size_t number = 1; !text.empty() && lines.size() < sample_lines; ++number) {
      const std::string_view line = take_line(text);
      try {
        check_line(line);
        if (text.empty() && !is_all) break;
        if (!holds_no_data(line)) {
          lines.push_back({number, line});
        } else if (lines.empty()) {
          if (const auto header = parse_header(line)) layout.declared = header;
          if (line.starts_with("% asym")) layout.directed = true;  // KONECT
        }
      } catch (const LineError& error) {
        throw DataError(input.name(), number, error.what());
      }
    }
    if (is_all || lines.size() == sample_lines || size >= largest_sample) return lines;
  }
}

std::unique_ptr<TableSample> most_plausible_reading(std::span<const NumberedLine> lines,
                                                    const ReadOptions& options,
                                                    bool may_have_header) {
  const auto reading = [&](char delimiter) {
    return std::make_unique<TableSample>(lines, delimiter, options.columns, may_have_header);
  };
  if (options.delimiter) return reading(*options.delimiter);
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

/// A first column that only names the graph would read as a star. In a true star the second
/// column hardly repeats itself, and a third is no list of the same nodes.
void refuse_constant_column(const TableSample& sample, const std::string& file) {
  constexpr std::size_t enough_rows = 20;
  const std::size_t rows = sample.edges().size();
  if (rows < enough_rows || sample.values_of(0).size() != 1) return;
  const std::size_t second = sample.values_of(1).size();
  if (10 * second > 9 * rows || looks_numeric(sample.edges()[0][0])) return;
  if (sample.shared_values(1, 2) < 2 && 4 * sample.values_of(2).size() < second) return;
  throw DataError(file, sample.edges()[0].line.number,
                  fmt::format("column 1 is always {} and seems to name the graph; give the edge "
                              "with --columns 2,3 (or confirm --columns 1,2)",
                              excerpt(sample.edges()[0][0])));
}

}  // namespace

TableLayout detect_layout(Input& input, const ReadOptions& given) {
  TableLayout layout;
  const std::vector<NumberedLine> lines = first_lines(input, layout);
  if (layout.declared) layout.directed = layout.declared->directed;
  if (lines.empty()) return layout;

  // A sample's own header fixes its columns, whatever those of the files beside it are.
  ReadOptions options = given;
  if (layout.declared) {
    options.columns = {};
    options.delimiter = {};
  }
  const auto sample = most_plausible_reading(lines, options, !layout.declared);
  const auto is_name = [](const std::string& column) { return !parse_unsigned(column); };
  if (std::ranges::any_of(options.columns, is_name) && !sample->found_chosen_names()) {
    throw MissingColumns(input.name(), lines[0].number,
                         fmt::format("no header row has the columns {} and {}",
                                     excerpt(options.columns[0]), excerpt(options.columns[1])));
  }
  if (options.columns.empty() && !sample->has_named_header()) {
    if (sample->delimiter() == blanks) refuse_uneven_rows(*sample, input.name());
    refuse_constant_column(*sample, input.name());
  }

  layout.delimiter = sample->delimiter();
  layout.columns = sample->ends().columns;
  layout.directed = layout.directed || sample->ends().is_flow_log;
  for (const auto& row : sample->preamble()) {
    layout.lines_to_skip = row.line.number;
    layout.header_row = row.line.text;
    if (sample->has_named_header() && &row == &sample->preamble().back()) continue;
    layout.notes.push_back(fmt::format("line {}: skipped {} as a title or header", row.line.number,
                                       excerpt(row.line.text)));
  }
  std::size_t bytes = 0;
  for (const NumberedLine& line : lines) bytes += line.text.size() + 1;
  layout.line_length = bytes / lines.size();
  return layout;
}

}  // namespace topoforge
