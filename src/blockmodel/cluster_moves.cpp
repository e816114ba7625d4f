#include "topoforge/blockmodel/cluster_moves.hpp"

#include <algorithm>
#include <optional>

#include "topoforge/blockmodel/sweeps.hpp"

namespace topoforge {
namespace {

/// One round of local moving by modularity within blocks: each unit that is still alone joins the
/// cluster that it is most tied to for that cluster's size.
Partition cluster_within_blocks(const UnitGraph& graph, const Partition& blocks, Random& random) {
  const Groups<Count> members = group_indices(blocks.block_of, blocks.blocks);
  std::vector<Count> cluster_of = Partition::singletons(graph.size()).block_of;
  std::vector<float> volume(graph.size());
  std::vector<std::uint8_t> is_alone(graph.size(), 1);
  for (Count unit = 0; unit < graph.size(); ++unit) {
    volume[unit] = static_cast<float>(graph.totals[unit].ends());
  }
  std::vector<TallySheet> sheets(thread_count());
  const Seed seed = random();
  const std::size_t per_chunk =
      std::max<std::size_t>(1, (std::size_t{blocks.blocks} << 13) / (graph.arcs.values.size() + 1));
  parallel_chunks(blocks.blocks, per_chunk, [&](std::size_t begin, std::size_t end) {
    TallySheet& sheet = sheets[thread_index()];
    const Count elsewhere = graph.size();
    for (std::size_t block = begin; block < end; ++block) {
      Random own_random(derive_seed(seed, block));
      std::vector<Count> order(members[block].begin(), members[block].end());
      own_random.shuffle(order);
      for (const Count unit : order) {
        if (is_alone[unit] == 0) continue;
        sheet.start(std::size_t{elsewhere} + 1);
        sheet.add(graph.arcs[unit], [&](Count arc_end) {
          const Count other = graph.ends.owner(arc_end);
          return blocks.block_of[other] == block ? cluster_of[other] : elsewhere;
        });
        float best_tie = 0;
        for (const auto [cluster, count] : sheet.finish()) {
          if (cluster == elsewhere) continue;
          const float tie = static_cast<float>(count * (1 + own_random.unit())) / volume[cluster];
          if (tie <= best_tie) continue;
          best_tie = tie;
          cluster_of[unit] = cluster;
        }
        if (cluster_of[unit] == unit) continue;
        volume[cluster_of[unit]] += volume[unit];
        is_alone[cluster_of[unit]] = 0;
      }
    }
  });
  return Partition::from_labels(std::move(cluster_of));
}

}  // namespace

void sweep_clusters(const UnitGraph& graph, BlockState& state, double temperature,
                    std::size_t levels, Random& random) {
  // Only the coarsest graph so far is kept, with the cluster that each unit has ended up in.
  std::optional<UnitGraph> coarse;
  Partition cluster_of = Partition::singletons(graph.size());
  for (std::size_t level = 0; level < levels; ++level) {
    const UnitGraph& fine = coarse ? *coarse : graph;
    const Partition clusters = cluster_within_blocks(fine, state.partition, random);
    if (10 * std::size_t{clusters.blocks} > 9 * std::size_t{fine.size()}) break;
    std::vector<BlockId> block_of(clusters.blocks);
    for (Count unit = 0; unit < fine.size(); ++unit) {
      block_of[clusters.block_of[unit]] = state.partition.block_of[unit];
    }
    state.partition.block_of = std::move(block_of);
    cluster_of = cluster_of.merged_by(clusters);
    coarse = contract(fine, clusters);
    Sweeper(*coarse, Candidates::nearby).sweep(state, temperature, random);
  }
  state.partition = cluster_of.merged_by(state.partition);
}

}  // namespace topoforge
