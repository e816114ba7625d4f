#pragma once

#include <span>
#include <string>

#include "topoforge/error.hpp"
#include "topoforge/io.hpp"

// Steps that several readers take.

namespace topoforge {

/// Throws a LineError if a count is past its limit.
void check_size(std::size_t nodes, std::size_t edges);

/// Throws a DataError if `line` of the input declares more nodes than its edges justify.
void check_isolated_nodes(const Input& input, std::size_t line, std::size_t nodes,
                          std::size_t edges, const ReadOptions& options);

/// The error for an input that ends at `line`, before all `things` that it declares.
DataError ends_early(const Input& input, std::size_t line, std::size_t found, std::size_t declared,
                     std::string_view things);

/// Room for the declared edges, as far as the size of the input bears the claim out.
void reserve_edges(Buffer<Edge>& edges, std::size_t declared, const Input& input);

/// Adds an edge for each two of `ends`.
void append_edges(Buffer<Edge>& edges, std::span<const NodeId> ends);

/// Makes each edge go both ways, if the user has asked for a directed graph.
void direct_both_ways(LoadedGraph& loaded, const ReadOptions& options);

/// For a file that may have both kinds of edges, with a flag for each. The graph is directed if it
/// has any arc, and then each undirected edge goes both ways.
void set_direction(LoadedGraph& loaded, std::span<const char> is_arc, const ReadOptions& options);

/// Drops what writers put where a format demands a value that they lack: coordinates that are all
/// equal, and weights that are all 1.
void drop_placeholders(LoadedGraph& loaded, const ReadOptions& options);

/// Adds `count` labels: the prefix and a number, counting from `first`.
void add_numbered_labels(Labels& labels, std::size_t first, std::size_t count,
                         std::string_view prefix = {});

/// What comes before the labels of the two id spaces of a bipartite graph.
inline constexpr std::string_view left_prefix = "L";
inline constexpr std::string_view right_prefix = "R";

}  // namespace topoforge
