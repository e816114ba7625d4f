#include "sample/poisson/node_weights.hpp"

namespace topoforge {
namespace {

using Cell = NodeWeights::Cell;

struct WeightedRun {
  Cell::Run run;
  std::uint64_t weight;
};

/// Vose's construction, in whole numbers: every cell holds exactly the total weight once each
/// run's weight is multiplied by the number of cells.
void append_alias_table(const std::vector<WeightedRun>& runs, Buffer<Cell>& cells) {
  std::uint64_t total = 0;
  for (const WeightedRun& run : runs) total += run.weight;
  if (total == 0) return;
  std::vector<WeightedRun> light;
  std::vector<WeightedRun> heavy;
  const auto file = [&](const WeightedRun& run) {
    (run.weight < total ? light : heavy).push_back(run);
  };
  for (const auto& [run, weight] : runs) file({run, weight * runs.size()});

  while (!light.empty()) {
    const WeightedRun small = light.back();
    const WeightedRun large = heavy.back();
    light.pop_back();
    heavy.pop_back();
    const auto chance = static_cast<std::uint64_t>((__uint128_t{small.weight} << 64) / total);
    cells.push_back({chance, {small.run, large.run}});
    file({large.run, large.weight - (total - small.weight)});
  }
  for (const WeightedRun& full : heavy) cells.push_back({0, {full.run, full.run}});
}

}  // namespace

NodeWeights::NodeWeights(const Model& model, ModelKind kind) {
  const auto runs_by_block = model.runs_by_block();
  NodeId block_start = 0;
  for (BlockId block = 0; block < model.blocks(); ++block) {
    const DegreeRun all_alike{model.block_sizes[block], 1, 1};
    for (const EdgeEnd which : {source_end, target_end}) {
      std::vector<WeightedRun> runs;
      NodeId first = block_start;
      for (const auto [nodes, out, in] :
           kind == ModelKind::sbm ? std::span(&all_alike, 1) : runs_by_block[block]) {
        const std::uint64_t weight = which == source_end ? out : in;
        if (weight > 0) runs.push_back({{first, nodes}, weight * nodes});
        first += nodes;
      }
      append_alias_table(runs, tables_.values);
      tables_.starts.push_back(static_cast<Count>(tables_.values.size()));
    }
    block_start += model.block_sizes[block];
  }
}

Degrees weights_per_node(const Model& model, ModelKind kind) {
  const DegreeRun all_alike{model.nodes, 1, 1};
  return expand_runs(kind == ModelKind::sbm ? std::span(&all_alike, 1) : model.degrees);
}

}  // namespace topoforge
