#pragma once

#include <functional>
#include <string>
#include <vector>

#include "io/write/value_syntax.hpp"
#include "topoforge/io.hpp"

namespace topoforge {

/// How one graph is spelt in one format: a head, text for each node, a middle, text for each edge,
/// and a tail. It refers to the labels, blocks and attributes of the options that it was made from.
struct GraphSyntax {
  /// An edge's text is `before`, its source, `between`, its target, any blocks, `before_values`,
  /// its values, and `after`.
  struct EdgeText {
    std::string before;
    std::string between = " ";
    std::string after = "\n";
    std::string before_values;
  };

  std::string head;
  /// Appends a node's text, on any thread. It may be empty.
  std::function<void(const GraphSyntax&, NodeId, std::string&)> add_node;
  std::string middle;
  EdgeText edge;
  std::string tail;
  /// Each node's and edge's text starts with a comma, which the first must go without.
  bool has_commas = false;
  bool holds_blocks = true;
  /// False if the head holds the edges already.
  bool lists_edges = true;
  /// False for a picture or a simulator's input, from which nobody expects to read attributes back.
  /// Those that it leaves out are then no loss.
  bool keeps_attributes = true;

  /// What stands for each node in an edge's text. Without any, its number does.
  Labels names;
  /// If there are any, the blocks of both nodes follow them, each after `edge.between`.
  std::span<const BlockId> edge_blocks;
  std::vector<ValueSyntax> node_values;
  std::vector<ValueSyntax> edge_values;
  /// What the format has no place for, other than attributes.
  std::vector<std::string> losses;

  void append_name(std::string& text, NodeId node) const;
  /// Fills `names` with `spell(label)`, if there are labels.
  void spell_names(const Labels* labels, std::string (*spell)(std::string_view));
};

/// The origin between two marks, on a line of its own. Empty if there is none.
std::string origin_comment(const WriteOptions& options, std::string_view open,
                           std::string_view close = {});

// Tables (table_syntax.cpp):
GraphSyntax edge_list_syntax(const EdgeList& graph, const WriteOptions& options);
GraphSyntax csv_syntax(const EdgeList& graph, const WriteOptions& options);
GraphSyntax inet_syntax(const EdgeList& graph, const WriteOptions& options);
GraphSyntax orbis_syntax(const EdgeList& graph, const WriteOptions& options);

// Keys and values (markup_syntax.cpp):
GraphSyntax graphml_syntax(const EdgeList& graph, const WriteOptions& options);
GraphSyntax gml_syntax(const EdgeList& graph, const WriteOptions& options);
GraphSyntax node_link_syntax(const EdgeList& graph, const WriteOptions& options);
GraphSyntax dot_syntax(const EdgeList& graph, const WriteOptions& options);

GraphSyntax svg_syntax(const EdgeList& graph, const WriteOptions& options);

}  // namespace topoforge
