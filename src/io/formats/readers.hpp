#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>

#include "topoforge/io.hpp"

// For each format that is read, a function that recognises it and one that reads it. A reader keeps
// loops and repeats, and leaves the node count and the user's choice of direction to read_graph().

namespace topoforge {

struct FileStart {
  static constexpr std::size_t size = 1 << 14;

  /// The first `size` bytes.
  std::string bytes;
  /// The first lines that are no comments, in lower case and without blanks or line ends.
  std::string words;
};

inline bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](auto start) { return text.starts_with(start); });
}

bool is_ark(Input& input, const FileStart& start);
bool is_brite(Input& input, const FileStart& start);
bool is_gml(Input& input, const FileStart& start);
bool is_graphml(Input& input, const FileStart& start);
bool is_inet(Input& input, const FileStart& start);
bool is_itdk(Input& input, const FileStart& start);
bool is_json_lines(Input& input, const FileStart& start);
bool is_matrix_market(Input& input, const FileStart& start);
bool is_metis(Input& input, const FileStart& start);
bool is_node_link(Input& input, const FileStart& start);
bool is_pajek(Input& input, const FileStart& start);
bool is_pcap(Input& input, const FileStart& start);
bool is_repetita(Input& input, const FileStart& start);
bool is_rocketfuel(Input& input, const FileStart& start);

LoadedGraph read_ark(Input& input, const ReadOptions& options);
LoadedGraph read_brite(Input& input, const ReadOptions& options);
LoadedGraph read_edge_list(Input& input, const ReadOptions& options);
LoadedGraph read_gml(Input& input, const ReadOptions& options);
LoadedGraph read_graphml(Input& input, const ReadOptions& options);
LoadedGraph read_inet(Input& input, const ReadOptions& options);
LoadedGraph read_itdk(Input& input, const ReadOptions& options);
LoadedGraph read_json_lines(Input& input, const ReadOptions& options);
LoadedGraph read_matrix_market(Input& input, const ReadOptions& options);
LoadedGraph read_metis(Input& input, const ReadOptions& options);
LoadedGraph read_node_link(Input& input, const ReadOptions& options);
LoadedGraph read_pajek(Input& input, const ReadOptions& options);
LoadedGraph read_pcap(Input& input, const ReadOptions& options);
LoadedGraph read_repetita(Input& input, const ReadOptions& options);
LoadedGraph read_rocketfuel(Input& input, const ReadOptions& options);

}  // namespace topoforge
