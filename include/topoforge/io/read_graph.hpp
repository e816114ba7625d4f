#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "topoforge/base/named.hpp"
#include "topoforge/graph/edge_list.hpp"
#include "topoforge/graph/labels.hpp"
#include "topoforge/io/input.hpp"

namespace topoforge {

enum class InputFormat {
  detect,
  edge_list,
  gml,
  graphml,
  inet,
  matrix_market,
  metis,
  pajek,
  pcap,
  rocketfuel,
};

inline constexpr Names<InputFormat, 11> input_format_names{{{"auto", InputFormat::detect},
                                                            {"edgelist", InputFormat::edge_list},
                                                            {"csv", InputFormat::edge_list},
                                                            {"gml", InputFormat::gml},
                                                            {"graphml", InputFormat::graphml},
                                                            {"inet", InputFormat::inet},
                                                            {"mtx", InputFormat::matrix_market},
                                                            {"metis", InputFormat::metis},
                                                            {"pajek", InputFormat::pajek},
                                                            {"pcap", InputFormat::pcap},
                                                            {"cch", InputFormat::rocketfuel}}};

struct ReadOptions {
  InputFormat format = InputFormat::detect;
  /// Empty, or the source and target columns as numbers from 1 or as header names.
  std::vector<std::string> columns;
  std::optional<char> delimiter;
  /// Overrides what the file declares.
  std::optional<bool> directed;
  /// Keeps loops and repeated edges.
  bool multigraph = false;
  bool largest_component = false;
  /// How many nodes a file may declare beyond two for each edge. They cost memory but no bytes of
  /// input, so without a limit one line could exhaust the machine.
  std::size_t most_isolated_nodes = 100'000'000;
};

struct LoadedGraph {
  EdgeList graph;
  Labels labels;
  /// Empty unless the file gives each node a block.
  std::vector<BlockId> blocks;
  /// What was dropped or skipped, for the user to see.
  std::vector<std::string> notes;
  /// The labels are a sample's own numbers, and name no real nodes.
  bool is_numbered = false;

  /// Keeps the labels and blocks of the nodes that `graph` has been cut down to.
  void keep_attributes_of(std::span<const NodeId> nodes);
};

/// Reads a graph in any known format. Throws a DataError with the file, line and cause.
LoadedGraph read_graph(Input& input, const ReadOptions& options);

}  // namespace topoforge
