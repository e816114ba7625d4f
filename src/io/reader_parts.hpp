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

/// Adds the opposite of each edge that is no loop.
void add_opposites(Buffer<Edge>& edges);

/// The graph of a file that may have both kinds of edges. It is directed if it has any arc, and
/// then each undirected edge goes both ways.
EdgeList mixed_graph(Buffer<Edge> arcs, Buffer<Edge> edges, const ReadOptions& options);

/// Adds `count` labels: the prefix and a number, counting from `first`.
void add_numbered_labels(Labels& labels, std::size_t first, std::size_t count,
                         std::string_view prefix = {});

/// What comes before the labels of the two id spaces of a bipartite graph.
inline constexpr std::string_view left_prefix = "L";
inline constexpr std::string_view right_prefix = "R";

/// Whether no label is empty and no two are alike.
bool can_name_nodes(const Labels& labels);

}  // namespace topoforge
