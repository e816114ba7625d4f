#pragma once

#include <span>
#include <string>
#include <vector>

#include "topoforge/base/named.hpp"
#include "topoforge/graph/edge_list.hpp"
#include "topoforge/graph/labels.hpp"
#include "topoforge/io/output.hpp"

namespace topoforge {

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
