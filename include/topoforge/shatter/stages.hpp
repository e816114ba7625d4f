#pragma once

#include "topoforge/graph/edge_list.hpp"
#include "topoforge/graph/graph.hpp"

namespace topoforge {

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
  [[nodiscard]] Graph graph(std::size_t count) const;

 private:
  Buffer<Edge> edges_;
};

}  // namespace topoforge
