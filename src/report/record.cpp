#include "report/record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/text.hpp"
#include "io/table/fields.hpp"

namespace topoforge {
namespace {

std::string json_line(const Record& record) {
  using Json = nlohmann::ordered_json;
  Json object;
  for (const auto& [name, value] : record) {
    Json* member = &object;
    for (std::size_t start = 0; start <= name.size();) {
      if (member->is_null()) {
        // An ordered object copies all of its members whenever it outgrows its room.
        (*member = Json::object()).get_ref<Json::object_t&>().reserve(20);
      }
      const std::size_t end = std::min(name.find('.', start), name.size());
      member = &(*member)[std::string_view(name).substr(start, end - start)];
      start = end + 1;
    }
    std::visit([&](const auto& held) { *member = held; }, value);
  }
  // A file name is bytes, and need not be UTF-8.
  return object.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

std::string csv_cell(const Field& field) {
  if (const auto* text = std::get_if<std::string>(&field.value)) return csv_text(*text);
  const auto* number = std::get_if<double>(&field.value);
  if (number != nullptr && !std::isfinite(*number)) return "";
  return std::visit([](const auto& held) { return fmt::format("{}", held); }, field.value);
}

template <class Cell>
std::string csv_line(const Record& record, const Cell& cell_of) {
  std::string line;
  for (const Field& field : record) line += cell_of(field) + ",";
  line.back() = '\n';
  return line;
}

std::string table_cell(const Field& field) {
  if (const auto* number = std::get_if<double>(&field.value)) return short_number(*number);
  return printable(
      std::visit([](const auto& held) { return fmt::format("{}", held); }, field.value));
}

/// A line for each field, indented under its group. A group within a group is one line.
std::string table_block(const Record& record) {
  constexpr std::size_t name_width = 28;
  std::string text;
  std::string_view open_group;
  std::string_view open_line;
  for (const Field& field : record) {
    const std::string_view name = field.name;
    const std::size_t first_dot = name.find('.');
    const bool is_nested = first_dot != std::string_view::npos;
    const std::string_view group = name.substr(0, is_nested ? first_dot : 0);
    const std::string_view line = name.substr(0, name.find('.', group.size() + 1));
    const std::string_view leaf = name.substr(std::min(line.size() + 1, name.size()));
    if (std::exchange(open_group, group) != group && is_nested) text += fmt::format("\n{}", group);
    const bool starts_line = std::exchange(open_line, line) != line;
    if (starts_line) {
      text += fmt::format(
          "\n{:<{}}",
          is_nested ? "  " + std::string(line.substr(first_dot + 1)) : std::string(line),
          name_width);
    }
    const std::string cell = table_cell(field);
    if (leaf == "sd") {
      text += cell == "null" ? "" : " ± " + cell;
    } else if (leaf.empty() || leaf == "mean") {
      text += cell;
    } else {
      text += fmt::format("{} {:<{}} ", leaf, cell, leaf == "holds" ? 6 : 12);
    }
  }
  return text.substr(1) + "\n";
}

}  // namespace

std::string csv_text(std::string_view text) {
  const std::string cell = guarded_from_spreadsheets(text);
  return cell.find_first_of(",;\t\"\r\n") == std::string::npos ? cell : in_quotes(cell);
}

std::string short_number(double value) {
  if (!std::isfinite(value)) return "null";
  return fmt::format(fmt::runtime(std::abs(value) < 1e6 ? "{:.6g}" : "{:.0f}"), value);
}

std::string format_record(const Record& record, ResultFormat format, bool is_first) {
  if (format == ResultFormat::json) return json_line(record);
  if (format == ResultFormat::table) return (is_first ? "" : "\n") + table_block(record);
  const auto name_of_field = [](const Field& field) { return field.name; };
  return (is_first ? csv_line(record, name_of_field) : "") + csv_line(record, csv_cell);
}

}  // namespace topoforge
