#pragma once

#include <string>

#include "topoforge/graph/edge_list.hpp"
#include "topoforge/graph/labels.hpp"
#include "topoforge/io/output.hpp"

namespace topoforge {

struct WriteOptions {
  /// A second header line, without its `#`, that says how the graph was made.
  std::string origin;
  /// Names for the nodes, which are otherwise written as their numbers.
  const Labels* labels = nullptr;
  /// The labels are themselves the numbers of some sample.
  bool labels_are_numbers = false;
};

/// Writes `u v` lines under a header from which read_graph() restores the direction and the nodes
/// without edges. Formatting and compression run in parallel.
void write_edge_list(Output& output, const EdgeList& graph, const WriteOptions& options);

}  // namespace topoforge
