#pragma once

#include <simdjson.h>

#include <algorithm>
#include <string>
#include <string_view>

#include "base/text.hpp"
#include "io/attributes/attribute_reader.hpp"
#include "io/stream/lines.hpp"

// What both kinds of JSON share. simdjson finds the structure, and values are passed on as they
// were spelt, so that no number loses a digit and Python's NaN can be read.

namespace topoforge {

namespace ondemand = simdjson::ondemand;

struct JsonMember {
  std::string_view key;
  /// A string's content, a list or object without its blanks, or else the token. Empty for null.
  std::string_view text;
  Declared declared;
  /// Where it stands in the file.
  const char* place;
};

/// The text lasts until `storage` or the parser is used again.
inline JsonMember member_of(std::string_view key, ondemand::value value, std::string& storage) {
  std::string_view text = value.raw_json_token();
  const char* const place = text.data();
  if (text.starts_with('"')) {
    text = value.get_string();
    if (std::ranges::any_of(
            text, [](char byte) { return byte == '\n' || byte == '\r' || byte == '\0'; })) {
      check_line(text);
      text = storage = on_one_line(text);
    }
  } else if (text.starts_with('[') || text.starts_with('{')) {
    text = simdjson::to_json_string(value);
    storage.resize(text.size() + simdjson::SIMDJSON_PADDING);
    std::size_t size = 0;
    if (const auto error = simdjson::minify(text.data(), text.size(), storage.data(), size)) {
      throw simdjson::simdjson_error(error);
    }
    text = std::string_view(storage).substr(0, size);
  } else {
    text = text.substr(0, text.find_first_of(" \t\r\n"));
    return {key, text == "null" ? "" : text, Declared::nothing, place};
  }
  if (text.size() > max_line_length) check_line(text);
  return {key, text, Declared::text, place};
}

template <class Visit>
void for_each_member(ondemand::object object, const Visit& visit) {
  std::string storage;
  for (auto result : object) {
    ondemand::field field = std::move(result);
    const std::string_view key = field.unescaped_key();
    const bool is_plain = std::ranges::none_of(key, [](unsigned char byte) { return byte < ' '; });
    const std::string shown = is_plain ? "" : printable(key);
    visit(member_of(is_plain ? key : shown, field.value(), storage));
  }
}

inline std::string cause_of(const simdjson::simdjson_error& error) {
  const bool is_cut = error.error() == simdjson::INCOMPLETE_ARRAY_OR_OBJECT ||
                      error.error() == simdjson::UNCLOSED_STRING;
  return std::string(is_cut ? "the JSON is cut short, or has text after its end: "
                            : "this is not the JSON of a graph: ") +
         error.what();
}

/// Whether more follows the value that has been read.
inline bool has_more(ondemand::document& document) {
  return document.current_location().error() != simdjson::OUT_OF_BOUNDS;
}

}  // namespace topoforge
