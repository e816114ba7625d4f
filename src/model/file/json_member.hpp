#pragma once

#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "topoforge/types.hpp"

namespace topoforge {

using Json = nlohmann::json;

/// Throws a DataError if the text is no JSON, or is nested too deeply.
Json parse_model_json(std::string_view text);

/// One column of a table. Tables are stored as columns, which parse several times faster than a
/// list of rows.
template <class Row>
struct Column {
  const char* name;
  std::variant<Count Row::*, double Row::*> field;
  /// Left out where it would hold only zeros. The first column of a table cannot be.
  bool is_optional = false;
};

template <class Row>
using Columns = std::vector<Column<Row>>;

template <class Row>
Json table_json(const std::vector<Row>& rows, const Columns<Row>& columns) {
  Json table;
  for (const Column<Row>& column : columns) {
    const auto write = [&](auto field) {
      const auto is_zero = [&](const Row& row) { return row.*field == 0; };
      if (column.is_optional && std::ranges::all_of(rows, is_zero)) return;
      Json& values = table[column.name] = Json::array();
      for (const Row& row : rows) values.push_back(row.*field);
    };
    std::visit(write, column.field);
  }
  return table;
}

/// Adds the table to an object, unless it has no rows.
template <class Row>
void add_optional_table(Json& object, const char* key, const std::vector<Row>& rows,
                        const Columns<Row>& columns) {
  if (!rows.empty()) object[key] = table_json(rows, columns);
}

/// A value of a model file together with its path, so that an error can say where it is. Each
/// getter throws a DataError if the value is of another type.
class Member {
 public:
  /// The whole file. `visited` collects the values that are looked up, for unvisited().
  Member(const Json& file, std::set<const Json*>& visited) : value_(file), visited_(visited) {}

  [[nodiscard]] bool has(std::string_view key) const { return value_.contains(key); }
  Member operator[](std::string_view key) const;
  /// The member, or an empty object in its place.
  [[nodiscard]] Member section(std::string_view key) const;

  [[nodiscard]] Count count(std::size_t limit = 2 * max_edges) const {
    return count_in(value_, limit);
  }
  [[nodiscard]] std::vector<Count> counts() const;
  [[nodiscard]] double number() const { return number_in(value_); }
  [[nodiscard]] bool flag() const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::vector<std::string> texts() const;

  template <class Row>
  [[nodiscard]] std::vector<Row> table(const Columns<Row>& columns) const {
    std::vector<Row> rows((*this)[columns.front().name].value_.size());
    for (const auto& [name, field, is_optional] : columns) {
      if (is_optional && !has(name)) continue;
      const Member column = (*this)[name];
      require(column.value_.is_array() && column.value_.size() == rows.size(),
              "columns of one length");
      for (std::size_t row = 0; row < rows.size(); ++row) {
        if (const auto* whole = std::get_if<0>(&field)) {
          rows[row].** whole = column.count_in(column.value_[row], 2 * max_edges);
        } else {
          rows[row].*std::get<1>(field) = column.number_in(column.value_[row]);
        }
      }
    }
    return rows;
  }

  /// The table under `key`, or no rows if there is none.
  template <class Row>
  [[nodiscard]] std::vector<Row> optional_table(std::string_view key,
                                                const Columns<Row>& columns) const {
    return has(key) ? (*this)[key].table(columns) : std::vector<Row>();
  }

  /// The paths of the members, at any depth, that have not been looked up.
  [[nodiscard]] std::vector<std::string> unvisited() const;

  void require(bool holds, std::string_view what) const;

 private:
  Member(const Json& value, std::string path, std::set<const Json*>& visited)
      : value_(value), path_(std::move(path)), visited_(visited) {}

  [[nodiscard]] std::string path_of(std::string_view key) const;
  [[nodiscard]] Count count_in(const Json& value, std::size_t limit) const;
  [[nodiscard]] double number_in(const Json& value) const;

  const Json& value_;
  std::string path_;
  std::set<const Json*>& visited_;
};

}  // namespace topoforge
