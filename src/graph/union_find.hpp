#pragma once

#include <atomic>
#include <numeric>
#include <utility>

#include "topoforge/buffer.hpp"
#include "topoforge/types.hpp"

namespace topoforge {

/// Disjoint sets that many threads may join at once. A set's root is its lowest member, so the
/// outcome does not depend on the order of the joins. O(log n) amortised a call.
class UnionFind {
 public:
  explicit UnionFind(NodeId size) : parent_(size) {
    std::iota(parent_.begin(), parent_.end(), NodeId{0});
  }

  NodeId find(NodeId node) {
    while (true) {
      const NodeId parent = link(node).load(std::memory_order_relaxed);
      const NodeId grandparent = link(parent).load(std::memory_order_relaxed);
      if (parent == grandparent) return parent;
      link(node).store(grandparent, std::memory_order_relaxed);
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
      NodeId still_root = second;
      if (link(second).compare_exchange_weak(still_root, first, std::memory_order_relaxed)) {
        return true;
      }
    }
  }

 private:
  std::atomic_ref<NodeId> link(NodeId node) { return std::atomic_ref<NodeId>(parent_[node]); }

  Buffer<NodeId> parent_;
};

}  // namespace topoforge
