#include "io/write/value_syntax.hpp"

#include <fmt/compile.h>

#include <array>

#include "io/stream/digits.hpp"

namespace topoforge {
namespace {

void append_number(std::string& text, std::string_view number, const ValueStyle& style) {
  const std::size_t mark = style.is_gml ? number.find_first_of(".eE") : std::string_view::npos;
  if (mark == std::string_view::npos || number[mark] == '.') {
    text += number;
  } else {
    text.append(number.substr(0, mark)).append(".0").append(number.substr(mark));
  }
}

void append_value(std::string& text, const Attribute& attribute, Count row, const ValueStyle& style,
                  bool is_turned) {
  switch (attribute.type) {
    case AttributeType::quantity: {
      std::array<char, 32> digits{};
      const double value = attribute.numbers[row];
      // Counts and most capacities are whole, and those are written several times as fast.
      const bool is_whole = value > 0 && value < 1e9 && value == static_cast<std::uint32_t>(value);
      const char* const end = is_whole
                                  ? put_number(digits.data(), static_cast<std::uint32_t>(value))
                                  : fmt::format_to(digits.data(), FMT_COMPILE("{}"), value);
      return append_number(text, {digits.data(), end}, style);
    }
    case AttributeType::relationship: {
      const auto relationship = static_cast<Relationship>(static_cast<int>(attribute.numbers[row]));
      text += style.spell_text(
          name_of(relationship_names, is_turned ? Relationship::provider : relationship));
      return;
    }
    case AttributeType::boolean:
      text += !style.is_gml ? attribute.texts[row] : attribute.texts[row] == "true" ? "1" : "0";
      return;
    case AttributeType::text:
      text += style.spell_text(attribute.texts[row]);
      return;
    default:
      return append_number(text, attribute.texts[row], style);
  }
}

}  // namespace

void append_values(std::string& text, std::span<const ValueSyntax> values, Count item, Edge ends,
                   bool is_turned) {
  for (const ValueSyntax& value : values) {
    const Count row =
        std::array{item, ends.source, ends.target}[static_cast<std::size_t>(value.subject)];
    if (!value.attribute->has_value(row)) {
      text += value.missing;
      continue;
    }
    text += value.before;
    append_value(text, *value.attribute, row, value.style, is_turned);
    if (!value.after.empty()) text += value.after;
  }
}

}  // namespace topoforge
