#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/groups.hpp"
#include "base/random.hpp"
#include "topoforge/model.hpp"

namespace topoforge {

/// Which end of a directed edge a node is drawn for. Undirected weights are the same for both.
enum EdgeEnd : Count { source_end = 0, target_end = 1 };

/// The weights by which a Poisson sampler draws a block's nodes: 1 each, or their degrees.
class NodeWeights {
 public:
  /// One cell of an alias table (Walker 1977). Its two choices are runs of nodes of equal weight,
  /// and so the table of even a huge block stays in the first-level cache.
  struct Cell {
    struct Run {
      NodeId first;
      Count nodes;
    };
    /// The chance of the first run, in 2^-64.
    std::uint64_t chance;
    std::array<Run, 2> runs;
  };

  NodeWeights(const Model& model, ModelKind kind);

  /// Empty if no node of the block has weight at that end.
  [[nodiscard]] std::span<const Cell> table(BlockId block, EdgeEnd which) const {
    return tables_[2 * std::size_t{block} + which];
  }

  /// O(1), without a branch.
  static NodeId draw(std::span<const Cell> table, Random& random) {
    const std::uint64_t bits = random();
    const Cell& cell = table[scale_bits(bits, table.size())];
    const Cell::Run run = cell.runs[std::size_t{bits * table.size() >= cell.chance}];
    return run.first + random.below(run.nodes);
  }

 private:
  Groups<Cell> tables_;
};

/// The weights of every node, as NodeWeights has them.
Degrees weights_per_node(const Model& model, ModelKind kind);

}  // namespace topoforge
