#include "io/stream/markup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/locale/utf.hpp>
#include <charconv>
#include <iterator>

#include "topoforge/types.hpp"

namespace topoforge {
namespace {

namespace utf = boost::locale::utf;
using Utf8 = utf::utf_traits<char>;

constexpr Names<char, 5> entities{
    {{"amp", '&'}, {"quot", '"'}, {"lt", '<'}, {"gt", '>'}, {"apos", '\''}}};

/// GML's names for the characters of ISO 8859-1, from U+00A0 on.
constexpr std::array latin_entities{
    "nbsp",   "iexcl",  "cent",   "pound",  "curren", "yen",    "brvbar", "sect",   "uml",
    "copy",   "ordf",   "laquo",  "not",    "shy",    "reg",    "macr",   "deg",    "plusmn",
    "sup2",   "sup3",   "acute",  "micro",  "para",   "middot", "cedil",  "sup1",   "ordm",
    "raquo",  "frac14", "frac12", "frac34", "iquest", "Agrave", "Aacute", "Acirc",  "Atilde",
    "Auml",   "Aring",  "AElig",  "Ccedil", "Egrave", "Eacute", "Ecirc",  "Euml",   "Igrave",
    "Iacute", "Icirc",  "Iuml",   "ETH",    "Ntilde", "Ograve", "Oacute", "Ocirc",  "Otilde",
    "Ouml",   "times",  "Oslash", "Ugrave", "Uacute", "Ucirc",  "Uuml",   "Yacute", "THORN",
    "szlig",  "agrave", "aacute", "acirc",  "atilde", "auml",   "aring",  "aelig",  "ccedil",
    "egrave", "eacute", "ecirc",  "euml",   "igrave", "iacute", "icirc",  "iuml",   "eth",
    "ntilde", "ograve", "oacute", "ocirc",  "otilde", "ouml",   "divide", "oslash", "ugrave",
    "uacute", "ucirc",  "uuml",   "yacute", "thorn",  "yuml"};

/// What XML allows, less the line ends.
bool is_text(utf::code_point code) {
  return (code >= ' ' || code == '\t') && code != 0xfffe && code != 0xffff &&
         utf::is_valid_codepoint(code);
}

template <class NeedsReference>
std::string rewritten(std::string_view label, const NeedsReference& needs_reference) {
  std::string text;
  for (const char *cursor = label.data(), *end = cursor + label.size(); cursor < end;) {
    const char* const start = cursor;
    const utf::code_point code = Utf8::decode(cursor, end);
    if (!is_text(code)) {
      text += fmt::format("\\x{:02X}", static_cast<unsigned char>(*start));
      cursor = start + 1;
    } else if (!needs_reference(code)) {
      text.append(start, cursor);
    } else if (const auto name = code < 0x80 ? name_of(entities, *start) : ""; !name.empty()) {
      text += fmt::format("&{};", name);
    } else {
      text += fmt::format("&#{};", code);
    }
  }
  return text;
}

bool is_markup(utf::code_point code) {
  return code == '&' || code == '<' || code == '>' || code == '"' || code == '\t';
}

/// What the reference between & and ; stands for, or 0.
utf::code_point meaning_of(std::string_view reference) {
  if (!reference.starts_with('#')) {
    const auto* const latin = std::ranges::find(latin_entities, reference);
    if (latin == latin_entities.end()) return value_named(entities, reference).value_or('\0');
    return 0xa0 + static_cast<utf::code_point>(latin - latin_entities.begin());
  }
  const bool is_hexadecimal = reference.starts_with("#x");
  const char* end = reference.data() + reference.size();
  utf::code_point code = 0;
  const auto [stop, error] = std::from_chars(reference.data() + (is_hexadecimal ? 2 : 1), end, code,
                                             is_hexadecimal ? 16 : 10);
  return stop == end && utf::is_valid_codepoint(code) ? code : 0;
}

}  // namespace

std::string as_text(std::string_view label) {
  return rewritten(label, [](utf::code_point /*code*/) { return false; });
}

std::string escaped(std::string_view label) {
  return rewritten(label, is_markup);
}

std::string escaped_ascii(std::string_view label) {
  return rewritten(label, [](utf::code_point code) { return is_markup(code) || code >= 0x7f; });
}

std::string json_string(std::string_view label) {
  std::string text = "\"";
  for (const char byte : as_text(label)) {
    if (byte == '"' || byte == '\\' || byte == '\t') text += '\\';
    text += byte == '\t' ? 't' : byte;
  }
  return text + '"';
}

std::string unescaped(std::string_view text) {
  constexpr std::size_t longest_reference = 12;
  std::string plain;
  while (!text.empty()) {
    const std::size_t end =
        text.starts_with('&') ? text.substr(0, longest_reference).find(';') : std::string::npos;
    const utf::code_point code = end != std::string::npos ? meaning_of(text.substr(1, end - 1)) : 0;
    if (code == 0) {
      plain += text.front();
    } else {
      Utf8::encode(code, std::back_inserter(plain));
    }
    text.remove_prefix(code == 0 ? 1 : end + 1);
  }
  return plain;
}

}  // namespace topoforge
