#pragma once

#include <functional>
#include <initializer_list>
#include <string>

#include "base/random.hpp"
#include "topoforge/io.hpp"
#include "topoforge/model.hpp"

namespace topoforge::test {

EdgeList graph_of(std::initializer_list<Edge> edges, bool directed = false);
EdgeList path_graph(NodeId nodes);
EdgeList star_graph(NodeId leaves);
EdgeList complete_graph(NodeId nodes, bool directed = false);

/// Loops and repeats stay in. With `skew` above 1, low nodes become hubs.
EdgeList random_multigraph(NodeId nodes, std::size_t edges, bool directed, Random& random,
                           double skew = 1);
EdgeList random_graph(NodeId nodes, std::size_t edges, bool directed, Random& random,
                      double skew = 1);
/// A simple graph of any size up to `most_nodes`, from a sparse forest to nearly complete.
EdgeList any_graph(NodeId most_nodes, bool directed, Random& random);
/// Node v is in block v % blocks, and four in five edges stay inside a block.
EdgeList planted_graph(NodeId nodes, std::size_t edges, BlockId blocks, bool directed,
                       Random& random);

Partition random_partition(NodeId nodes, BlockId blocks, Random& random);
Model model_of(const EdgeList& graph, BlockId blocks = 1, ModelKind kind = ModelKind::dcbm);

LoadedGraph read_text(const std::string& text, const ReadOptions& options = {});
/// `path` is from the project's root.
LoadedGraph read_file(const std::string& path, const ReadOptions& options = {});

/// The edges of a file by their labels, as "a-b c-d", or with ">" if directed.
std::string edges_of(const std::string& text, const ReadOptions& options = {});
/// The message with which a file is refused, or "".
std::string refusal_of(const std::string& text, const ReadOptions& options = {});

bool is_simple(EdgeList graph);

/// Runs `body` once for each SIMD instruction set that is both compiled in and supported.
void for_each_instruction_set(const std::function<void()>& body);

}  // namespace topoforge::test
