#pragma once

#include <cmath>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "topoforge/graph.hpp"

namespace topoforge {

/// The first two are understood and held as numbers. The others pass through as they were spelt.
enum class AttributeType {
  quantity,      ///< In the unit that its name says, such as `latency_ms`.
  relationship,  ///< A Relationship.
  integer,
  real,
  boolean,  ///< `true` or `false`.
  text,
};

/// What an edge's source is to its target.
enum class Relationship { customer = -1, peer = 0, provider = 1, sibling = 2 };

inline constexpr Names<Relationship, 4> relationship_names{{{"provider", Relationship::provider},
                                                            {"customer", Relationship::customer},
                                                            {"peer", Relationship::peer},
                                                            {"sibling", Relationship::sibling}}};

/// How the values of repeated edges become one.
enum class MergeRule { first, least, sum, must_agree };

/// One column of values, with a row for each node or for each edge.
struct Attribute {
  std::string name;
  AttributeType type = AttributeType::text;
  MergeRule merge = MergeRule::first;
  /// The rows if it is understood. A missing value is `undefined`.
  Buffer<double> numbers;
  /// The rows if it is not. A missing value is empty.
  Labels texts;
  /// The file, line and cause of the first bad value, if there was one. Bad values are missing from
  /// the rows, so that they stop only the work that uses this attribute.
  std::string fault;

  [[nodiscard]] bool is_understood() const { return type <= AttributeType::relationship; }
  [[nodiscard]] std::size_t rows() const { return is_understood() ? numbers.size() : texts.size(); }
  [[nodiscard]] bool has_value(std::size_t row) const {
    return is_understood() ? !std::isnan(numbers[row]) : !texts[static_cast<Count>(row)].empty();
  }
  [[nodiscard]] bool are_equal(Count row, Count other) const {
    return is_understood() ? numbers[row] == numbers[other] : texts[row] == texts[other];
  }

  /// Replaces the rows by these, in this order.
  void select(std::span<const Count> former_rows);
};

using Attributes = std::vector<Attribute>;

/// Null if there is none of that name.
const Attribute* find_attribute(std::span<const Attribute> attributes, std::string_view name);

/// A graph with all that its file said of it.
struct LoadedGraph {
  EdgeList graph;
  Labels labels;
  /// Empty unless the file gives each node a block.
  std::vector<BlockId> blocks;
  Attributes node_attributes;
  Attributes edge_attributes;
  /// The labels are a sample's own numbers, and name no real nodes.
  bool is_numbered = false;
  /// How the file was read, such as `CSV, columns 2 and 3, header on line 1`.
  std::string description;
  /// What was decided, dropped or skipped, for the user to see.
  std::vector<std::string> notes;
};

// These change the graph and move its labels, blocks and attributes along.

/// Drops loops, merges repeated edges by each attribute's rule, and notes both. O(m log m).
void simplify(LoadedGraph& loaded);

/// Keeps some nodes, given in rising order, and the edges among them. O(n + m).
void keep_nodes(LoadedGraph& loaded, std::span<const NodeId> nodes);

/// Drops the nodes with fewer edge ends, in one pass: those that are left may then have fewer too.
void keep_min_degree(LoadedGraph& loaded, Count min_degree);

void keep_largest_component(LoadedGraph& loaded);

/// Appends the opposite of each of these edges that is no loop.
void add_opposites(LoadedGraph& loaded, std::span<const Count> edges);

}  // namespace topoforge
