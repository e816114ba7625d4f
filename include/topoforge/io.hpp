#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "topoforge/attributes.hpp"
#include "topoforge/graph.hpp"
#include "topoforge/input.hpp"
#include "topoforge/output.hpp"

namespace topoforge {

/// The names of the formats, as docs/formats.md lists them.
std::vector<std::string_view> input_formats();
std::vector<std::string_view> output_formats();

/// The format that a file's suffix (in lower case, without its dot) promises, whether or not it is
/// one that is written. Empty for a suffix that says nothing.
std::string_view format_of_suffix(std::string_view suffix);
/// The usual suffix of a format.
std::string_view suffix_of_format(std::string_view format);

/// An attribute that the user takes from a column or key of their choice.
struct AttributeChoice {
  std::string name;
  /// A column number from 1, a heading or a key.
  std::string source;
};

struct ReadOptions {
  /// One of input_formats(). If it is empty, the content decides.
  std::string format;
  /// Empty, or the source and target columns as numbers from 1 or as header names.
  std::vector<std::string> columns;
  std::optional<char> delimiter;
  /// Whether a table's first row names its columns. If it is not given, the content decides.
  std::optional<bool> has_header;
  /// Overrides what the file declares.
  std::optional<bool> directed;
  /// Keeps loops and repeated edges.
  bool multigraph = false;
  bool largest_component = false;
  /// Reads every attribute. Work that needs none is faster without.
  bool all_attributes = true;
  /// Narrows `all_attributes` to those that are understood.
  bool only_understood = false;
  /// These are read in any case.
  std::vector<AttributeChoice> attributes;
  /// How many nodes a file may declare beyond two for each edge. They cost memory but no bytes of
  /// input, so without a limit one line could exhaust the machine.
  std::size_t most_isolated_nodes = 100'000'000;
};

/// Reads a graph in any known format. Throws a DataError with the file, line and cause.
LoadedGraph read_graph(Input& input, const ReadOptions& options);

struct WriteOptions {
  /// One of output_formats().
  std::string format = "edgelist";
  /// How the graph was made, for the formats that have comments. It must need no escaping.
  std::string origin;
  /// Names for the nodes, which are otherwise written as their numbers.
  const Labels* labels = nullptr;
  /// The labels are themselves the numbers of some sample.
  bool labels_are_numbers = false;
  /// Empty, or each node's block.
  std::span<const BlockId> blocks;
  /// The blocks are the user's own, so that a format without a place for them is a loss.
  bool are_blocks_wanted = false;
  std::span<const Attribute> node_attributes;
  std::span<const Attribute> edge_attributes;
  /// Whether there may be loops and repeated edges.
  bool is_multigraph = false;
  /// For the links that have none, neither of their own nor from the places of their ends.
  double latency_ms = undefined;
  double capacity_mbps = undefined;

  /// Whether the written names are a sample's own numbers, which readers are then told.
  [[nodiscard]] bool is_numbered() const { return labels == nullptr || labels_are_numbers; }
};

/// The options that write all that was read. They refer to `loaded`.
WriteOptions write_options_for(const LoadedGraph& loaded, std::string_view format);

/// Formats and compresses in parallel. Returns what the format could not hold and what had to be
/// assumed, for the user to see. Throws, before it writes anything, if an attribute that it would
/// write has a fault, or if the format cannot do with this graph.
std::vector<std::string> write_graph(Output& output, const EdgeList& graph,
                                     const WriteOptions& options);

}  // namespace topoforge
