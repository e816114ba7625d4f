#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "graph/adjacency.hpp"

namespace topoforge {

/// Breadth-first search, one level at a time. The queue keeps every visited node, so a level is a
/// slice of it, and reset() can clear just those nodes: a search costs only as much as the part of
/// the graph that it reaches.
class LevelSearch {
 public:
  /// Follows the arcs of `forward`, and also those of `backward` if given. Both must outlive the
  /// search.
  explicit LevelSearch(const Adjacency& forward, const Adjacency* backward = nullptr)
      : forward_(forward),
        backward_(backward),
        queue_(forward.size() + 1),
        unvisited_(forward.size(), 1) {}

  [[nodiscard]] bool has_visited(NodeId node) const { return unvisited_[node] == 0; }
  /// The nodes visited since the last reset(), in that order.
  [[nodiscard]] std::span<const NodeId> visited() const { return {queue_.data(), tail_}; }

  /// Calls `visit(hops, nodes)` for each distance from the root, skipping nodes that are already
  /// visited. Returns the greatest distance.
  template <class Visit>
  Count search_from(NodeId root, const Visit& visit) {
    std::size_t head = tail_;
    queue_[tail_++] = root;
    unvisited_[root] = 0;
    for (Count hops = 0;; ++hops) {
      const std::span<const NodeId> level(&queue_[head], tail_ - head);
      visit(hops, level);
      head = tail_;
      enqueue_neighbours(forward_, level);
      if (backward_ != nullptr) enqueue_neighbours(*backward_, level);
      if (head == tail_) return hops;
    }
  }
  Count search_from(NodeId root) {
    return search_from(root, [](Count /*hops*/, std::span<const NodeId> /*nodes*/) {});
  }

  void reset() {
    // One sequential fill is faster than many scattered writes.
    if (16 * tail_ > unvisited_.size()) {
      std::ranges::fill(unvisited_, 1);
    } else {
      for (const NodeId node : visited()) unvisited_[node] = 1;
    }
    tail_ = 0;
  }

 private:
  void enqueue_neighbours(const Adjacency& adjacency, std::span<const NodeId> level) {
    constexpr std::size_t lookahead = 8;
    const Count* starts = adjacency.starts.data();
    const NodeId* neighbours = adjacency.values.data();
    std::uint8_t* unvisited = unvisited_.data();
    NodeId* queue = queue_.data();
    std::size_t tail = tail_;
    for (std::size_t index = 0; index < level.size(); ++index) {
      if (index + 2 * lookahead < level.size()) {
        prefetch_line(starts + level[index + 2 * lookahead]);
        prefetch_line(neighbours + starts[level[index + lookahead]]);
      }
      const NodeId node = level[index];
      for (Count arc = starts[node], end = starts[node + 1]; arc < end; ++arc) {
        // Without a branch: every neighbour is written, and the tail moves only past a new one.
        const NodeId neighbour = neighbours[arc];
        queue[tail] = neighbour;
        tail += std::exchange(unvisited[neighbour], 0);
      }
    }
    tail_ = tail;
  }

  const Adjacency& forward_;
  const Adjacency* backward_;
  /// One longer than the nodes, since the branch-free append writes one ahead.
  Buffer<NodeId> queue_;
  std::size_t tail_ = 0;
  Buffer<std::uint8_t> unvisited_;
};

}  // namespace topoforge
