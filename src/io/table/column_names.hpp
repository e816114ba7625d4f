#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

namespace topoforge {

struct EdgeColumns {
  std::size_t source = 0;
  std::size_t target = 1;
};

struct NamedEdgeColumns {
  EdgeColumns columns;
  /// The names are those of a flow log, whose edges have a direction.
  bool is_flow_log = false;
  /// The names are one noun, numbered or lettered, as the names of nodes often are too.
  bool are_numbered = false;
};

/// The columns that a row names as the two ends of an edge, in any case and position:
/// `source`/`target`, `SrcAddr`/`DstAddr`, `from_node`/`to_node`, `node1`/`node2` and the like.
std::optional<NamedEdgeColumns> find_edge_columns(std::span<const std::string_view> row);

/// Whether the heading is that of a time, a row number or a port, or is empty as above a data
/// frame's index.
bool names_no_node(std::string_view heading);

}  // namespace topoforge
