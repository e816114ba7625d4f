// The upper levels of the nested model (Peixoto, Phys. Rev. X 4, 011047 and Phys. Rev. E 95,
// 012317). A flat model states its block matrix as one of all that have its number of edges. A
// nested one takes the matrix as a multigraph of blocks, and describes that by a block model in
// turn: the edges between two parents are spread over the pairs of their children, each way being
// equally likely.

#include "model/levels.hpp"

#include <algorithm>
#include <map>

#include "model/objective.hpp"

namespace topoforge {
namespace {

/// What it takes to state the block matrix.
double matrix_length(const Model& model) {
  if (!model.parents)
    return log_multisets(pairs_within(model.blocks(), model.directed), model.edges);
  double length = 0;
  std::vector<CountedEdge> edges = model.block_edges;
  for (std::size_t level = 0; level < model.parents->size(); ++level) {
    const auto [parent_of, parents] = partition_at(*model.parents, level);
    std::vector<Count> sizes(parents);
    for (const BlockId parent : parent_of) ++sizes[parent];
    length += partition_length(parent_of.size(), parents);
    for (const Count size : sizes) length -= log_factorial(size);

    std::map<Edge, Count> merged;
    for (const auto [source, target, count] : edges)
      merged[canonical({parent_of[source], parent_of[target]}, model.directed)] += count;
    edges.clear();
    for (const auto& [pair, count] : merged) {
      const auto [source, target] = pair;
      edges.push_back({source, target, count});
      length += log_multisets(source == target ? pairs_within(sizes[source], model.directed)
                                               : std::uint64_t{sizes[source]} * sizes[target],
                              count);
    }
  }
  return length;
}

}  // namespace

Partition partition_at(const Parents& parents, std::size_t level) {
  return {parents[level],
          level + 1 < parents.size() ? static_cast<BlockId>(parents[level + 1].size()) : 1};
}

Parents parents_of(const Parents& parents, std::span<const BlockId> blocks) {
  Parents kept;
  std::vector<BlockId> children(blocks.begin(), blocks.end());
  for (const std::vector<BlockId>& parent_of : parents) {
    std::vector<BlockId> number_of(parent_of.size(), no_node);
    std::vector<BlockId> in_order;
    std::vector<BlockId>& level = kept.emplace_back();
    for (const BlockId child : children) {
      BlockId& number = number_of[parent_of[child]];
      if (number == no_node) {
        number = static_cast<BlockId>(in_order.size());
        in_order.push_back(parent_of[child]);
      }
      level.push_back(number);
    }
    children = std::move(in_order);
    if (children.size() == 1) break;
  }
  return kept;
}

std::vector<std::vector<BlockId>> ancestors_of(const Model& model) {
  std::vector<std::vector<BlockId>> ancestors;
  if (!model.parents) return ancestors;
  Partition blocks = Partition::singletons(model.blocks());
  for (std::size_t level = 0; level < model.parents->size(); ++level) {
    blocks = blocks.merged_by(partition_at(*model.parents, level));
    ancestors.push_back(blocks.block_of);
  }
  return ancestors;
}

std::string level_name(std::size_t level) {
  return "level" + std::to_string(level);
}

std::vector<Count> Model::levels() const {
  if (!parents) return {};
  std::vector<Count> counts;
  for (const std::vector<BlockId>& level : *parents)
    counts.push_back(static_cast<Count>(level.size()));
  counts.push_back(1);
  return counts;
}

void nest_model(Model& model, Parents parents) {
  const BlockId top = parents.empty() ? model.blocks() : std::ranges::max(parents.back()) + 1;
  parents.emplace_back(top, 0);
  while (!parents.empty() && parents.back().size() == 1) parents.pop_back();
  model.description_length -= matrix_length(model);
  model.parents = std::move(parents);
  model.description_length += matrix_length(model);
}

}  // namespace topoforge
