#pragma once

#include <array>
#include <cmath>
#include <cstdint>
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

/// Texts in cells of eight bytes, which move as cheaply as numbers do. A short text stands in its
/// cell, and a longer one in a pool that the cell points into.
class TextColumn {
 public:
  struct Cell {
    std::array<char, 7> bytes;
    /// Above seven, the bytes are the text's place in the pool.
    std::uint8_t size;
  };

  /// They may be reordered, repeated or dropped. One of zeros is the empty text.
  Buffer<Cell> cells;

  [[nodiscard]] std::size_t size() const { return cells.size(); }
  std::string_view operator[](std::size_t row) const { return text_of(cells[row]); }
  /// It lasts as long as both the cell and the column stay as they are.
  [[nodiscard]] std::string_view text_of(const Cell& cell) const {
    return cell.size <= cell.bytes.size() ? std::string_view(cell.bytes.data(), cell.size)
                                          : long_text_of(cell);
  }

  void add(std::string_view text) {
    Cell cell{};
    if (text.size() > cell.bytes.size()) return add_long(text);
    cell.size = static_cast<std::uint8_t>(text.copy(cell.bytes.data(), text.size()));
    cells.push_back(cell);
  }
  void append(const TextColumn& others);
  void clear() {
    cells.clear();
    pool_.clear();
  }

 private:
  static constexpr std::uint64_t pooled_mark = std::uint64_t{0xff} << 56;

  void add_long(std::string_view text);
  [[nodiscard]] std::string_view long_text_of(const Cell& cell) const;

  /// Each text follows its size.
  Buffer<char> pool_;
};

/// One column of values, with a row for each node or for each edge.
struct Attribute {
  std::string name;
  AttributeType type = AttributeType::text;
  MergeRule merge = MergeRule::first;
  /// The rows if it is understood. A missing value is `undefined`.
  Buffer<double> numbers;
  /// The rows if it is not. A missing value is empty.
  TextColumn texts;
  /// The file, line and cause of the first bad value, if there was one. Bad values are missing from
  /// the rows, so that they stop only the work that uses this attribute.
  std::string fault;

  [[nodiscard]] bool is_understood() const { return type <= AttributeType::relationship; }
  [[nodiscard]] std::size_t rows() const { return is_understood() ? numbers.size() : texts.size(); }
  [[nodiscard]] bool has_value(std::size_t row) const {
    return is_understood() ? !std::isnan(numbers[row]) : !texts[row].empty();
  }
  [[nodiscard]] bool are_equal(Count row, Count other) const {
    return is_understood() ? numbers[row] == numbers[other] : texts[row] == texts[other];
  }

  /// Replaces the rows by these, in this order. `no_node` gives a row without a value.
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
