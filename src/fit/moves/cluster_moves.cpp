#include "fit/moves/cluster_moves.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "fit/moves/sweeps.hpp"

namespace topoforge {
namespace {

/// One round of local moving within blocks: each unit that is still alone joins the cluster that
/// it is most tied to for that cluster's size. Threads may work on different blocks at once.
class Clustering {
 public:
  Clustering(const UnitGraph& graph, const Partition& blocks)
      : graph_(graph), units_(graph.size()) {
    for (Count unit = 0; unit < graph.size(); ++unit) {
      units_[unit] = {blocks.block_of[unit], unit, static_cast<float>(graph.totals[unit].ends()),
                      0};
    }
  }

  /// Visits the units of one block in the order given.
  void visit_all(std::span<const Count> members, Random& random) {
    std::vector<Count> near;
    for (std::size_t place = 0; place < members.size(); ++place) {
      if (graph_.outgrows_cache()) prefetch_walk(graph_, members, place, units_.data());
      visit(members[place], near, random);
    }
  }

  [[nodiscard]] Partition partition() const {
    std::vector<Count> labels(units_.size());
    std::ranges::transform(units_, labels.begin(), &Unit::cluster);
    return Partition::from_labels(std::move(labels));
  }

 private:
  /// All in one cache line. A cluster is numbered by its first unit, which holds its figures.
  struct Unit {
    BlockId block;
    Count cluster;
    /// Negated once another unit has joined it.
    float volume;
    /// The edges to it from the unit that is being visited.
    Count tie;
  };

  void visit(Count unit, std::vector<Count>& near, Random& random) {
    Unit& own = units_[unit];
    if (own.volume < 0) return;
    near.clear();
    for (const auto [end, count] : graph_.arcs[unit]) {
      const Unit& other = units_[graph_.ends.owner(end)];
      if (other.block != own.block) continue;
      near.push_back(other.cluster);
      units_[other.cluster].tie += count;
    }
    double best_tie = 0;
    Count best = unit;
    for (const Count number : near) {
      Unit& cluster = units_[number];
      const double tie = cluster.tie * (1 + random.unit()) / std::abs(cluster.volume);
      cluster.tie = 0;
      best = tie > best_tie ? number : best;
      best_tie = std::max(best_tie, tie);
    }
    if (best == unit) return;
    own.cluster = best;
    units_[best].volume = -(std::abs(units_[best].volume) + own.volume);
  }

  const UnitGraph& graph_;
  Buffer<Unit> units_;
};

Partition cluster_within_blocks(const UnitGraph& graph, const Partition& blocks, Random& random) {
  Groups<Count> members = group_indices(blocks.block_of, blocks.blocks);
  Clustering clustering(graph, blocks);

  const Seed seed = random();
  const std::size_t per_chunk =
      1 + (std::size_t{blocks.blocks} << 13) / (graph.arcs.values.size() + 1);
  parallel_chunks(blocks.blocks, per_chunk, [&](std::size_t begin, std::size_t end) {
    for (std::size_t block = begin; block < end; ++block) {
      Random own_random(derive_seed(seed, block));
      own_random.shuffle(members[block]);
      clustering.visit_all(members[block], own_random);
    }
  });
  return clustering.partition();
}

}  // namespace

void sweep_clusters(const UnitGraph& graph, BlockState& state, double temperature,
                    std::size_t levels, Random& random) {
  if (state.partition.blocks < 2) return;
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
