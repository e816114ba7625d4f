// A header is a row that names the edge's columns, or that is text above numbers. What stands above
// it is a title. No row counts as either if its labels turn up as nodes in other rows.

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "io/table/sample.hpp"

namespace topoforge {
namespace {

constexpr std::size_t most_title_rows = 12;

/// Whether an end of the row turns up in another, once both have been through `form`.
template <class Form = std::identity>
bool shares_node(const Row& row, Rows rows, EdgeColumns ends, const Form& form = {}) {
  const std::array own{form(row[ends.source]), form(row[ends.target])};
  return std::ranges::any_of(rows, [&](const Row& other) {
    const auto has = [&](std::size_t end) {
      return !other[end].empty() && std::ranges::count(own, form(other[end])) > 0;
    };
    // Joined files repeat their header.
    return other.line.text != row.line.text && (has(ends.source) || has(ends.target));
  });
}

/// `node1` is a node, and no heading, beside `node3`; and so is `router-a` beside `router-c`.
std::string stem_of(std::string_view name) {
  if (name.size() > 2 && name.find_last_of(" _-") == name.size() - 2) name.remove_suffix(1);
  return lower_case(name.substr(0, name.find_last_not_of("0123456789") + 1));
}

/// The columns that the user chose, if they are numbers or are among the headings.
std::optional<EdgeColumns> chosen_columns(const ReadOptions& options,
                                          std::span<const std::string_view> headings = {}) {
  std::vector<std::size_t> places;
  for (const std::string& choice : options.columns) {
    const auto heading = std::ranges::find(headings, lower_case(choice), lower_case);
    const auto number = parse_unsigned(choice);
    if (number || heading != headings.end())
      places.push_back(number ? *number - 1 : heading - headings.begin());
  }
  return places.size() == 2 ? std::optional(EdgeColumns{places[0], places[1]}) : std::nullopt;
}

/// Whether the row is text above numbers, or is the first and has a word above digits.
bool stands_out(const Row& row, Rows below, EdgeColumns ends, bool is_first) {
  const auto is_plainer = [&](std::size_t column, CellKind least) {
    const auto is_unlike = [&](const Row& other) { return kind_of(other[column]) >= least; };
    return kind_of(row[column]) < least && row[column] != "-" &&
           5 * std::ranges::count_if(below, is_unlike) >= 4 * std::ssize(below);
  };
  constexpr CellKind number = CellKind::whole_number;
  bool is_header = is_plainer(ends.source, number) && is_plainer(ends.target, number);
  const bool is_text = is_first && std::ranges::none_of(row.fields, is_numeric);
  for (std::size_t column = 0; is_text && column < row.width; ++column) {
    is_header |= is_plainer(column, number) || is_plainer(column, CellKind::word_with_digit);
  }
  return is_header && below.size() >= 2 && !shares_node(row, below, ends);
}

/// A title has another width than the data, and does not start with two labels like the data's.
bool is_title(const Row& row, Rows rows, EdgeColumns ends) {
  const std::size_t width = usual(rows, &Row::width);
  if (width < 2 || row.width == width || row.fields.empty()) return false;
  const auto is_like_nodes = [&](std::size_t column) {
    const bool are_numbers =
        usual(rows, [&](const Row& other) { return is_numeric(other[column]); });
    return !row[column].empty() && is_numeric(row[column]) == are_numbers;
  };
  const bool lacks_cells = row.fields.size() == width && is_numeric(row[ends.source]);
  return !lacks_cells && !(is_like_nodes(ends.source) && is_like_nodes(ends.target));
}

std::optional<NamedEdgeColumns> ends_named_by(const Row& row, Rows rows,
                                              const ReadOptions& options) {
  const auto known = find_edge_columns(row.fields);
  const auto chosen = chosen_columns(options, row.fields);
  const bool are_names_chosen = !options.columns.empty() && !chosen_columns(options);
  if (are_names_chosen && chosen) return {{*chosen, known && known->is_flow_log}};
  if (are_names_chosen || !known) return {};
  const bool is_sure = options.has_header == true || row.line.text.starts_with("source,target");
  if (!is_sure && shares_node(row, rows, known->columns, stem_of)) return {};
  return {{chosen.value_or(known->columns), known->is_flow_log, known->are_numbered}};
}

TableHead with_header(Rows rows, std::size_t place, NamedEdgeColumns ends, bool names_ends) {
  // Units stand in brackets, and a database prints a rule in their place.
  const auto holds_units = [&](const Row& row) {
    return std::ranges::all_of(
        std::array{row[ends.columns.source], row[ends.columns.target]}, [](auto cell) {
          return cell.find_first_of("([") == 0 || cell.find_first_not_of("-=") == cell.npos;
        });
  };
  const Rows below = rows.subspan(place + 1);
  const bool has_units = below.size() >= 2 && holds_units(below[0]) && !holds_units(below[1]);
  return {rows.first(place),
          &rows[place],
          has_units ? below.data() : nullptr,
          below.subspan(has_units ? 1 : 0),
          ends,
          names_ends};
}

}  // namespace

TableHead find_head(Rows rows, Rows comments, const ReadOptions& options) {
  const EdgeColumns ends = chosen_columns(options).value_or(EdgeColumns{});
  if (options.has_header == false) return {.edges = rows, .ends = {ends}};
  const bool is_sure = options.has_header == true;
  const bool are_names_chosen = !options.columns.empty() && !chosen_columns(options);

  const std::size_t limit = std::min(rows.size(), most_title_rows);
  std::size_t titles = 0;
  while (titles + 1 < limit && is_title(rows[titles], rows, ends)) ++titles;
  // A row as wide as the data may still be a title, if a header below it leaves no doubt.
  std::size_t lowest = titles;
  while (lowest + 1 < limit && !is_sure && !shares_node(rows[lowest], rows, ends)) ++lowest;

  for (std::size_t place = 0; place <= (are_names_chosen ? limit - 1 : lowest); ++place) {
    const auto named = ends_named_by(rows[place], rows, options);
    const bool is_first =
        std::ranges::count(rows.first(place), rows[place].width, &Row::width) == 0;
    if (named && (is_first || !named->are_numbered)) return with_header(rows, place, *named, true);
  }
  for (std::size_t place = titles; place <= lowest; ++place) {
    const TableHead head = with_header(rows, place, {ends}, false);
    if (is_sure || stands_out(rows[place], head.edges, ends, place == titles)) return head;
  }
  TableHead head{.titles = rows.first(titles), .edges = rows.subspan(titles), .ends = {ends}};
  for (const Row& comment : comments) {
    const Row& first = head.edges[0];
    const bool fits =
        comment.fields.size() == first.fields.size() && comment.line.number < first.line.number;
    const auto named =
        fits && !comment[0].ends_with(':') ? ends_named_by(comment, rows, options) : std::nullopt;
    if (named) head = {head.titles, &comment, nullptr, head.edges, *named, true};
  }
  return head;
}

}  // namespace topoforge
