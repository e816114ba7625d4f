#pragma once

#include "topoforge/graph/edge_list.hpp"
#include "topoforge/graph/graph.hpp"

namespace topoforge {

/// One stage, with its nodes in breadth-first order: each component is a range, and a search
/// through it stays in the cache.
struct StageGraph {
  Graph graph;
  /// Where each component begins, and then the end.
  Buffer<Count> component_starts;
  /// Each node's id in Stages::edges(), which is the same in all stages.
  Buffer<NodeId> names;
};

/// A simple undirected graph with its edges in random order. Each stage of a run is a prefix of
/// that order, so a search can go back as easily as forth.
class Stages {
 public:
  Stages(const EdgeList& simple, Seed seed);

  [[nodiscard]] std::size_t edge_count() const { return edges_.size(); }

  /// The first `count` edges. Nodes are numbered as the edges first touch them, so a stage has no
  /// isolated nodes and a node keeps its id in all stages.
  [[nodiscard]] std::span<const Edge> edges(std::size_t count) const {
    return std::span(edges_).first(count);
  }
  [[nodiscard]] StageGraph graph(std::size_t count) const;

  /// How many edges are in when one of them adds most nodes to the largest component.
  [[nodiscard]] std::size_t giant_leap() const;

 private:
  NodeId node_count_;
  Buffer<Edge> edges_;
};

}  // namespace topoforge
