#pragma once

#include "topoforge/io/read_graph.hpp"

// One reader for each format. They keep loops and repeats, and leave the rest to read_graph().

namespace topoforge {

/// The format that the content shows. Throws a DataError for one that is known but not read, since
/// nearly any text would pass for an edge list.
InputFormat detect_format(Input& input);

/// Delimited text, parsed in parallel.
LoadedGraph read_edge_list(Input& input, const ReadOptions& options);

/// Nodes are named by their `label` if each has one of its own, and otherwise by their `id`.
LoadedGraph read_gml(Input& input);

/// A square coordinate matrix: every entry is an edge, whatever its value.
LoadedGraph read_matrix_market(Input& input, const ReadOptions& options);

}  // namespace topoforge
