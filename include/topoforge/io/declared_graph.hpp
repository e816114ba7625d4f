#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "topoforge/graph/label_index.hpp"
#include "topoforge/io/read_graph.hpp"

// The common ground of the formats that declare each node under an id, by which edges refer to it:
// GML, GraphML and Rocketfuel's maps.

namespace topoforge {

/// The deepest that lists or elements may nest.
inline constexpr std::size_t max_nesting = 1000;

/// The nodes and edges in one stretch of a file. It copies the texts that it is given.
class Declarations {
 public:
  /// `name` and `block` may be empty.
  void add_node(std::size_t line, std::string_view id, std::string_view name = {},
                std::string_view block = {});
  void add_edge(std::size_t line, std::string_view source, std::string_view target,
                bool is_arc = false);

  /// Whether it is time to hand the stretch on.
  [[nodiscard]] bool is_full() const { return items_.size() >= 8192; }

 private:
  friend class DeclaredGraph;
  enum class Kind : std::uint8_t { node, edge, arc };
  struct Item {
    std::size_t line;
    Kind kind;
  };

  std::vector<Item> items_;
  /// One for each node and two for each edge.
  Labels ids_;
  Labels names_;
  std::vector<BlockId> blocks_;
  LabelBatch hashed_ids_;
};

/// Calls `parse_more` until it returns false, and numbers the nodes of one stretch while the next
/// is parsed. Nodes are named by their names if each has its own, and otherwise by their ids.
/// Throws a DataError for a node that is declared twice or never.
LoadedGraph read_declared_graph(Input& input, const ReadOptions& options,
                                const std::function<bool(Declarations&)>& parse_more);

}  // namespace topoforge
