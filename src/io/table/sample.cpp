#include "io/table/sample.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <iterator>

#include "base/text.hpp"
#include "io/stream/lines.hpp"

namespace topoforge {
namespace {

/// How far down a header row may stand.
constexpr std::size_t most_title_rows = 12;

/// Whether the label seems to be several fields that the wrong delimiter has left together.
bool looks_unsplit(std::string_view label) {
  if (label.find_first_of("\t,;|") != std::string_view::npos) return true;
  const std::size_t blank = label.find(' ');
  return blank != std::string_view::npos && looks_numeric(label) &&
         looks_numeric(trim(label.substr(blank)));
}

/// In brackets, or a rule such as a database prints.
bool is_unit(std::string_view cell) {
  return cell.find_first_not_of("-=") == std::string_view::npos ||
         (cell.starts_with('(') && cell.ends_with(')')) ||
         (cell.starts_with('[') && cell.ends_with(']'));
}

std::string stem_of(std::string_view name) {
  return lower_case(name.substr(0, name.find_last_not_of("0123456789") + 1));
}

}  // namespace

bool looks_numeric(std::string_view field) {
  if (field.starts_with('-') || field.starts_with('+')) field.remove_prefix(1);
  return !field.empty() && field.front() >= '0' && field.front() <= '9';
}

TableSample::TableSample(std::span<const NumberedLine> lines, char delimiter,
                         const TableHints& hints)
    : delimiter_(delimiter), splitter_(delimiter, hints.has_quotes) {
  std::vector<std::size_t> starts{0};
  for (const NumberedLine& line : lines) {
    try {
      std::ranges::copy(splitter_.split(line.text), std::back_inserter(fields_));
    } catch (const LineError&) {
      // The row stays without fields, which counts against this delimiter.
    }
    starts.push_back(fields_.size());
  }
  for (std::size_t row = 0; row < lines.size(); ++row) {
    rows_.push_back(
        {lines[row], std::span(fields_).subspan(starts[row], starts[row + 1] - starts[row])});
  }

  if (!hints.columns.empty()) find_chosen_columns(hints.columns);
  if (!hints.may_have_header) return;
  if (first_edge_ == 0) find_known_header(hints.columns.empty());
  if (first_edge_ == 0) find_text_above_numbers();
  if (first_edge_ == 0) find_heading_of_numbers();
  if (first_edge_ == 0 || edges().empty()) return;
  find_units_row();
  if (has_named_header_ && (hints.columns.empty() || found_chosen_names_)) find_row_names();
}

void TableSample::find_chosen_columns(const std::vector<std::string>& chosen) {
  const auto column_in = [](const Row& row, const std::string& choice) {
    if (const auto number = parse_unsigned(choice)) return std::optional<std::size_t>(*number - 1);
    for (std::size_t column = 0; column < row.fields.size(); ++column) {
      if (lower_case(row[column]) == lower_case(choice)) return std::optional(column);
    }
    return std::optional<std::size_t>();
  };
  for (std::size_t row = 0; row < std::min(rows_.size(), most_title_rows); ++row) {
    const auto source = column_in(rows_[row], chosen[0]);
    const auto target = column_in(rows_[row], chosen[1]);
    if (!source || !target) continue;
    ends_.columns = {*source, *target};
    if (!parse_unsigned(chosen[0]) || !parse_unsigned(chosen[1])) {
      found_chosen_names_ = has_named_header_ = true;
      first_edge_ = row + 1;
      ends_.is_flow_log = find_edge_columns(rows_[row].fields).value_or(ends_).is_flow_log;
    }
    return;
  }
}

void TableSample::find_known_header(bool sets_columns) {
  for (std::size_t row = 0; row < std::min(rows_.size(), most_title_rows); ++row) {
    const Row& header = rows_[row];
    const auto named = find_edge_columns(header.fields);
    if (!named) continue;
    // `node1 node2` is an edge where other rows have `node3`, and `src dst` where they have `dst`.
    const auto [source, target] = named->columns;
    const std::array stems{stem_of(header[source]), stem_of(header[target])};
    const auto has_like_label = [&, source = source, target = target](const Row& other) {
      return other.line.text != header.line.text &&
             (std::ranges::count(stems, stem_of(other[source])) > 0 ||
              std::ranges::count(stems, stem_of(other[target])) > 0);
    };
    const bool is_our_csv = row == 0 && header.line.text.starts_with("source,target");
    if (!is_our_csv && std::ranges::any_of(rows_, has_like_label)) continue;
    if (sets_columns) ends_.columns = named->columns;
    ends_.is_flow_log = named->is_flow_log;
    first_edge_ = row + 1;
    has_named_header_ = true;
    return;
  }
}

void TableSample::find_text_above_numbers() {
  const auto numeric_ends = [&](const Row& row) {
    return int{looks_numeric(row[ends_.columns.source])} +
           int{looks_numeric(row[ends_.columns.target])};
  };
  const auto is_numeric = [&](const Row& row) { return numeric_ends(row) == 2; };
  const auto first_numeric = std::ranges::find_if(rows_, is_numeric);
  const std::span<const Row> above(rows_.begin(), first_numeric);
  const std::span<const Row> below(first_numeric, rows_.end());
  if (above.size() > most_title_rows || below.size() < 2) return;
  // One odd cell further down does not make the header an edge.
  const auto odd_rows =
      static_cast<std::size_t>(std::ranges::count_if(below, std::not_fn(is_numeric)));
  if (20 * odd_rows > below.size()) return;

  // Titles differ from the data in their width. Of rows that do not, one may be the header.
  std::size_t headers = 0;
  for (const Row& row : above) {
    if (row.fields.size() != below[0].fields.size()) continue;
    if (is_unit(row[ends_.columns.target]) && numeric_ends(row) == 0) continue;
    if (numeric_ends(row) > 0 || ++headers > 1 || has_node_of(row, below)) return;
  }
  first_edge_ = above.size();
}

/// Text nodes hide a header, but a column of weights beside them may still show it.
void TableSample::find_heading_of_numbers() {
  constexpr std::size_t enough_rows = 4;
  if (rows_.size() < enough_rows) return;
  const std::span<const Row> below = std::span(rows_).subspan(1);
  const Row& header = rows_[0];
  if (header.fields.size() != below[0].fields.size() ||
      std::ranges::any_of(header.fields, looks_numeric) || has_node_of(header, below))
    return;
  for (std::size_t column = 0; column < header.fields.size() && first_edge_ == 0; ++column) {
    if (column == ends_.columns.source || column == ends_.columns.target || is_unit(header[column]))
      continue;
    if (std::ranges::all_of(below, [&](const Row& row) { return looks_numeric(row[column]); }))
      first_edge_ = 1;
  }
}

bool TableSample::has_node_of(const Row& row, std::span<const Row> others) const {
  const std::array nodes{row[ends_.columns.source], row[ends_.columns.target]};
  return std::ranges::any_of(others, [&](const Row& other) {
    return other.line.text != row.line.text &&
           std::ranges::count(nodes, other[ends_.columns.source]) +
                   std::ranges::count(nodes, other[ends_.columns.target]) >
               0;
  });
}

void TableSample::find_units_row() {
  const auto holds_units = [&](const Row& row) {
    return is_unit(row[ends_.columns.source]) && is_unit(row[ends_.columns.target]);
  };
  const auto has_unit = [&](const Row& row) {
    return is_unit(row[ends_.columns.source]) || is_unit(row[ends_.columns.target]);
  };
  if (edges().size() < 2 || !holds_units(edges()[0]) ||
      std::ranges::any_of(edges().subspan(1), has_unit))
    return;
  units_row_ = edges()[0].line;
  rows_.erase(rows_.begin() + static_cast<std::ptrdiff_t>(first_edge_));
}

void TableSample::find_row_names() {
  const auto is_named = [&](const Row& row) {
    return row.fields.size() == preamble().back().fields.size() + 1 &&
           row.line.text.starts_with('"') && parse_unsigned(row[0]);
  };
  if (!std::ranges::all_of(edges(), is_named) || values_of(0).size() < edges().size()) return;
  row_name_columns_ = 1;
  ++ends_.columns.source;
  ++ends_.columns.target;
}

std::vector<std::string_view> TableSample::values_of(std::size_t column) const {
  std::vector<std::string_view> values;
  for (const Row& row : edges()) {
    if (!row[column].empty()) values.push_back(row[column]);
  }
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

std::size_t TableSample::shared_values(std::size_t first, std::size_t second) const {
  std::vector<std::string_view> shared;
  std::ranges::set_intersection(values_of(first), values_of(second), std::back_inserter(shared));
  return shared.size();
}

TableSample::Plausibility TableSample::plausibility() const {
  const auto [source, target] = ends_.columns;
  std::size_t whole_rows = 0;
  std::ptrdiff_t unsplit_labels = 0;
  for (const Row& row : edges()) {
    if (row.fields.size() <= std::max(source, target)) continue;
    ++whole_rows;
    unsplit_labels += int{looks_unsplit(row[source])} + int{looks_unsplit(row[target])};
  }
  if (2 * whole_rows < edges().size()) return {false, has_named_header_, 0, 0, whole_rows};
  // Under the true delimiter, nodes turn up in both columns.
  return {true, has_named_header_, shared_values(source, target), -unsplit_labels, whole_rows};
}

}  // namespace topoforge
