// Sorting edges is most of the work in simplifying a graph and in counting edges between classes.
// One parallel counting pass splits them by source into buckets that fit the cache. Each bucket is
// then sorted on its own with SIMD, as 64-bit keys.

#include "graph/edge_list.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>
#include <utility>

#include "base/groups.hpp"
#include "base/sort.hpp"

namespace topoforge {
namespace {

/// Puts `make_item(key, index)` for each edge into the bucket of its source, where the key is the
/// canonical form of `rename(edge)`. All renamed ends lie below `id_limit`.
template <class Rename, class MakeItem>
auto bucket_edges(const EdgeList& list, std::size_t id_limit, const Rename& rename,
                  const MakeItem& make_item) {
  const std::size_t wanted = std::clamp<std::size_t>(list.edges.size() >> 13, 1, 1024);
  const auto shift = std::bit_width(id_limit / wanted);
  return group_by_key<decltype(make_item(0, 0))>(
      list.edges.size(), (id_limit >> shift) + 1,
      [&, edges = list.edges.data(), directed = list.directed](std::size_t index,
                                                               const auto& emit) {
        const Edge edge = canonical(rename(edges[index]), directed);
        emit(std::size_t{edge.source} >> shift,
             make_item(pack_key(edge.source, edge.target), index));
      });
}

constexpr auto key_alone = [](std::uint64_t key, std::size_t /*index*/) { return key; };
constexpr auto key_with_index = [](std::uint64_t key, std::size_t index) {
  return IndexedKey{index, key};
};

std::uint64_t key_of(std::uint64_t key) {
  return key;
}
std::uint64_t key_of(const IndexedKey& item) {
  return item.key;
}

/// Input is often sorted already, so check before sorting. On unsorted input the check ends early.
bool is_simplified(const EdgeList& list) {
  std::uint64_t previous = 0;
  for (const auto [source, target] : list.edges) {
    const std::uint64_t key = pack_key(source, target);
    if (key <= previous || source == target || (source > target && !list.directed)) return false;
    previous = key;
  }
  return true;
}

/// Sorts the buckets, and replaces the list's edges by their distinct keys that are no loops.
/// Calls `keep(item, edge)` for each item that is no loop, with the edge that it has become.
template <class Item, class Keep>
DroppedEdges keep_distinct(Groups<Item>& buckets, EdgeList& list, const Keep& keep) {
  const auto is_loop = [](std::uint64_t key) { return high_half(key) == low_half(key); };
  constexpr std::uint64_t no_key = pack_key(no_node, no_node);
  std::vector<std::size_t> kept(buckets.size() + 1);
  std::vector<std::size_t> loops(buckets.size());
  parallel_for(buckets.size(), [&](std::size_t bucket) {
    sort_keys(buckets[bucket]);
    std::size_t own_loops = 0;
    std::size_t distinct = 0;
    std::uint64_t previous = no_key;
    for (const Item& item : buckets[bucket]) {
      const std::uint64_t key = key_of(item);
      own_loops += is_loop(key);
      distinct += key != std::exchange(previous, key) && !is_loop(key);
    }
    loops[bucket] = own_loops;
    kept[bucket + 1] = distinct;
  });
  std::partial_sum(kept.begin(), kept.end(), kept.begin());

  DroppedEdges dropped{.loops = std::reduce(loops.begin(), loops.end())};
  dropped.repeats = list.edges.size() - kept.back() - dropped.loops;
  list.edges.resize(kept.back());
  parallel_for(buckets.size(), [&](std::size_t bucket) {
    std::size_t next = kept[bucket];
    std::uint64_t previous = no_key;
    for (const Item& item : buckets[bucket]) {
      const std::uint64_t key = key_of(item);
      if (is_loop(key)) continue;
      if (key != std::exchange(previous, key)) list.edges[next++] = {high_half(key), low_half(key)};
      keep(item, next - 1);
    }
  });
  return dropped;
}

}  // namespace

DroppedEdges simplify(EdgeList& list) {
  if (is_simplified(list)) return {};
  auto buckets = bucket_edges(list, list.node_count, std::identity(), key_alone);
  return keep_distinct(buckets, list, [](std::uint64_t /*key*/, std::size_t /*edge*/) {});
}

DroppedEdges simplify(EdgeList& list, EdgeOrigins& origins) {
  if (is_simplified(list)) return {};
  auto buckets = bucket_edges(list, list.node_count, std::identity(), key_with_index);
  origins.first.assign(list.edges.size(), no_node);
  origins.next.assign(list.edges.size(), no_node);
  const DroppedEdges dropped =
      keep_distinct(buckets, list, [&](const IndexedKey& item, std::size_t edge) {
        // A repeat follows the edge that it repeats in the sorted bucket.
        Count& link =
            origins.first[edge] == no_node ? origins.first[edge] : origins.next[(&item - 1)->index];
        link = static_cast<Count>(item.index);
      });
  origins.first.resize(list.edges.size());
  return dropped;
}

EdgeList without_direction(EdgeList list) {
  list.directed = false;
  simplify(list);
  return list;
}

std::vector<CountedEdge> count_edges_between(const EdgeList& list,
                                             std::span<const Count> source_class,
                                             std::span<const Count> target_class) {
  if (list.edges.empty()) return {};
  const Count top_class = std::max(std::ranges::max(source_class), std::ranges::max(target_class));
  auto buckets = bucket_edges(
      list, std::size_t{top_class} + 1,
      [&](Edge edge) {
        return Edge{source_class[edge.source], target_class[edge.target]};
      },
      key_alone);
  parallel_for(buckets.size(), [&](std::size_t bucket) { sort_keys(buckets[bucket]); });

  std::vector<CountedEdge> counts;
  for (const std::uint64_t key : buckets.values) {
    if (counts.empty() || key != pack_key(counts.back().source, counts.back().target)) {
      counts.push_back({high_half(key), low_half(key), 0});
    }
    ++counts.back().count;
  }
  return counts;
}

void keep_nodes(EdgeList& list, std::span<const NodeId> nodes) {
  if (nodes.size() == list.node_count) return;
  Buffer<NodeId> new_id(list.node_count, no_node);
  for (NodeId place = 0; place < nodes.size(); ++place) new_id[nodes[place]] = place;
  for (Edge& edge : list.edges) edge = {new_id[edge.source], new_id[edge.target]};
  std::erase_if(list.edges,
                [](Edge edge) { return edge.source == no_node || edge.target == no_node; });
  list.node_count = static_cast<NodeId>(nodes.size());
}

Degrees count_degrees(const EdgeList& list) {
  Degrees degrees{std::vector<Count>(list.node_count), std::vector<Count>(list.node_count)};
  std::vector<Count>& heads = list.directed ? degrees.in : degrees.out;
  for (const Edge edge : list.edges) {
    ++degrees.out[edge.source];
    ++heads[edge.target];
  }
  if (!list.directed) degrees.in = degrees.out;
  return degrees;
}

}  // namespace topoforge
