#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/groups.hpp"
#include "fit/sparse_accumulator.hpp"
#include "model/objective.hpp"
#include "topoforge/graph.hpp"

namespace topoforge {

/// Packs a neighbour, which is a supernode or a block, and the direction of the arcs into one key.
/// Direction 0 is for the arcs to the neighbour and 1 for those from it. An undirected graph has
/// only direction 0, and so one loop over keys serves both kinds of graph.
struct ArcKeys {
  /// 1 if directed, else 0.
  Count shift = 0;

  [[nodiscard]] bool directed() const { return shift > 0; }
  [[nodiscard]] Count directions() const { return 1 + shift; }
  [[nodiscard]] Count make(Count neighbour, Count direction) const {
    return neighbour << shift | direction;
  }
  [[nodiscard]] Count neighbour(Count key) const { return key >> shift; }
  [[nodiscard]] Count direction(Count key) const { return key & shift; }
  [[nodiscard]] Count reversed(Count direction) const { return direction ^ shift; }
};

/// A graph whose vertices, the supernodes, are sets of nodes that move between blocks as one:
/// single nodes, twins, clusters or whole blocks.
struct CoarseGraph {
  ArcKeys keys;
  /// Edges to other supernodes, by arc key. A key may come more than once.
  Groups<KeyCount> arcs;
  /// Edges inside each supernode, which count twice if undirected.
  std::vector<Count> inner;
  std::vector<Totals> totals;
  /// Each supernode's nodes by degree class, as Objective::degree_class() needs them.
  Groups<KeyCount> classes;
  Count class_count = 1;

  [[nodiscard]] Count size() const { return static_cast<Count>(totals.size()); }
  /// Whether it pays to fetch a supernode's data ahead of time.
  [[nodiscard]] bool outgrows_cache() const { return size() > 100'000; }
};

/// A supernode for each node.
CoarseGraph coarse_graph_of(const EdgeList& graph, bool with_degree_classes);

/// A supernode for each block. O(size of the graph), parallel.
CoarseGraph contract(const CoarseGraph& graph, const Partition& partition);

/// Puts together the supernodes that have the same edges to the same others, such as a hub's
/// leaves. The best partition never parts them. Blocks of equal totals get adjacent numbers,
/// largest first.
Partition group_twins(const CoarseGraph& graph);

/// Fetches the entries of a supernode's first neighbours in an array that has one for each
/// supernode.
template <class Entry>
void prefetch_neighbours(const CoarseGraph& graph, Count supernode, const Entry* entries) {
  const std::span<const KeyCount> arcs = graph.arcs[supernode];
  for (const KeyCount arc : arcs.first(std::min<std::size_t>(arcs.size(), 32))) {
    prefetch_line(entries + graph.keys.neighbour(arc.key));
  }
}

/// For a loop over `supernodes` that has reached `place`. Finding a supernode's neighbours takes
/// three dependent loads, so each is started a few iterations before the next one needs it.
template <class Entry>
void prefetch_walk(const CoarseGraph& graph, std::span<const Count> supernodes, std::size_t place,
                   const Entry* entries) {
  constexpr std::size_t step = 4;
  if (place + 3 * step >= supernodes.size()) return;
  prefetch_line(&graph.arcs.starts[supernodes[place + 3 * step]]);
  prefetch_line(entries + supernodes[place + 3 * step]);
  prefetch_line(graph.arcs[supernodes[place + 2 * step]].data());
  prefetch_neighbours(graph, supernodes[place + step], entries);
}

/// Adds up a supernode's edges by the block that they lead to and their direction.
inline void add_links(SparseAccumulator& accumulator, const CoarseGraph& graph,
                      const Partition& partition, Count supernode) {
  accumulator.add(graph.arcs[supernode],
                  [keys = graph.keys, block_of = partition.block_of.data()](Count key) {
                    return keys.make(block_of[keys.neighbour(key)], keys.direction(key));
                  });
}

}  // namespace topoforge
