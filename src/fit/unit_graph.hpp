#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/groups.hpp"
#include "model/objective.hpp"
#include "topoforge/graph.hpp"

namespace topoforge {

/// So many of something: edges that lead to an end, or nodes of a class.
struct Tally {
  Count key;
  Count count;

  auto operator<=>(const Tally&) const = default;
};

/// An end is a unit or block together with the side that an edge meets it from. A directed graph
/// has two sides, for the edges that go there and for those that come from there; an undirected
/// graph has one. With ends as keys, one loop serves both kinds of graph.
struct Ends {
  /// 1 if directed, else 0.
  Count shift = 0;

  [[nodiscard]] Count sides() const { return 1 + shift; }
  [[nodiscard]] Count make(Count owner, Count side) const { return owner << shift | side; }
  [[nodiscard]] Count owner(Count end) const { return end >> shift; }
  [[nodiscard]] Count side(Count end) const { return end & shift; }
  [[nodiscard]] Count other_side(Count side) const { return side ^ shift; }
};

/// A graph whose vertices, the units, are sets of nodes that move between blocks as one: single
/// nodes, twins, clusters or whole blocks.
struct UnitGraph {
  Ends ends;
  /// Edges to other units, by end. An end may come more than once.
  Groups<Tally> arcs;
  /// Edges inside each unit, which count twice if undirected.
  std::vector<Count> inner;
  std::vector<Totals> totals;
  /// Each unit's nodes by the class that Objective::alike() counts them in.
  Groups<Tally> classes;
  Count class_count = 1;

  [[nodiscard]] Count size() const { return static_cast<Count>(totals.size()); }
  /// Whether it pays to fetch a unit's data ahead of time.
  [[nodiscard]] bool outgrows_cache() const { return size() > 100'000; }
};

/// A unit for each node.
UnitGraph unit_graph_of(const EdgeList& graph, bool with_degree_classes);

/// A unit for each block. O(size of the graph), parallel.
UnitGraph contract(const UnitGraph& graph, const Partition& partition);

/// Puts together the units that have the same edges to the same others, such as a hub's leaves.
/// The best partition never parts them. Blocks of equal totals get adjacent numbers, largest first.
Partition group_twins(const UnitGraph& graph);

/// Adds up counts by key, in time that does not depend on the number of possible keys. It has a
/// cache line to itself, since threads keep theirs side by side.
class alignas(64) TallySheet {
 public:
  /// Begins a new tally of keys below `key_limit`.
  void start(std::size_t key_limit) {
    if (sums_.size() < key_limit) {
      sums_.resize(key_limit, 0);
      tallies_.resize(key_limit + 1);
    }
    size_ = 0;
  }

  /// Adds each of `tallies` under `key_of(tally.key)`.
  template <class KeyOf>
  void add(std::span<const Tally> tallies, const KeyOf& key_of) {
    Count* sums = sums_.data();
    Tally* found = tallies_.data();
    std::size_t size = size_;
    for (const auto [old_key, count] : tallies) {
      const Count key = key_of(old_key);
      const Count before = sums[key];
      sums[key] = before + count;
      found[size].key = key;
      size += std::size_t{before == 0};
    }
    size_ = size;
  }

  /// The sums, in the order in which their keys first came. They last until start().
  std::span<Tally> finish() {
    const std::span found(tallies_.data(), size_);
    for (Tally& tally : found) tally.count = std::exchange(sums_[tally.key], 0);
    return found;
  }

 private:
  Buffer<Count> sums_;
  Buffer<Tally> tallies_;
  std::size_t size_ = 0;
};

/// Fetches the entries of a unit's first neighbours in an array that has one for each unit.
template <class Entry>
void prefetch_neighbours(const UnitGraph& graph, Count unit, const Entry* entries) {
  const std::span<const Tally> arcs = graph.arcs[unit];
  for (const Tally arc : arcs.first(std::min<std::size_t>(arcs.size(), 32))) {
    prefetch_line(entries + graph.ends.owner(arc.key));
  }
}

/// For a walk through scattered units that is at `place`: fetches, each a few units ahead of the
/// next, where their arcs are, the arcs, and their neighbours' entries.
template <class Entry>
void prefetch_walk(const UnitGraph& graph, std::span<const Count> units, std::size_t place,
                   const Entry* entries) {
  constexpr std::size_t step = 4;
  if (place + 3 * step >= units.size()) return;
  prefetch_line(&graph.arcs.starts[units[place + 3 * step]]);
  prefetch_line(entries + units[place + 3 * step]);
  prefetch_line(graph.arcs[units[place + 2 * step]].data());
  prefetch_neighbours(graph, units[place + step], entries);
}

/// A unit's edges by the ends of the blocks that they lead to.
inline void add_links(TallySheet& sheet, const UnitGraph& graph, const Partition& partition,
                      Count unit) {
  sheet.add(graph.arcs[unit], [ends = graph.ends, block_of = partition.block_of.data()](Count end) {
    return ends.make(block_of[ends.owner(end)], ends.side(end));
  });
}

}  // namespace topoforge
