#pragma once

#include <vector>

#include "topoforge/graph.hpp"
#include "topoforge/input.hpp"
#include "topoforge/model.hpp"
#include "topoforge/output.hpp"

// Tables with a row for each node: the files of --assignments, --partition and --labels.

namespace topoforge {

/// Writes `node`, `block`, `id`, `model` rows, in the order of the ids. `model` is a fingerprint of
/// the model's counts, the same in each row, by which read_labels() knows another fit's file.
/// A nested model adds the columns `level1`, `level2` and so on.
/// For a private model, a comment first says that this file is not.
void write_assignments(Output& output, const Labels& labels, const FittedModel& fitted,
                       char delimiter = '\t');

struct PartitionTable {
  /// The blocks are numbered from 0 without gaps: by value if all are numbers, else by name.
  std::vector<BlockId> block_of;
  /// From the columns `level1`, `level2` and so on, numbered likewise. They may lack a top level.
  Parents parents;
  /// Rows for nodes that the graph lacks.
  std::size_t unused_rows = 0;
};

/// Reads `node`, `block` rows, with or without a header. Each of `labels` must have one.
PartitionTable read_partition(Input& input, const Labels& labels, bool with_levels = false);

struct AssignedLabels {
  /// Each id's label.
  Labels labels;
  /// False if the file has no `model` column, so that only its blocks could be checked.
  bool names_the_model = false;
};

/// Reads an assignments file. Throws a DataError if it was written for another model.
AssignedLabels read_labels(Input& input, const Model& model);

}  // namespace topoforge
