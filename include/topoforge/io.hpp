#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "topoforge/graph.hpp"
#include "topoforge/input.hpp"
#include "topoforge/output.hpp"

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

/// Reads a graph in any known format. Throws a DataError with the file, line and cause.
LoadedGraph read_graph(Input& input, const ReadOptions& options);

enum class OutputFormat { edge_list, csv, graphml, gml, dot, orbis, inet };

inline constexpr Names<OutputFormat, 7> output_format_names{{{"edgelist", OutputFormat::edge_list},
                                                             {"csv", OutputFormat::csv},
                                                             {"graphml", OutputFormat::graphml},
                                                             {"gml", OutputFormat::gml},
                                                             {"dot", OutputFormat::dot},
                                                             {"orbis", OutputFormat::orbis},
                                                             {"inet", OutputFormat::inet}}};

struct WriteOptions {
  OutputFormat format = OutputFormat::edge_list;
  /// How the graph was made, for the formats that have comments. It must need no escaping.
  std::string origin;
  /// Names for the nodes, which are otherwise written as their numbers.
  const Labels* labels = nullptr;
  /// The labels are themselves the numbers of some sample.
  bool labels_are_numbers = false;
  /// Empty, or each node's block.
  std::span<const BlockId> blocks;
  /// Whether there may be loops and repeated edges.
  bool is_multigraph = false;

  /// Whether the written names are a sample's own numbers, which readers are then told.
  [[nodiscard]] bool is_numbered() const { return labels == nullptr || labels_are_numbers; }
};

/// Formats and compresses in parallel. Returns what the format could not hold, for the user to see.
std::vector<std::string> write_graph(Output& output, const EdgeList& graph,
                                     const WriteOptions& options);

}  // namespace topoforge
