#pragma once

#include <array>
#include <string>
#include <string_view>

#include "topoforge/attributes.hpp"

// Formats give a meaning of their own to some keys. These functions find such keys among the
// attributes that were read, and keep written attributes from being taken for them.

namespace topoforge {

/// In a table of edges, `source_city` and `target_city` are the attribute `city` of the nodes.
inline constexpr std::array<std::string_view, 2> end_prefixes{"source_", "target_"};

/// Which of end_prefixes the heading starts with. Empty if none.
std::string_view end_prefix_of(std::string_view heading);

/// Makes a node attribute of each two such columns, if they give every node one value.
void move_end_columns_to_nodes(LoadedGraph& loaded);

/// The attributes that name the nodes if each node has its own value, the first before the second.
inline constexpr std::array<std::string_view, 2> naming_keys{"label", "name"};

/// Whether no label is empty and no two are alike.
bool can_name_nodes(const Labels& labels);

/// Replaces the labels by the first attribute of these keys, in any case, that can name the nodes.
void take_names(LoadedGraph& loaded, std::span<const std::string_view> keys);

/// Makes blocks of an attribute `block` that has a whole number for every node.
void take_blocks(LoadedGraph& loaded);

/// The name under which an attribute is written. It gets a last underscore if `is_taken` by the
/// format, or if restore_names() would otherwise take one off.
std::string written_name(std::string_view name, bool is_taken);

/// Undoes written_name() for the keys that any readable format takes.
void restore_names(Attributes& attributes);

}  // namespace topoforge
