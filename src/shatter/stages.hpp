#pragma once

#include "graph/components.hpp"

namespace topoforge {

/// One stage, with its nodes in breadth-first order: each component is a range, and a search
/// through it stays in the cache.
struct StageGraph {
  Graph graph;
  BreadthFirstOrder order;
  /// Each node's id in the whole graph.
  Buffer<NodeId> names;
};

/// The stage of all these edges, in any order. O(n + m).
StageGraph stage_of(NodeId node_count, std::span<const Edge> edges);

struct TimedArc {
  NodeId neighbour;
  /// The edge's place in the order.
  Count time;
};

/// A simple undirected graph with its edges in random order. Each stage of a run is a prefix of
/// that order, so a search can go back as easily as forth.
class Stages {
 public:
  Stages(const EdgeList& simple, Seed seed);

  [[nodiscard]] std::size_t edge_count() const { return edges_.size(); }

  /// The first `count` edges and the nodes that they touch. O(n + count) at most.
  [[nodiscard]] StageGraph graph(std::size_t count) const;

  /// How many edges are in when one of them adds most nodes to the largest component.
  [[nodiscard]] std::size_t giant_leap() const;

 private:
  void number_by_insertion(NodeId node_count);

  Buffer<Edge> edges_;
  /// The time of each node's first edge, or no_node.
  Buffer<Count> first_times_;
  /// If the nodes are numbered by insertion, each one's id in the whole graph.
  Buffer<NodeId> names_;
  /// If not, each node's arcs in the order of insertion, so that a stage has a prefix of each list.
  Groups<TimedArc> arcs_;
};

}  // namespace topoforge
