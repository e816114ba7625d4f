#pragma once

#include <string>
#include <string_view>

// Labels are bytes, and XML, GML, JSON and DOT hold text.

namespace topoforge {

/// The label as text that all of them can hold: control characters and bytes that are no UTF-8
/// are spelt out as `\xFC`, so that different labels stay different.
std::string as_text(std::string_view label);

/// as_text(), with character references for what XML and HTML would take as markup.
std::string escaped(std::string_view label);

/// The same with references for all that is not ASCII, as GML needs.
std::string escaped_ascii(std::string_view label);

/// as_text() as a JSON string, with its quotes.
std::string json_string(std::string_view label);

/// The text with its character references replaced: the numeric ones, and the named ones of XML and
/// of ISO 8859-1. Any other & stays.
std::string unescaped(std::string_view text);

}  // namespace topoforge
