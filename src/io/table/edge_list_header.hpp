#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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

/// These start the lines that name the columns of the edges, and of the nodes' own lines.
inline constexpr std::string_view edge_columns_mark = "# topoforge columns: ";
inline constexpr std::string_view node_columns_mark = "# topoforge node columns: ";
inline constexpr std::string_view node_mark = "# topoforge node: ";
/// Ends the heading of a column of text, which may look like numbers.
inline constexpr std::string_view text_mark = ":text";

std::string format_header(const EdgeListHeader& header);

/// Nothing for any other line. Throws a LineError if the header is broken or past a limit.
std::optional<EdgeListHeader> parse_header(std::string_view line);

/// Replaces `headings` by those of the line, if it starts with `mark`.
void parse_headings(std::string_view line, std::string_view mark,
                    std::vector<std::string>& headings);

/// A comment without the delimiters with which a spreadsheet has padded it.
inline std::string_view without_padding(std::string_view line) {
  return line.substr(0, line.find_last_not_of(",;") + 1);
}

}  // namespace topoforge
