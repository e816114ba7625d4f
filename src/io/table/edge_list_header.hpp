#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace topoforge {

/// The comment line that carries what bare edges cannot: `# topoforge: directed nodes=5 edges=7`.
struct EdgeListHeader {
  bool directed = false;
  std::size_t nodes = 0;
  std::size_t edges = 0;
  /// A last word `numbered` says that the labels are a sample's own numbers.
  bool is_numbered = false;
};

/// Starts a comment line that names a node without edges.
inline constexpr std::string_view isolated_node_mark = "# topoforge isolated: ";

std::string format_header(const EdgeListHeader& header);

/// Nothing for any other line. Throws a LineError if the header is broken or past a limit.
std::optional<EdgeListHeader> parse_header(std::string_view line);

}  // namespace topoforge
