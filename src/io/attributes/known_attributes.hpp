#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "topoforge/attributes.hpp"

// The attributes that are understood: the keys under which files hold them, and their units.

namespace topoforge {

enum class Owner { node, edge };

/// A unit as a power of ten of the attribute's own.
using Unit = Named<int>;

struct KnownAttribute {
  std::string_view name;
  Owner owner;
  MergeRule merge;
  double least;
  double most;
  std::span<const Unit> units = {};
  AttributeType type = AttributeType::quantity;
};

/// Null for a name that is not understood.
const KnownAttribute* known_attribute(std::string_view name);

/// What a key or heading stands for.
struct KeyMeaning {
  /// Null if the key is not understood.
  const KnownAttribute* attribute = nullptr;
  /// That of a value which states none. Without it, each value must state its own.
  std::optional<int> unit = 0;
  /// Where a file has several keys for one attribute, those of the lowest rank count.
  int rank = 0;
  /// Files use the key for other things too, so it counts only if some value makes sense.
  bool is_doubtful = false;
};

/// Flow logs have further names for bytes and packets.
KeyMeaning meaning_of_key(std::string_view key, Owner owner, bool is_flow_log);

/// The value in the attribute's own unit, or `undefined` if the text is none. It may be out of
/// range.
double parse_value(std::string_view text, const KeyMeaning& meaning);

/// Why parse_value() failed or gave a value out of range, for a message.
std::string why_unusable(std::string_view text, const KeyMeaning& meaning);

/// Whether the text is a usual way to say that there is no value, such as `NA` or `-`.
bool means_missing(std::string_view text);

/// Null, or the names of a map's nodes, which have ids for labels if two have one name.
const Attribute* find_node_names(std::span<const Attribute> node_attributes);

}  // namespace topoforge
