#include "io/write/value_syntax.hpp"

#include <fmt/compile.h>

#include <array>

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
      const char* const end =
          fmt::format_to(digits.data(), FMT_COMPILE("{}"), attribute.numbers[row]);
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
    text += value.after;
  }
}

}  // namespace topoforge
