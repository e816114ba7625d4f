// Each key gets a column when it is first met. An understood key is parsed into numbers, and its
// first bad value is remembered, not thrown. Any other keeps its text and notes how that was spelt,
// so that its type is known at the end without a second pass.

#include "io/attributes/attribute_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <numeric>

#include "base/text.hpp"
#include "io/attributes/attribute_names.hpp"
#include "io/stream/lines.hpp"
#include "topoforge/error.hpp"

namespace topoforge {
namespace {

using namespace spelling;

/// A number is one as JSON spells it, which all written formats can hold. So `007` stays text, as
/// does a whole number too long for 64 bits.
Bit spelling_of(std::string_view text) {
  constexpr std::size_t most_digits = 18;
  std::string_view rest = text;
  const auto skip_one_of = [&](char one, char other) {
    const bool is_there = rest.starts_with(one) || rest.starts_with(other);
    rest.remove_prefix(is_there ? 1 : 0);
    return is_there;
  };
  const auto skip_digits = [&] {
    std::size_t digits = 0;
    while (digits < rest.size() && rest[digits] >= '0' && rest[digits] <= '9') ++digits;
    rest.remove_prefix(digits);
    return digits;
  };
  skip_one_of('-', '-');
  const bool starts_with_zero = rest.starts_with('0');
  const std::size_t digits = skip_digits();
  if (digits == 0) {
    if (text == "true" || text == "false") return boolean;
    return means_missing(text) ? no_value : other;
  }
  if (starts_with_zero && digits > 1) return other;
  if (rest.empty()) return digits <= most_digits ? integer : other;
  if (skip_one_of('.', '.') && skip_digits() == 0) return other;
  if (skip_one_of('e', 'E')) {
    skip_one_of('+', '-');
    // With three digits it is more likely a hexadecimal id, and may not fit a double.
    if (const std::size_t exponent = skip_digits(); exponent == 0 || exponent > 2) return other;
  }
  return rest.empty() ? real : other;
}

AttributeType type_of(unsigned spellings) {
  const unsigned of_values = spellings & ~no_value;
  if (of_values == integer) return AttributeType::integer;
  if (of_values == boolean) return AttributeType::boolean;
  return (of_values | integer) == (integer | real) ? AttributeType::real : AttributeType::text;
}

/// SNAP lists both directions, with 1 for a provider and -1 for its customer. CAIDA's own files
/// list one, with -1 for a provider, and so have no 1.
void decode_relationships(Buffer<double>& codes) {
  if (std::ranges::find(codes, 1.0) == codes.end()) std::ranges::replace(codes, -1.0, 1.0);
}

/// Fills the gaps of one key's values from another's, or adds them up.
void combine(Attribute& attribute, const Attribute& more) {
  if (attribute.fault.empty()) attribute.fault = more.fault;
  for (std::size_t row = 0; row < more.numbers.size(); ++row) {
    if (!attribute.has_value(row)) {
      attribute.numbers[row] = more.numbers[row];
    } else if (more.has_value(row) && attribute.merge == MergeRule::sum) {
      attribute.numbers[row] += more.numbers[row];
    }
  }
}

}  // namespace

void AttributeReader::Column::pad_to(std::size_t rows) {
  if (keeps_numbers()) numbers.resize(rows, undefined);
  if (keeps_texts()) texts.cells.resize(rows, {});
}

void AttributeReader::Column::clear() {
  numbers.clear();
  texts.clear();
  spellings = 0;
  fault.clear();
}

Attribute AttributeReader::Column::to_attribute(const std::string& file) && {
  const auto is_value = [](double value) { return !std::isnan(value); };
  if (keeps_numbers() && (!meaning.is_doubtful || std::ranges::any_of(numbers, is_value))) {
    const KnownAttribute& known = *meaning.attribute;
    if (known.type == AttributeType::relationship && (spellings & integer) != 0) {
      decode_relationships(numbers);
    }
    return {.name = name,
            .type = known.type,
            .merge = known.merge,
            .numbers = std::move(numbers),
            .fault = fault.empty() ? "" : DataError(file, fault_line, fault).what()};
  }
  Attribute attribute{.name = keeps_numbers() ? key : name, .type = type_of(spellings)};
  if (attribute.type != AttributeType::text && (spellings & no_value) != 0) {
    for (TextColumn::Cell& cell : texts.cells)
      cell = means_missing(texts.text_of(cell)) ? TextColumn::Cell{} : cell;
  }
  attribute.texts = std::move(texts);
  return attribute;
}

AttributeReader::AttributeReader(const ReadOptions& options, const Scope& scope)
    : options_(&options), scope_(scope) {}

bool AttributeReader::wants_any() const {
  return options_->all_attributes || !options_->attributes.empty() || !scope_.needed_keys.empty();
}

AttributeReader::Column AttributeReader::describe(std::string_view key, std::size_t number) const {
  Column column{.key = std::string(key), .number = number, .name = std::string(key)};
  // A table gives a node's attribute in two columns, one for each end of the edge.
  const std::string_view prefix = scope_.owner == Owner::edge ? end_prefix_of(key) : "";
  column.meaning = meaning_of_key(key.substr(prefix.size()),
                                  prefix.empty() ? scope_.owner : Owner::node, scope_.is_flow_log);
  if (column.keeps_numbers())
    column.name = std::string(prefix).append(column.meaning.attribute->name);

  const std::string lower_key = lower_case(key);
  for (const auto& [name, source] : options_->attributes) {
    const KnownAttribute* known = known_attribute(name);
    const bool is_source = parse_unsigned(source) && number > 0 ? parse_unsigned(source) == number
                                                                : lower_case(source) == lower_key;
    if (!is_source || (known != nullptr && known->owner != scope_.owner)) continue;
    // The user's word stands in for a unit, unless the key states another.
    const int unit = column.meaning.attribute == known ? column.meaning.unit.value_or(0) : 0;
    column.meaning = {.attribute = known, .unit = unit, .rank = -1};
    column.name = name;
    column.is_wanted = true;
    return column;
  }
  column.is_wanted =
      std::ranges::count(scope_.needed_keys, lower_key) > 0 ||
      (options_->all_attributes && !key.empty() &&
       (column.keeps_numbers() || !(scope_.is_flow_log || options_->only_understood)));
  return column;
}

AttributeReader::ColumnId AttributeReader::column(std::string_view key, std::size_t number) {
  if (!wants_any()) return unwanted;
  for (std::size_t tried = 0; tried < columns_.size(); ++tried) {
    if (++last_found_ >= columns_.size()) last_found_ = 0;
    const Column& column = columns_[last_found_];
    if (column.key == key && column.number == number)
      return column.is_wanted ? last_found_ : unwanted;
  }
  Column column = describe(key, number);
  column.takes_any_number = !column.keeps_texts() && column.meaning.unit == 0 &&
                            column.meaning.attribute->most > UINT32_MAX;
  // Unwanted keys are remembered only to save describing them again.
  if (columns_.size() >= max_attributes) {
    if (!column.is_wanted) return unwanted;
    if (options_->all_attributes) {
      throw LineError(fmt::format("is past the limit of {} attributes; --no-attributes drops them",
                                  max_attributes));
    }
  }
  last_found_ = columns_.size();
  return columns_.emplace_back(std::move(column)).is_wanted ? last_found_ : unwanted;
}

void AttributeReader::set(ColumnId column, std::size_t row, std::string_view text, std::size_t line,
                          Declared declared) {
  if (column == unwanted || text.empty()) return;
  Column& values = columns_[column];
  if (const std::size_t rows = values.rows(); rows != row) {
    if (rows > row) return;
    values.pad_to(row);
  }
  if (values.keeps_texts()) {
    values.texts.add(text);
    values.spellings |= declared == Declared::text ? other : spelling_of(text);
  }
  if (!values.keeps_numbers()) return;
  const KnownAttribute& known = *values.meaning.attribute;
  if (known.type == AttributeType::relationship) values.spellings |= spelling_of(text);
  const double value = parse_value(text, values.meaning);
  const bool is_sound = value >= known.least && value <= known.most;
  values.numbers.push_back(is_sound ? value : undefined);
  if (!is_sound && values.fault.empty() && !means_missing(text)) {
    values.fault = why_unusable(text, values.meaning);
    values.fault_line = line;
  }
}

void AttributeReader::reserve(std::size_t rows) {
  for (Column& column : columns_) {
    if (column.is_wanted && column.keeps_numbers()) column.numbers.reserve(rows);
    if (column.is_wanted && column.keeps_texts()) column.texts.cells.reserve(rows);
  }
}

void AttributeReader::forget(std::string_view key) {
  for (Column& column : columns_) column.is_wanted = column.is_wanted && column.key != key;
}

void AttributeReader::take(AttributeReader& piece, std::size_t row_offset,
                           std::size_t line_offset) {
  for (Column& more : piece.columns_) {
    if (more.rows() == 0) continue;
    Column& values = columns_[column(more.key, more.number)];
    values.pad_to(row_offset);
    const std::size_t held = values.numbers.size();
    values.numbers.resize(held + more.numbers.size());
    std::ranges::copy(more.numbers, values.numbers.data() + held);
    values.texts.append(more.texts);
    values.spellings |= more.spellings;
    if (values.fault.empty()) {
      values.fault = more.fault;
      values.fault_line = line_offset + more.fault_line;
    }
    more.clear();
  }
}

void AttributeReader::clear() {
  for (Column& column : columns_) column.clear();
}

Attributes AttributeReader::finish(std::size_t rows, const std::string& file) && {
  std::erase_if(columns_, [](const Column& column) { return !column.is_wanted; });
  Attributes found;
  for (Column& column : columns_) {
    column.pad_to(rows);
    found.push_back(std::move(column).to_attribute(file));
  }
  // Of several keys for one name the best keeps it. In a flow log, two that are as good add up.
  const auto rank_of = [&](std::size_t place) {
    const KeyMeaning& meaning = columns_[place].meaning;
    return meaning.rank < 0 || found[place].is_understood() ? meaning.rank : INT_MAX;
  };
  std::vector<std::size_t> by_rank(found.size());
  std::iota(by_rank.begin(), by_rank.end(), 0);
  std::ranges::stable_sort(by_rank, {}, rank_of);
  for (auto place = by_rank.begin(); place != by_rank.end(); ++place) {
    Attribute& attribute = found[*place];
    const auto holder_of = [&](const std::string& name) {
      return std::find_if(by_rank.begin(), place,
                          [&](auto other) { return found[other].name == name; });
    };
    const auto holder = holder_of(attribute.name);
    if (holder == place) continue;
    if (scope_.is_flow_log) {
      if (rank_of(*holder) == rank_of(*place)) combine(found[*holder], attribute);
      attribute.name.clear();
      continue;
    }
    // Elsewhere the others keep their values, as `latency_ms_2`.
    const std::string name = attribute.name;
    for (int copy = 2; holder_of(attribute.name) != place; ++copy) {
      attribute.name = fmt::format("{}_{}", name, copy);
    }
  }
  std::erase_if(found, [](const Attribute& attribute) { return attribute.name.empty(); });
  return found;
}

}  // namespace topoforge
