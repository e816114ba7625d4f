#pragma once

#include <vector>

#include "topoforge/blockmodel/objective.hpp"
#include "topoforge/blockmodel/partition.hpp"
#include "topoforge/blockmodel/structure.hpp"
#include "topoforge/graph/edge_list.hpp"

namespace topoforge {

/// Consecutive nodes with equal degrees. An undirected graph has its degree in both.
struct DegreeRun {
  Count nodes;
  Count out;
  Count in;

  bool operator==(const DegreeRun&) const = default;
};

/// The degrees of the nodes that the runs stand for.
Degrees expand_runs(std::span<const DegreeRun> runs);

/// What is kept of a graph: counts, and neither labels nor edges. Its nodes are numbered block by
/// block, and within a block by falling degree. docs/formats.md describes each member.
struct Model {
  ModelKind kind = ModelKind::dcbm;
  bool directed = false;
  NodeId nodes = 0;
  Count edges = 0;
  Count components = 0;
  std::vector<Count> block_sizes;
  /// The edges between each two blocks that have any, in canonical order.
  std::vector<CountedEdge> block_edges;
  /// No run reaches over two blocks.
  std::vector<DegreeRun> degrees;
  /// The simple graph's edges by the out-degree of their source and the in-degree of their target.
  std::vector<CountedEdge> joint_degrees;
  Structure structure;
  double log_likelihood = 0;
  double description_length = 0;

  bool operator==(const Model&) const = default;

  [[nodiscard]] BlockId blocks() const { return static_cast<BlockId>(block_sizes.size()); }
  /// The block of each node.
  [[nodiscard]] std::vector<BlockId> node_blocks() const;
  /// The nodes and edge ends of each block.
  [[nodiscard]] std::vector<Totals> block_totals() const;
  /// The runs of `degrees` that make up each block.
  [[nodiscard]] std::vector<std::span<const DegreeRun>> runs_by_block() const;
};

struct FittedModel {
  Model model;
  /// For each node of the graph, its number in the model and so in samples.
  std::vector<NodeId> id_of;
  /// What the description length would be with a single block.
  double one_block_description_length = 0;
};

/// Counts up a graph under a partition. O(m log m).
FittedModel build_model(const EdgeList& graph, const Partition& partition, ModelKind kind);

/// Throws a DataError unless all counts agree with each other, as those of a graph do.
void validate(const Model& model);

}  // namespace topoforge
