#include "topoforge/io/fields.hpp"

#include <algorithm>

#include "topoforge/base/text.hpp"
#include "topoforge/io/lines.hpp"

namespace topoforge {

std::span<const std::string_view> FieldSplitter::split(std::string_view line, std::size_t wanted) {
  fields_.clear();
  while (fields_.size() < wanted) {
    skip_padding(line);
    if (line.empty() && delimiter_ == blanks) break;
    if (line.starts_with('"')) {
      fields_.push_back(take_quoted(line));
    } else {
      const std::string_view field(
          line.begin(), std::ranges::find_if(line, [&](char byte) { return is_delimiter(byte); }));
      fields_.push_back(trim(field));
      line.remove_prefix(field.size());
    }
    if (line.empty()) break;
    line.remove_prefix(1);
  }
  return fields_;
}

void FieldSplitter::skip_padding(std::string_view& rest) const {
  while (rest.starts_with(' ') || (rest.starts_with('\t') && delimiter_ != '\t')) {
    rest.remove_prefix(1);
  }
}

std::string_view FieldSplitter::take_quoted(std::string_view& rest) {
  std::size_t close = rest.find('"', 1);
  while (close != std::string_view::npos && rest.substr(close).starts_with("\"\"")) {
    close = rest.find('"', close + 2);
  }
  if (close == std::string_view::npos) {
    throw LineError("the quote at " + excerpt(rest) + " is not closed on its line");
  }
  const std::string_view inner = rest.substr(1, close - 1);
  rest.remove_prefix(close + 1);
  if (delimiter_ != blanks) skip_padding(rest);
  if (!rest.empty() && !is_delimiter(rest.front())) {
    throw LineError(excerpt(rest) + " follows a closing quote without a separator");
  }
  if (inner.find('"') == std::string_view::npos) return inner;

  std::string& plain = unescaped_.emplace_back();
  for (std::size_t index = 0; index < inner.size(); index += inner[index] == '"' ? 2 : 1) {
    plain += inner[index];
  }
  return plain;
}

std::string in_quotes(std::string_view text) {
  std::string field = "\"";
  for (const char byte : text) field.append(byte == '"' ? 2 : 1, byte);
  return field + '"';
}

std::string label_field(std::string_view label, char delimiter) {
  const std::string_view special = delimiter == blanks ? " \t,;|\"" : "\t\"";
  const bool is_plain = label.find_first_of(special) == std::string_view::npos &&
                        label == trim(label) && !label.starts_with('#') && !label.starts_with('%');
  return is_plain ? std::string(label) : in_quotes(label);
}

}  // namespace topoforge
