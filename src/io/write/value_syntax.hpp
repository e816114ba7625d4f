#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "topoforge/attributes.hpp"

namespace topoforge {

/// How one format spells values.
struct ValueStyle {
  /// A text with the quotes and escapes that keep it text.
  std::string (*spell_text)(std::string_view);
  /// Booleans are 1 and 0, and an exponent needs a point before it.
  bool is_gml = false;
};

/// How one attribute is written: each value between two texts.
struct ValueSyntax {
  /// Whose row has the value. A table of edges holds the attributes of both ends too.
  enum class Subject { item, source, target };

  const Attribute* attribute;
  ValueStyle style;
  std::string before;
  std::string after;
  /// Stands for all three where the value is missing.
  std::string missing;
  Subject subject = Subject::item;
};

/// Appends the values of a node, or of an edge with these ends. `is_turned` says that they are the
/// other way round than in the graph.
void append_values(std::string& text, std::span<const ValueSyntax> values, Count item,
                   Edge ends = {}, bool is_turned = false);

}  // namespace topoforge
