#pragma once

#include <span>
#include <vector>

#include "topoforge/graph.hpp"
#include "topoforge/input.hpp"
#include "topoforge/output.hpp"

// Tables with a row for each node: the files of --assignments, --partition and --labels.

namespace topoforge {

/// Writes `node`, `block`, `id` rows, in the order of the ids.
void write_assignments(Output& output, const Labels& labels, std::span<const BlockId> block_of,
                       std::span<const NodeId> id_of);

struct PartitionTable {
  /// The blocks are numbered from 0 without gaps: by value if all are numbers, else by name.
  std::vector<BlockId> block_of;
  /// Rows for nodes that the graph lacks.
  std::size_t unused_rows = 0;
};

/// Reads `node`, `block` rows, with or without a header. Each of `labels` must have one.
PartitionTable read_partition(Input& input, const Labels& labels);

/// Reads an assignments file for a model whose blocks have these sizes. Returns each id's label.
Labels read_labels(Input& input, std::span<const Count> block_sizes);

}  // namespace topoforge
