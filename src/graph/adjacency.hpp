#pragma once

#include <span>
#include <utility>

#include "base/groups.hpp"
#include "topoforge/graph.hpp"

namespace topoforge {

/// Each node's neighbours, in the order of the edges that they came from.
using Adjacency = Groups<NodeId>;

/// An immutable graph for traversal. In an undirected graph, in() and out() are the same lists,
/// so an algorithm for directed graphs needs no special case for it.
class Graph {
 public:
  /// O(n + m), parallel.
  Graph(NodeId node_count, std::span<const Edge> edges, bool directed);
  explicit Graph(const EdgeList& list) : Graph(list.node_count, list.edges, list.directed) {}
  /// Undirected, from lists that have each edge at both of its ends.
  explicit Graph(Adjacency symmetric) : directed_(false), out_(std::move(symmetric)) {}

  [[nodiscard]] bool directed() const { return directed_; }
  [[nodiscard]] NodeId node_count() const { return static_cast<NodeId>(out_.size()); }
  /// Twice the edges if the graph is undirected.
  [[nodiscard]] std::size_t arc_count() const { return out_.values.size(); }

  [[nodiscard]] const Adjacency& out() const { return out_; }
  [[nodiscard]] const Adjacency& in() const { return directed_ ? in_ : out_; }

 private:
  bool directed_;
  Adjacency out_;
  Adjacency in_;
};

/// The links of a simple undirected graph, each from its lower end.
Buffer<Edge> links_of(const Adjacency& adjacency);

/// The nodes of each degree, from 0 to the highest.
Groups<NodeId> nodes_by_degree(const Adjacency& adjacency);

}  // namespace topoforge
