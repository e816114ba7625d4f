#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "topoforge/types.hpp"

namespace topoforge {

/// One figure of a result. A dot in its name nests it. A double that is not finite is null.
struct Field {
  std::string name;
  std::variant<bool, std::uint64_t, double, std::string> value;
};

/// The result for one input. Fields that are nested together must be adjacent.
using Record = std::vector<Field>;

enum class ResultFormat { table, json, csv };

inline constexpr Names<ResultFormat, 3> result_format_names{
    {{"table", ResultFormat::table}, {"json", ResultFormat::json}, {"csv", ResultFormat::csv}}};

/// A text as a cell of a CSV file, which no spreadsheet runs as a formula.
std::string csv_text(std::string_view text);

/// Six significant digits, or null.
std::string short_number(double value);

/// The record's text. The first of a series carries the CSV header, and so all records of a series
/// must have the same fields.
std::string format_record(const Record& record, ResultFormat format, bool is_first);

}  // namespace topoforge
