#pragma once

#include <functional>
#include <list>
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

  /// Appends the text of a node or other item, on any thread.
  using AddItem = std::function<void(const GraphSyntax&, Count, std::string&)>;
  struct Section {
    std::size_t items = 0;
    AddItem add_item;
  };

  std::string head;
  /// It may be empty.
  AddItem add_node;
  std::string middle;
  EdgeText edge;
  std::string tail;
  /// Each node's and edge's text starts with a comma, which the first must go without.
  bool has_commas = false;
  bool holds_blocks = true;
  /// If there are any, they take the place of the edges' text.
  std::vector<Section> sections;
  /// False for a picture or a simulator's input, from which nobody expects to read attributes back.
  /// Those that it leaves out are then no loss.
  bool keeps_attributes = true;

  /// What stands for each node in an edge's text. Without any, its number does.
  Labels names;
  /// If there are any, the blocks of both nodes follow them, each after `edge.between`.
  std::span<const BlockId> edge_blocks;
  std::vector<ValueSyntax> node_values;
  std::vector<ValueSyntax> edge_values;
  /// Columns that were made for the values to refer to. Each stands for the attribute of its name.
  std::list<Attribute> derived;
  /// What the format has no place for, other than attributes, and what had to be assumed.
  std::vector<std::string> losses;

  void append_name(std::string& text, NodeId node) const;
  /// Fills `names` with `spell(label)`, if there are labels.
  void spell_names(const Labels* labels, std::string (*spell)(std::string_view));
};

/// The origin between two marks, on a line of its own. Empty if there is none.
std::string origin_comment(const WriteOptions& options, std::string_view open,
                           std::string_view close = {});

std::vector<NodeId> isolated_nodes(const EdgeList& graph);
void note_isolated_nodes(const EdgeList& graph, std::string_view format, GraphSyntax& syntax);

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

// Simulators (simulator_syntax.cpp, as_rel_syntax.cpp):
GraphSyntax shadow_syntax(const EdgeList& graph, const WriteOptions& options);
GraphSyntax simgrid_syntax(const EdgeList& graph, const WriteOptions& options);
GraphSyntax mininet_syntax(const EdgeList& graph, const WriteOptions& options);
GraphSyntax as_rel_syntax(const EdgeList& graph, const WriteOptions& options);
GraphSyntax as_rel2_syntax(const EdgeList& graph, const WriteOptions& options);

GraphSyntax svg_syntax(const EdgeList& graph, const WriteOptions& options);

}  // namespace topoforge
