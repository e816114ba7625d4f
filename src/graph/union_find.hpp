#pragma once

#include <atomic>
#include <numeric>
#include <utility>

#include "topoforge/buffer.hpp"
#include "topoforge/types.hpp"

namespace topoforge {

/// Lock-free union-find with path halving, in amortised O(log n) per call. A join hangs the higher
/// root under the lower by compare-and-swap, and tries again if another thread got there first.
/// Parents only ever decrease, so no cycle can form, and a set's root is its lowest member whatever
/// the order of the joins.
class UnionFind {
 public:
  explicit UnionFind(NodeId size) : parent_(size) {
    std::iota(parent_.begin(), parent_.end(), NodeId{0});
  }

  NodeId find(NodeId node) {
    while (true) {
      const NodeId parent = parent_of(node).load(std::memory_order_relaxed);
      const NodeId grandparent = parent_of(parent).load(std::memory_order_relaxed);
      if (parent == grandparent) return parent;
      parent_of(node).store(grandparent, std::memory_order_relaxed);
      node = grandparent;
    }
  }

  /// False if the two were in one set already.
  bool join(NodeId first, NodeId second) {
    while (true) {
      first = find(first);
      second = find(second);
      if (first == second) return false;
      if (second < first) std::swap(first, second);
      NodeId expected_parent = second;
      if (parent_of(second).compare_exchange_weak(expected_parent, first,
                                                  std::memory_order_relaxed)) {
        return true;
      }
    }
  }

 private:
  std::atomic_ref<NodeId> parent_of(NodeId node) { return std::atomic_ref<NodeId>(parent_[node]); }

  Buffer<NodeId> parent_;
};

}  // namespace topoforge
