#include "topoforge/blockmodel/cluster_moves.hpp"

#include <algorithm>
#include <optional>

#include "topoforge/blockmodel/sweeps.hpp"

namespace topoforge {
namespace {

/// One round of local moving within blocks: each unit that is still alone joins the cluster that
/// it is most tied to for that cluster's size. Threads may work on different blocks at once.
class Clustering {
 public:
  Clustering(const UnitGraph& graph, const Partition& blocks)
      : graph_(graph),
        blocks_(blocks),
        cluster_of_(Partition::singletons(graph.size()).block_of),
        volume_(graph.size()),
        is_alone_(graph.size(), 1) {
    std::ranges::transform(graph.totals, volume_.begin(), &Totals::ends);
  }

  void visit(Count unit, TallySheet& sheet, Random& random) {
    if (is_alone_[unit] == 0) return;
    const Count elsewhere = graph_.size();
    sheet.start(std::size_t{elsewhere} + 1);
    sheet.add(graph_.arcs[unit], [&, block = blocks_.block_of[unit]](Count end) {
      const Count other = graph_.ends.owner(end);
      return blocks_.block_of[other] == block ? cluster_of_[other] : elsewhere;
    });
    double best_tie = 0;
    for (const auto [cluster, count] : sheet.finish()) {
      const double tie = cluster == elsewhere ? 0 : count * (1 + random.unit()) / volume_[cluster];
      if (tie <= best_tie) continue;
      best_tie = tie;
      cluster_of_[unit] = cluster;
    }
    if (cluster_of_[unit] == unit) return;
    volume_[cluster_of_[unit]] += volume_[unit];
    is_alone_[cluster_of_[unit]] = 0;
  }

  Partition finish() && { return Partition::from_labels(std::move(cluster_of_)); }

 private:
  const UnitGraph& graph_;
  const Partition& blocks_;
  std::vector<Count> cluster_of_;
  std::vector<double> volume_;
  std::vector<std::uint8_t> is_alone_;
};

Partition cluster_within_blocks(const UnitGraph& graph, const Partition& blocks, Random& random) {
  Groups<Count> members = group_indices(blocks.block_of, blocks.blocks);
  Clustering clustering(graph, blocks);
  std::vector<TallySheet> sheets(thread_count());
  const Seed seed = random();
  const std::size_t per_chunk =
      1 + (std::size_t{blocks.blocks} << 13) / (graph.arcs.values.size() + 1);
  parallel_chunks(blocks.blocks, per_chunk, [&](std::size_t begin, std::size_t end) {
    TallySheet& sheet = sheets[thread_index()];
    for (std::size_t block = begin; block < end; ++block) {
      Random own_random(derive_seed(seed, block));
      own_random.shuffle(members[block]);
      for (const Count unit : members[block]) clustering.visit(unit, sheet, own_random);
    }
  });
  return std::move(clustering).finish();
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
