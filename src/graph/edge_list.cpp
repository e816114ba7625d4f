// Sorting edges is most of the work in simplifying a graph and in counting edges between classes.
// One parallel counting pass splits them by source into buckets that fit the cache. Each bucket is
// then sorted on its own with SIMD, as 64-bit keys.

#include "graph/edge_list.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <functional>
#include <numeric>

#include "base/groups.hpp"
#include "base/sort.hpp"

namespace topoforge {
namespace {

/// The canonical forms of `rename(edge)` as keys, in the bucket of their source. All renamed ends
/// lie below `id_limit`. Calls `on_place(edge, place)` at least once for each, and last with its
/// place.
template <class Rename, class OnPlace>
Groups<std::uint64_t> bucket_edges(const EdgeList& list, std::size_t id_limit, const Rename& rename,
                                   const OnPlace& on_place) {
  const std::size_t wanted = std::clamp<std::size_t>(list.edges.size() >> 13, 1, 1024);
  const auto shift = std::bit_width(id_limit / wanted);
  return group_by_key<std::uint64_t>(list.edges.size(), (id_limit >> shift) + 1,
                                     [&, edges = list.edges.data(), directed = list.directed](
                                         std::size_t index, const auto& emit) {
                                       const Edge edge = canonical(rename(edges[index]), directed);
                                       on_place(index, emit(std::size_t{edge.source} >> shift,
                                                            pack_key(edge.source, edge.target)));
                                     });
}

constexpr auto forget_place = [](std::size_t /*edge*/, Count /*place*/) {};

/// Sorts the keys, equal ones in their order, and gives each its former place, counted from
/// `first`. The sources in a bucket lie close together, which mostly leaves room for the place
/// inside the key.
void sort_with_places(std::span<std::uint64_t> keys, std::span<Count> places, Count first,
                      NodeId node_count) {
  if (keys.empty()) return;
  std::uint32_t lowest = no_node;
  std::uint32_t highest = 0;
  for (const std::uint64_t key : keys) {
    lowest = std::min(lowest, high_half(key));
    highest = std::max(highest, high_half(key));
  }
  const auto place_bits = static_cast<int>(std::bit_width(keys.size()));
  const auto target_bits = static_cast<int>(std::bit_width(node_count));
  if (static_cast<int>(std::bit_width(highest - lowest)) + target_bits + place_bits > 64) {
    std::iota(places.begin(), places.end(), first);
    std::ranges::stable_sort(places, {}, [&](Count place) { return keys[place - first]; });
    return sort_keys(keys);
  }
  for (std::size_t place = 0; place < keys.size(); ++place) {
    const std::uint64_t source = high_half(keys[place]) - lowest;
    keys[place] = (source << target_bits | low_half(keys[place])) << place_bits | place;
  }
  sort_keys(keys);
  const auto low_bits = [](std::uint64_t word, int bits) {
    return static_cast<std::uint32_t>(word & ((std::uint64_t{1} << bits) - 1));
  };
  for (std::size_t place = 0; place < keys.size(); ++place) {
    places[place] = first + low_bits(keys[place], place_bits);
    const std::uint64_t ends = keys[place] >> place_bits;
    keys[place] = pack_key(lowest + static_cast<std::uint32_t>(ends >> target_bits),
                           low_bits(ends, target_bits));
  }
}

}  // namespace

bool is_simplified(const EdgeList& list) {
  std::uint64_t previous = 0;
  for (const auto [source, target] : list.edges) {
    const std::uint64_t key = pack_key(source, target);
    if (key <= previous || source == target || (source > target && !list.directed)) return false;
    previous = key;
  }
  return true;
}

SortedEdges::SortedEdges(EdgeList& list, bool has_columns) : list_(list) {
  if (has_columns) {
    bucket_places_.resize(list.edges.size());
    sorted_places_.resize(list.edges.size());
    buckets_ = bucket_edges(
        list, list.node_count, std::identity(),
        [places = bucket_places_.data()](std::size_t edge, Count place) { places[edge] = place; });
  } else {
    buckets_ = bucket_edges(list, list.node_count, std::identity(), forget_place);
  }
  kept_.resize(buckets_.size() + 1);
  std::atomic<std::size_t> loops = 0;
  parallel_for(buckets_.size(), [&](std::size_t bucket) {
    const std::span<std::uint64_t> keys = buckets_[bucket];
    const Count first = buckets_.starts[bucket];
    if (has_columns) {
      sort_with_places(keys, std::span(sorted_places_).subspan(first, keys.size()), first,
                       list.node_count);
    } else {
      sort_keys(keys);
    }
    std::size_t own_loops = 0;
    std::size_t distinct = 0;
    for (std::size_t place = 0; place < keys.size(); ++place) {
      own_loops += is_loop(keys[place]);
      distinct += !is_loop(keys[place]) && (place == 0 || keys[place] != keys[place - 1]);
    }
    loops += own_loops;
    kept_[bucket + 1] = distinct;
  });
  std::partial_sum(kept_.begin(), kept_.end(), kept_.begin());
  dropped_ = {loops, list.edges.size() - kept_.back() - loops};
}

DroppedEdges SortedEdges::write_back() && {
  list_.edges.resize(kept_.back());
  for_each_sorted([keys = buckets_.values.data(), edges = list_.edges.data()](
                      std::size_t place, std::size_t edge, bool /*is_repeat*/) {
    edges[edge] = {high_half(keys[place]), low_half(keys[place])};
  });
  return dropped_;
}

DroppedEdges simplify(EdgeList& list) {
  return is_simplified(list) ? DroppedEdges{} : SortedEdges(list, false).write_back();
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
      forget_place);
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
