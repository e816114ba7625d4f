#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "topoforge/graph.hpp"

namespace topoforge {

/// The components of a graph while links are added to it one by one, by union by size with path
/// halving. Unlike UnionFind it knows the sizes, and is for one thread.
class GrowingComponents {
 public:
  explicit GrowingComponents(NodeId nodes) : parent_(nodes, -1) {}

  /// The nodes in the largest component.
  [[nodiscard]] Count largest() const { return static_cast<Count>(largest_); }

  void add(Edge link) {
    std::int32_t larger = root_of(static_cast<std::int32_t>(link.source));
    std::int32_t smaller = root_of(static_cast<std::int32_t>(link.target));
    if (larger == smaller) return;
    const std::int32_t exchange =
        (larger ^ smaller) & -std::int32_t{parent_[smaller] < parent_[larger]};
    larger ^= exchange;  // Not a branch, which would often be mispredicted.
    smaller ^= exchange;
    parent_[larger] += std::exchange(parent_[smaller], larger);
    largest_ = std::max(largest_, -parent_[larger]);
  }

  void prefetch(Edge link) const {
    prefetch_line(&parent_[link.source]);
    prefetch_line(&parent_[link.target]);
  }

 private:
  std::int32_t root_of(std::int32_t node) {
    while (parent_[node] >= 0) {
      const std::int32_t parent = parent_[node];
      if (parent_[parent] < 0) return parent;
      node = parent_[node] = parent_[parent];
    }
    return node;
  }

  /// A root holds the size of its component instead, negated.
  Buffer<std::int32_t> parent_;
  std::int32_t largest_ = 1;
};

}  // namespace topoforge
