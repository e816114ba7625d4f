#pragma once

#include <functional>
#include <string>
#include <vector>

#include "topoforge/io.hpp"

namespace topoforge {

/// How one graph is spelt in one format: a head, text for each node, a line for each edge, a tail.
struct GraphSyntax {
  /// An edge's line is its two nodes, among these three texts.
  struct EdgeLine {
    std::string before;
    std::string between = " ";
    std::string after = "\n";
  };

  std::string head;
  /// Appends a node's text, on any thread. It may be empty.
  std::function<void(const GraphSyntax&, NodeId, std::string&)> add_node;
  EdgeLine edge;
  std::string tail;

  /// What stands for each node in an edge's line. Without any, its number does.
  Labels names;
  /// If there are any, the blocks of both nodes follow them, each after `edge.between`.
  std::span<const BlockId> edge_blocks;
  std::vector<std::string> losses;
};

/// The result refers to the options' labels and blocks.
GraphSyntax syntax_of(const EdgeList& graph, const WriteOptions& options);

}  // namespace topoforge
