#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/label_index.hpp"
#include "io/attributes/attribute_reader.hpp"
#include "topoforge/io.hpp"

// Shared by the formats that list nodes and edges as items with keys and values, such as
// GML, GraphML and JSON. Edges refer to nodes by id.

namespace topoforge {

/// The deepest that lists or elements may nest.
inline constexpr std::size_t max_nesting = 1000;

/// The nodes and edges in one stretch of a file. It copies the texts that it is given.
class Declarations {
 public:
  explicit Declarations(const ReadOptions& options, bool is_flow_log = false);

  /// Whether set() would keep a value under this key.
  bool wants(Owner owner, std::string_view key) {
    return values_of(owner).column(key) != AttributeReader::unwanted;
  }
  /// Gives a value to the node, or the edge, that is added next.
  void set(Owner owner, std::string_view key, std::string_view text, std::size_t line,
           Declared declared = Declared::nothing);

  void add_node(std::size_t line, std::string_view id);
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

  AttributeReader& values_of(Owner owner) {
    return owner == Owner::node ? node_values_ : edge_values_;
  }

  std::vector<Item> items_;
  std::size_t nodes_ = 0;
  /// One for each node and two for each edge.
  Labels ids_;
  LabelBatch hashed_ids_;
  AttributeReader node_values_;
  AttributeReader edge_values_;
};

/// Adds what one line holds, or throws a LineError. Lines without data are not passed to it.
using LineParser =
    std::function<void(std::string_view text, std::size_t line, Declarations& found)>;
using WordParser = std::function<void(std::span<const std::string_view> words, std::size_t line,
                                      Declarations& found)>;

/// A parser for lines of words between blanks.
LineParser on_words(WordParser parse);

/// A parser that keeps no state can take the lines in any order, and runs on all threads.
enum class LineOrder { any, as_written };

/// Nodes are numbered as their ids first appear, which may be in an edge. One that is declared
/// twice is a DataError.
class DeclaredGraph {
 public:
  DeclaredGraph(std::string file, const ReadOptions& options, bool is_flow_log = false)
      : file_(std::move(file)), options_(options), whole_(options, is_flow_log) {}

  /// `line_offset` makes the stretch's lines those of the file.
  void add(Declarations& stretch, std::size_t line_offset = 0);

  /// Adds all lines of the input, and returns the number of the last.
  std::size_t read_lines(Input& input, LineOrder order, const LineParser& parse);

  /// Drops the nodes' values under a key.
  void forget(std::string_view key) { whole_.node_values_.forget(key); }

  enum class Nodes { must_be_declared, are_implied };
  /// The nodes are labelled with their ids.
  LoadedGraph finish(Nodes nodes = Nodes::must_be_declared) &&;

 private:
  struct Node {
    std::size_t first_line;
    /// Its row among the nodes' values, once it is declared.
    Count row = no_node;
  };

  [[noreturn]] void fail(std::size_t line, NodeId node, const char* cause) const;

  std::string file_;
  const ReadOptions& options_;
  /// Holds the values of all stretches so far, and counts their nodes.
  Declarations whole_;
  LabelIndex index_;
  Buffer<Node> nodes_;
  Buffer<Edge> edges_;
  Buffer<char> is_arc_;
};

}  // namespace topoforge
