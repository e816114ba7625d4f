// Moves of small clusters. The members of a clique hold each other in their block, though all would
// gain by leaving together. As in the refinement of the Leiden algorithm (Traag, Waltman and van
// Eck, Sci. Rep. 9, 5233), clusters are formed inside blocks, so contracting them keeps the
// partition and its score, and an ordinary sweep of the coarser graph moves them whole.

#include "fit/moves/cluster_moves.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "fit/moves/sweeps.hpp"

namespace topoforge {
namespace {

/// One round of local moving within blocks: each supernode that is still alone joins the cluster
/// that has most edges to it for the cluster's volume. Threads may work on different blocks at
/// once.
class Clustering {
 public:
  Clustering(const CoarseGraph& graph, const Partition& blocks)
      : graph_(graph), supernodes_(graph.size()) {
    for (Count supernode = 0; supernode < graph.size(); ++supernode) {
      supernodes_[supernode] = {blocks.block_of[supernode], supernode,
                                static_cast<float>(graph.totals[supernode].ends()), 0};
    }
  }

  /// Visits the supernodes of one block in the order given.
  void visit_all(std::span<const Count> members, Random& random) {
    std::vector<Count> near;
    for (std::size_t place = 0; place < members.size(); ++place) {
      if (graph_.outgrows_cache()) prefetch_walk(graph_, members, place, supernodes_.data());
      visit(members[place], near, random);
    }
  }

  [[nodiscard]] Partition partition() const {
    std::vector<Count> labels(supernodes_.size());
    std::ranges::transform(supernodes_, labels.begin(), &Entry::cluster);
    return Partition::from_labels(std::move(labels));
  }

 private:
  /// All in one cache line. A cluster is numbered by its first supernode, which holds its figures.
  struct Entry {
    BlockId block;
    Count cluster;
    /// The cluster's edge ends. The sign is a flag: it is negative once another supernode has
    /// joined.
    float volume;
    /// The edges to it from the supernode that is being visited.
    Count shared_edges;
  };

  void visit(Count supernode, std::vector<Count>& near, Random& random) {
    Entry& own = supernodes_[supernode];
    if (own.volume < 0) return;
    near.clear();
    for (const auto [key, count] : graph_.arcs[supernode]) {
      const Entry& other = supernodes_[graph_.keys.neighbour(key)];
      if (other.block != own.block) continue;
      near.push_back(other.cluster);
      supernodes_[other.cluster].shared_edges += count;
    }
    double best_affinity = 0;
    Count best = supernode;
    for (const Count number : near) {
      Entry& cluster = supernodes_[number];
      const double affinity = cluster.shared_edges * (1 + random.unit()) / std::abs(cluster.volume);
      cluster.shared_edges = 0;
      best = affinity > best_affinity ? number : best;
      best_affinity = std::max(best_affinity, affinity);
    }
    if (best == supernode) return;
    own.cluster = best;
    supernodes_[best].volume = -(std::abs(supernodes_[best].volume) + own.volume);
  }

  const CoarseGraph& graph_;
  Buffer<Entry> supernodes_;
};

Partition cluster_within_blocks(const CoarseGraph& graph, const Partition& blocks, Random& random) {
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

void sweep_clusters(const CoarseGraph& graph, BlockState& state, double temperature,
                    std::size_t levels, Random& random) {
  if (state.partition.blocks < 2) return;
  // Only the coarsest graph so far is kept, with the cluster that each supernode has ended up in.
  std::optional<CoarseGraph> coarse;
  Partition cluster_of = Partition::singletons(graph.size());
  for (std::size_t level = 0; level < levels; ++level) {
    const CoarseGraph& fine = coarse ? *coarse : graph;
    const Partition clusters = cluster_within_blocks(fine, state.partition, random);
    if (10 * std::size_t{clusters.blocks} > 9 * std::size_t{fine.size()}) break;
    std::vector<BlockId> block_of(clusters.blocks);
    for (Count supernode = 0; supernode < fine.size(); ++supernode) {
      block_of[clusters.block_of[supernode]] = state.partition.block_of[supernode];
    }
    state.partition.block_of = std::move(block_of);
    cluster_of = cluster_of.merged_by(clusters);
    coarse = contract(fine, clusters);
    Sweeper(*coarse).sweep(state, temperature, random);
  }
  state.partition = cluster_of.merged_by(state.partition);
}

}  // namespace topoforge
