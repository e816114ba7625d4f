#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "graph/adjacency.hpp"

namespace topoforge {

/// Breadth-first searches, each of which costs only as much as the part that it reaches.
class LevelSearch {
 public:
  /// Follows the arcs of `forth`, and also those of `back` if given. Both must outlive the search.
  explicit LevelSearch(const Adjacency& forth, const Adjacency* back = nullptr)
      : forth_(forth), back_(back), queue_(forth.size() + 1), unseen_(forth.size(), 1) {}

  [[nodiscard]] bool has_met(NodeId node) const { return unseen_[node] == 0; }
  /// The nodes met since the last forget(), in that order.
  [[nodiscard]] std::span<const NodeId> met() const { return {queue_.data(), tail_}; }

  /// Calls `visit(hops, nodes)` for each distance from the root, passing over the nodes met before.
  /// Returns the last distance.
  template <class Visit>
  Count spread(NodeId root, const Visit& visit) {
    std::size_t head = tail_;
    unseen_[queue_[tail_++] = root] = 0;
    for (Count hops = 0;; ++hops) {
      const std::span<const NodeId> level(&queue_[head], tail_ - head);
      visit(hops, level);
      head = tail_;
      meet_neighbours(forth_, level);
      if (back_ != nullptr) meet_neighbours(*back_, level);
      if (head == tail_) return hops;
    }
  }
  Count spread(NodeId root) {
    return spread(root, [](Count /*hops*/, std::span<const NodeId> /*nodes*/) {});
  }

  void forget() {
    if (16 * tail_ > unseen_.size()) {
      std::ranges::fill(unseen_, 1);
    } else {
      for (const NodeId node : met()) unseen_[node] = 1;
    }
    tail_ = 0;
  }

 private:
  void meet_neighbours(const Adjacency& adjacency, std::span<const NodeId> level) {
    constexpr std::size_t lookahead = 8;
    const Count* starts = adjacency.starts.data();
    const NodeId* neighbours = adjacency.values.data();
    std::uint8_t* unseen = unseen_.data();
    NodeId* queue = queue_.data();
    std::size_t tail = tail_;
    for (std::size_t place = 0; place < level.size(); ++place) {
      if (place + 2 * lookahead < level.size()) {
        prefetch_line(starts + level[place + 2 * lookahead]);
        prefetch_line(neighbours + starts[level[place + lookahead]]);
      }
      const NodeId node = level[place];
      for (Count arc = starts[node], end = starts[node + 1]; arc < end; ++arc) {
        tail += std::exchange(unseen[queue[tail] = neighbours[arc]], 0);
      }
    }
    tail_ = tail;
  }

  const Adjacency& forth_;
  const Adjacency* back_;
  /// One longer than the nodes, since the branch-free append writes one ahead.
  Buffer<NodeId> queue_;
  std::size_t tail_ = 0;
  Buffer<std::uint8_t> unseen_;
};

}  // namespace topoforge
