#pragma once

#include <compare>
#include <span>
#include <vector>

#include "topoforge/base/buffer.hpp"
#include "topoforge/base/types.hpp"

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

/// Drops the nodes with fewer edge ends, in one pass: those that are left may then have fewer too.
/// Returns the former id of each node that is left.
std::vector<NodeId> keep_min_degree(EdgeList& list, Count min_degree);

}  // namespace topoforge
