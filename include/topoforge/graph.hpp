#pragma once

#include <compare>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "topoforge/buffer.hpp"
#include "topoforge/types.hpp"

namespace topoforge {

struct Edge {
  NodeId source;
  NodeId target;

  auto operator<=>(const Edge&) const = default;
};

/// The one spelling of an edge: an undirected one has its lower end first.
constexpr Edge canonical(Edge edge, bool directed) {
  // Not a branch, which would be mispredicted half of the time.
  const NodeId flip = (edge.source ^ edge.target) & -NodeId{!directed && edge.target < edge.source};
  return {edge.source ^ flip, edge.target ^ flip};
}

/// A multigraph on the nodes 0 to node_count - 1. An undirected edge is listed once.
struct EdgeList {
  NodeId node_count = 0;
  bool directed = false;
  Buffer<Edge> edges;
};

struct DroppedEdges {
  std::size_t loops = 0;
  std::size_t repeats = 0;
};

/// Drops loops and repeated edges, and leaves the rest canonical and sorted. O(m log m), parallel.
DroppedEdges simplify(EdgeList& list);

/// The simple graph that is left when direction is ignored.
EdgeList without_direction(EdgeList list);

struct CountedEdge {
  NodeId source;
  NodeId target;
  Count count;

  auto operator<=>(const CountedEdge&) const = default;
};

/// Replaces each source and target by its class, and counts the edges between each two classes.
/// The pairs are canonical and sorted. O(m log m), parallel.
std::vector<CountedEdge> count_edges_between(const EdgeList& list,
                                             std::span<const Count> source_class,
                                             std::span<const Count> target_class);

/// Edge ends per node. An undirected graph has the degree in both, with a loop counting twice.
struct Degrees {
  std::vector<Count> out;
  std::vector<Count> in;

  bool operator==(const Degrees&) const = default;
};

Degrees count_degrees(const EdgeList& list);

/// Cuts the list down to some nodes, given in rising order, and the edges among them.
void keep_nodes(EdgeList& list, std::span<const NodeId> nodes);

/// The name of each node, as the bytes that the input had.
class Labels {
 public:
  [[nodiscard]] NodeId size() const { return static_cast<NodeId>(starts_.size() - 1); }

  std::string_view operator[](NodeId node) const {
    return {bytes_.data() + starts_[node], starts_[node + 1] - starts_[node]};
  }

  /// Names the next node and returns its id.
  NodeId add(std::string_view label) {
    const std::size_t start = bytes_.size();
    bytes_.resize(start + label.size());
    label.copy(bytes_.data() + start, label.size());
    starts_.push_back(bytes_.size());
    return size() - 1;
  }

  void clear() {
    bytes_.clear();
    starts_.resize(1);
  }

  /// The labels of `nodes`, in that order.
  [[nodiscard]] Labels select(std::span<const NodeId> nodes) const {
    Labels selected;
    for (const NodeId node : nodes) selected.add((*this)[node]);
    return selected;
  }

 private:
  Buffer<char> bytes_;
  Buffer<std::size_t> starts_{0};
};

/// Nodes sorted into blocks that are numbered from 0, none of them empty.
struct Partition {
  std::vector<BlockId> block_of;
  BlockId blocks = 0;

  /// Each node alone in the block of its own number.
  static Partition singletons(Count size);

  /// Each node alone in the block of its place in `order`, which is a permutation.
  static Partition from_order(std::span<const Count> order);

  /// The partition into equal labels, numbered in the labels' order.
  static Partition from_labels(std::vector<Count> labels);

  /// The partition that results when this one's blocks are themselves sorted into `groups`.
  [[nodiscard]] Partition merged_by(const Partition& groups) const;
};

}  // namespace topoforge
