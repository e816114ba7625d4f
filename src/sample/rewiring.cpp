// Parallel double edge swaps between nodes of equal degree. Each round splits the nodes of each
// degree into small random shards, and gives each edge to the shard at one of its ends; the next
// round gives it to the other. All edges between two shards then have one owner, so a shard can
// check for repeats on its own, with a hash set that stays in the cache. EdgeSwapper's one set for
// the whole graph costs several cache misses a swap, and serves only one thread.

#include "sample/rewiring.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <optional>

#include "base/groups.hpp"
#include "realise/edge_set.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

/// The nodes of each degree, in shards of about equal size.
class Shards {
 public:
  explicit Shards(std::span<const Count> degrees)
      : by_degree_(group_indices(degrees, std::size_t{std::ranges::max(degrees)} + 1)),
        shard_of_(degrees.size()) {
    constexpr std::size_t ends_per_shard = 1 << 12;
    constexpr std::size_t least_nodes = 16;
    for (Count degree = 1; degree < by_degree_.size(); ++degree) {
      const std::span<NodeId> nodes = by_degree_[degree];
      const std::size_t shards =
          divide_up(nodes.size(), std::max(least_nodes, ends_per_shard / degree));
      if (shards > 1) divided_.push_back(nodes);
      for (std::size_t shard = 0; shard < shards; ++shard) {
        const std::size_t begin = nodes.size() * shard / shards;
        members_.push_back(nodes.subspan(begin, nodes.size() * (shard + 1) / shards - begin));
      }
    }
  }

  [[nodiscard]] std::size_t count() const { return members_.size(); }
  [[nodiscard]] std::size_t size_of(std::size_t shard) const { return members_[shard].size(); }
  [[nodiscard]] std::span<const Count> shard_of() const { return shard_of_; }

  void reshuffle(Seed seed) {
    parallel_for(divided_.size(), [&](std::size_t index) {
      Random(derive_seed(seed, index)).shuffle(divided_[index]);
    });
    parallel_chunks(count(), 64, [&](std::size_t begin, std::size_t end) {
      for (auto shard = static_cast<Count>(begin); shard < end; ++shard) {
        for (const NodeId node : members_[shard]) shard_of_[node] = shard;
      }
    });
  }

 private:
  Groups<NodeId> by_degree_;
  std::vector<std::span<NodeId>> members_;
  /// The degrees that have more than one shard.
  std::vector<std::span<NodeId>> divided_;
  Buffer<Count> shard_of_;
};

/// Passes each edge's source on to the edge before it, unless that makes a loop or a repeat.
template <std::size_t Size>
void try_rotation(const std::array<Edge*, Size>& edges, EdgeSet& present) {
  std::array<Edge, Size> rotated{};
  for (std::size_t index = 0; index < Size; ++index) {
    const Edge edge = rotated[index] = {edges[(index + 1) % Size]->source, edges[index]->target};
    if (edge.source == edge.target || present.contains(edge)) return;
  }
  for (std::size_t index = 0; index < Size; ++index) {
    present.erase(std::exchange(*edges[index], rotated[index]));
    present.insert(rotated[index]);
  }
}

/// Swaps the sources of one shard's edges.
void swap_sources(std::span<Edge> edges, bool directed, double swaps_per_edge, Random random) {
  EdgeSet present(edges.size(), directed);
  for (const Edge edge : edges) present.insert(edge);
  const auto any = [&] { return &edges[random.below(edges.size())]; };
  const auto attempts =
      static_cast<std::size_t>(swaps_per_edge * static_cast<double>(edges.size()) + random.unit());
  for (std::size_t attempt = 0; attempt < attempts; ++attempt) {
    try_rotation(std::array{any(), any()}, present);
    // No swap of two ends can reverse a directed triangle, but a rotation of three can.
    if (directed && attempt % 64 == 0) try_rotation(std::array{any(), any(), any()}, present);
  }
}

/// Turns each edge so that its source is in the shard that gets it, and lists those shards.
/// `turn(edge, index)` says which to turn.
template <class Turn>
Groups<Edge> distribute(std::span<Edge> edges, const Shards& shards, const Turn& turn) {
  Buffer<Count> owners(edges.size());
  parallel_chunks(edges.size(), 1 << 14, [&](std::size_t begin, std::size_t end) {
    constexpr std::size_t lookahead = 16;
    const Count* shard_of = shards.shard_of().data();
    for (std::size_t index = begin; index < end; ++index) {
      const Edge ahead = edges[std::min(index + lookahead, end - 1)];
      prefetch_line(shard_of + ahead.source);
      prefetch_line(shard_of + ahead.target);
      const auto [source, target] = edges[index];
      const NodeId flip = (source ^ target) & -NodeId{turn(edges[index], index)};
      edges[index] = {source ^ flip, target ^ flip};
      owners[index] = shard_of[source ^ flip];
    }
  });
  return group_by_key<Edge>(edges.size(), shards.count(), [&](std::size_t index, const auto& emit) {
    emit(owners[index], edges[index]);
  });
}

}  // namespace

void rewire_within_degrees(EdgeList& graph, const Degrees& degrees, double swaps_per_edge,
                           Seed seed) {
  if (graph.edges.empty()) return;
  const auto rounds = 2 * static_cast<std::size_t>(std::ceil(swaps_per_edge / 2));
  // A tiny graph refuses most swaps, and extra ones cost it nothing.
  constexpr std::size_t least_edges = 100;
  const double swaps_per_round = swaps_per_edge / static_cast<double>(rounds) *
                                 std::max(1.0, ratio(least_edges, graph.edges.size()));
  Shards of_sources(degrees.out);
  std::optional<Shards> of_targets;
  if (graph.directed) of_targets.emplace(degrees.in);

  Random random(seed);
  std::vector<Count> ranks(of_sources.count());
  std::iota(ranks.begin(), ranks.end(), 0);
  for (std::size_t round = 0; round < rounds; ++round) {
    const bool is_return = round % 2 == 1;
    Shards& shards = of_targets && is_return ? *of_targets : of_sources;
    if (graph.directed || !is_return) shards.reshuffle(random());
    if (!is_return) random.shuffle(ranks);
    const Seed coins = random();
    const Count* shard_of = shards.shard_of().data();
    Groups<Edge> owned = distribute(graph.edges, shards, [&](Edge edge, std::size_t index) {
      if (graph.directed) return round > 0;
      const Count first = ranks[shard_of[edge.source]];
      const Count second = ranks[shard_of[edge.target]];
      // Inside a shard it must be a fair coin, or the way an edge is written would bias the swaps.
      return first == second ? derive_seed(coins, index) % 2 == 0 : (first < second) == is_return;
    });
    const Seed swaps = random();
    const std::size_t shards_per_chunk = 1 + (shards.count() << 11) / graph.edges.size();
    parallel_chunks(shards.count(), shards_per_chunk, [&](std::size_t begin, std::size_t end) {
      for (std::size_t shard = begin; shard < end; ++shard) {
        if (shards.size_of(shard) == 1) continue;
        swap_sources(owned[shard], graph.directed, swaps_per_round,
                     Random(derive_seed(swaps, shard)));
      }
    });
    graph.edges = std::move(owned.values);
  }
  if (!graph.directed || rounds == 0) return;
  for (Edge& edge : graph.edges) std::swap(edge.source, edge.target);
}

}  // namespace topoforge
