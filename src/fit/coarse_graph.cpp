// Coarsening. A block model's score depends only on counts: the edges between blocks, and each
// block's nodes and degrees. Contracting a set of nodes into a supernode adds those counts up and
// loses none, so moving the supernode changes the score exactly as moving all of its nodes would.
// One kind of move therefore serves single nodes, twins, clusters and whole blocks.

#include "fit/coarse_graph.hpp"

#include <tsl/robin_map.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "base/random.hpp"
#include "base/sort.hpp"
#include "graph/twins.hpp"

namespace topoforge {
namespace {

/// Numbers keys in the order in which they first come.
class KeyNumbers {
 public:
  Count operator()(std::uint64_t key) { return numbers_.try_emplace(key, size()).first->second; }
  [[nodiscard]] Count size() const { return static_cast<Count>(numbers_.size()); }

 private:
  tsl::robin_map<std::uint64_t, Count, MixedHash> numbers_;
};

/// The list `fill(accumulator, group)` of each group, built in parallel. All lists together have at
/// most `most_entries` entries.
template <class Fill>
Groups<KeyCount> accumulate_lists(std::size_t groups, std::size_t most_entries, const Fill& fill) {
  const std::size_t parts = std::clamp<std::size_t>(most_entries >> 14, 1, groups);
  const std::size_t part_size = divide_up(groups, parts);
  std::vector<SparseAccumulator> accumulators(thread_count());
  Groups<KeyCount> result;
  result.starts.resize(groups + 1);
  result.values.reserve(most_entries);
  const auto accumulate_part = [&](std::size_t part) {
    std::vector<KeyCount> entries;
    const std::size_t end = std::min(groups, (part + 1) * part_size);
    for (std::size_t group = part * part_size; group < end; ++group) {
      const std::span<const KeyCount> own =
          fill(accumulators[thread_index()], static_cast<Count>(group));
      entries.insert(entries.end(), own.begin(), own.end());
      result.starts[group + 1] = static_cast<Count>(own.size());
    }
    return entries;
  };
  parallel_in_order(parts, 4 * thread_count(), accumulate_part,
                    [&](std::size_t /*part*/, const std::vector<KeyCount>& entries) {
                      result.values.insert(result.values.end(), entries.begin(), entries.end());
                    });
  std::partial_sum(result.starts.begin(), result.starts.end(), result.starts.begin());
  return result;
}

}  // namespace

CoarseGraph coarse_graph_of(const EdgeList& graph, bool with_degree_classes) {
  const ArcKeys keys{Count{graph.directed}};
  CoarseGraph supernodes{.keys = keys, .inner = std::vector<Count>(graph.node_count)};
  supernodes.arcs = group_by_key<KeyCount>(
      graph.edges.size(), graph.node_count, [&](std::size_t index, const auto& emit) {
        const auto [source, target] = graph.edges[index];
        if (source == target) return;
        emit(source, KeyCount{keys.make(target, 0), 1});
        emit(target, KeyCount{keys.make(source, keys.reversed(0)), 1});
      });
  for (const auto [source, target] : graph.edges) {
    if (source == target) supernodes.inner[source] += graph.directed ? 1 : 2;
  }

  const Degrees degrees = count_degrees(graph);
  KeyNumbers class_of;
  for (NodeId node = 0; node < graph.node_count; ++node) {
    const Totals totals{1, degrees.out[node], graph.directed ? degrees.in[node] : 0};
    supernodes.totals.push_back(totals);
    Buffer<KeyCount>& classes = supernodes.classes.values;
    classes.push_back({class_of(pack_key(0, with_degree_classes ? totals.out : 0)), 1});
    if (with_degree_classes && graph.directed)
      classes.push_back({class_of(pack_key(1, totals.in)), 1});
    supernodes.classes.starts.push_back(static_cast<Count>(classes.size()));
  }
  supernodes.class_count = class_of.size();
  return supernodes;
}

CoarseGraph contract(const CoarseGraph& graph, const Partition& partition) {
  const ArcKeys keys = graph.keys;
  const Groups<Count> members = group_indices(partition.block_of, partition.blocks);
  CoarseGraph coarse{.keys = keys,
                     .inner = std::vector<Count>(partition.blocks),
                     .totals = std::vector<Totals>(partition.blocks),
                     .class_count = graph.class_count};
  const std::size_t key_limit = std::size_t{partition.blocks} * keys.directions();
  coarse.arcs = accumulate_lists(
      partition.blocks, graph.arcs.values.size(), [&](SparseAccumulator& accumulator, Count block) {
        accumulator.start(key_limit);
        Count inner = 0;
        Totals totals;
        for (Count place = members.starts[block]; place < members.starts[block + 1]; ++place) {
          if (graph.outgrows_cache()) {
            prefetch_walk(graph, members.values, place, partition.block_of.data());
            const Count ahead = members.values[std::min(place + 8, graph.size() - 1)];
            prefetch_line(&graph.inner[ahead]);
            prefetch_line(&graph.totals[ahead]);
          }
          const Count supernode = members.values[place];
          add_links(accumulator, graph, partition, supernode);
          inner += graph.inner[supernode];
          totals = totals + graph.totals[supernode];
        }
        coarse.inner[block] = inner;
        coarse.totals[block] = totals;
        const std::span<KeyCount> links = accumulator.finish();
        std::size_t kept = 0;
        for (const KeyCount link : links) {
          if (keys.neighbour(link.key) != block) links[kept++] = link;
          if (link.key == keys.make(block, 0)) coarse.inner[block] += link.count;
        }
        return links.first(kept);
      });
  coarse.classes = accumulate_lists(
      partition.blocks, graph.classes.values.size(),
      [&](SparseAccumulator& accumulator, Count block) {
        accumulator.start(graph.class_count);
        for (Count place = members.starts[block]; place < members.starts[block + 1]; ++place) {
          if (graph.outgrows_cache() && place + 16 < graph.size()) {
            prefetch_line(&graph.classes.starts[members.values[place + 16]]);
            prefetch_line(graph.classes[members.values[place + 8]].data());
          }
          accumulator.add(graph.classes[members.values[place]], std::identity());
        }
        return accumulator.finish();
      });
  return coarse;
}

Partition group_twins(const CoarseGraph& graph) {
  // Inner edges make a supernode prefer a block of its own, so such a supernode has no twin.
  const Partition twins = find_twins(
      graph.arcs, [](KeyCount arc) { return pack_key(arc.key, arc.count); },
      [&](Count supernode) { return graph.inner[supernode] == 0; });

  std::vector<Totals> totals(twins.blocks);
  for (Count supernode = 0; supernode < graph.size(); ++supernode) {
    totals[twins.block_of[supernode]] = totals[twins.block_of[supernode]] + graph.totals[supernode];
  }
  // There are few different totals, so those are sorted and the groups only counted into place.
  KeyNumbers ends_numbers;
  KeyNumbers numbers;
  std::vector<Totals> different;
  std::vector<Count> rank_of(twins.blocks);
  for (Count group = 0; group < twins.blocks; ++group) {
    const auto [nodes, out, in] = totals[group];
    rank_of[group] = numbers(pack_key(ends_numbers(pack_key(out, in)), nodes));
    if (rank_of[group] == different.size()) different.push_back(totals[group]);
  }
  std::vector<Count> order = Partition::singletons(numbers.size()).block_of;
  std::ranges::sort(order, std::greater(), [&](Count number) {
    const auto [nodes, out, in] = different[number];
    return std::pair(pack_key(out + in, out), nodes);
  });
  const Partition ranks = Partition::from_order(order);
  for (Count& rank : rank_of) rank = ranks.block_of[rank];
  return twins.merged_by(Partition::from_order(group_indices(rank_of, ranks.blocks).values));
}

}  // namespace topoforge
