#include "topoforge/graph.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/groups.hpp"
#include "base/sort.hpp"

namespace topoforge {
namespace {

/// The canonical forms of `rename(edge)` as keys, in rising buckets that mostly fit the cache and
/// are still to be sorted one by one. All renamed ends lie below `id_limit`.
template <class Rename>
Groups<std::uint64_t> bucket_edges(const EdgeList& list, std::size_t id_limit,
                                   const Rename& rename) {
  const std::size_t wanted = std::clamp<std::size_t>(list.edges.size() >> 13, 1, 1024);
  const auto shift = std::bit_width(id_limit / wanted);
  return group_by_key<std::uint64_t>(list.edges.size(), (id_limit >> shift) + 1,
                                     [&, edges = list.edges.data(), directed = list.directed](
                                         std::size_t index, const auto& emit) {
                                       const Edge edge = canonical(rename(edges[index]), directed);
                                       emit(std::size_t{edge.source} >> shift,
                                            pack_key(edge.source, edge.target));
                                     });
}

/// Many files are. On others this stops within a few edges.
bool is_simplified(const EdgeList& list) {
  std::uint64_t previous = 0;
  for (const auto [source, target] : list.edges) {
    const std::uint64_t key = pack_key(source, target);
    if (key <= previous || source == target || (source > target && !list.directed)) return false;
    previous = key;
  }
  return true;
}

}  // namespace

DroppedEdges simplify(EdgeList& list) {
  if (is_simplified(list)) return {};
  auto buckets = bucket_edges(list, list.node_count, [](Edge edge) { return edge; });
  std::vector<std::size_t> kept(buckets.size() + 1);
  std::vector<std::size_t> loops(buckets.size());
  parallel_for(buckets.size(), [&](std::size_t bucket) {
    const auto keys = buckets[bucket];
    sort_keys(keys);
    std::size_t count = 0;
    std::uint64_t previous = pack_key(no_node, no_node);
    for (const std::uint64_t key : keys) {
      if (high_half(key) == low_half(key)) {
        ++loops[bucket];
      } else if (key != previous) {
        keys[count++] = previous = key;
      }
    }
    kept[bucket + 1] = count;
  });
  std::partial_sum(kept.begin(), kept.end(), kept.begin());

  DroppedEdges dropped{.loops = std::reduce(loops.begin(), loops.end())};
  dropped.repeats = list.edges.size() - kept.back() - dropped.loops;
  list.edges.resize(kept.back());
  parallel_for(buckets.size(), [&](std::size_t bucket) {
    std::ranges::transform(buckets[bucket].first(kept[bucket + 1] - kept[bucket]),
                           list.edges.data() + kept[bucket], [](std::uint64_t key) {
                             return Edge{high_half(key), low_half(key)};
                           });
  });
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
  auto buckets = bucket_edges(list, std::size_t{top_class} + 1, [&](Edge edge) {
    return Edge{source_class[edge.source], target_class[edge.target]};
  });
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

std::vector<NodeId> keep_min_degree(EdgeList& list, Count min_degree) {
  const Degrees degrees = count_degrees(list);
  std::vector<NodeId> kept;
  for (NodeId node = 0; node < list.node_count; ++node) {
    if (degrees.out[node] + (list.directed ? degrees.in[node] : 0) >= min_degree)
      kept.push_back(node);
  }
  keep_nodes(list, kept);
  return kept;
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
