#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "graph/label_index.hpp"
#include "topoforge/io.hpp"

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
  /// Does what can be done on any thread. It must come last before DeclaredGraph::add().
  void prepare() { hashed_ids_.assign(ids_); }
  void clear();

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

/// Nodes are numbered as their ids first appear, which may be in an edge. One that is declared
/// twice or never is a DataError.
class DeclaredGraph {
 public:
  explicit DeclaredGraph(std::string file) : file_(std::move(file)) {}

  /// `line_offset` makes the stretch's lines those of the file.
  void add(Declarations& stretch, std::size_t line_offset = 0);

  /// Nodes are named by their names if each has its own, and otherwise by their ids.
  LoadedGraph finish(const ReadOptions& options) &&;

 private:
  struct Node {
    std::size_t first_line;
    /// Its place in names_, once it is declared.
    NodeId name = no_node;
    BlockId block = no_node;
  };

  [[noreturn]] void fail(std::size_t line, NodeId node, const char* cause) const;

  std::string file_;
  LabelIndex index_;
  Buffer<Node> nodes_;
  Labels names_;
  Buffer<Edge> arcs_;
  Buffer<Edge> edges_;
};

}  // namespace topoforge
