#pragma once

#include "topoforge/io.hpp"

// One reader for each format, which docs/formats.md describes. They keep loops and repeats, and
// leave the node count and the user's choice of direction to read_graph().

namespace topoforge {

/// The format that the content shows. Throws a DataError for one that is known but not read, since
/// nearly any text would pass for an edge list.
InputFormat detect_format(Input& input);

LoadedGraph read_edge_list(Input& input, const ReadOptions& options);
LoadedGraph read_gml(Input& input, const ReadOptions& options);
LoadedGraph read_graphml(Input& input, const ReadOptions& options);
LoadedGraph read_inet(Input& input, const ReadOptions& options);
LoadedGraph read_matrix_market(Input& input, const ReadOptions& options);
LoadedGraph read_metis(Input& input, const ReadOptions& options);
LoadedGraph read_pajek(Input& input, const ReadOptions& options);
LoadedGraph read_pcap(Input& input, const ReadOptions& options);
LoadedGraph read_rocketfuel(Input& input, const ReadOptions& options);

// These formats are bare numbers, as an edge list is, and so only their structure gives them away.
bool looks_like_inet(Input& input);
bool looks_like_metis(Input& input);

}  // namespace topoforge
