#pragma once

#include <vector>

#include "base/random.hpp"
#include "graph/adjacency.hpp"
#include "graph/places.hpp"
#include "topoforge/sample.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {

/// A simple graph that is being resized. Each node has the traits of the one that it is a copy of.
struct Network {
  struct Node {
    BlockId block;
    Count colour;
    bool is_in_clique;
    /// Hubs, providers and the roots of trees rank high.
    Count rank;
    /// Its number in the original's model.
    NodeId origin;
  };
  /// As in Structure: a one-way link is an arc, or runs from a provider to its customer.
  enum class Kind { two_way, one_way, sibling };
  struct Link {
    NodeId source;
    NodeId target;
    Kind kind;
  };

  std::vector<Node> nodes;
  std::vector<Link> links;
  bool directed = false;
  bool is_bipartite = false;
  /// Whether one-way links run to a lower rank, and so close no cycle.
  bool is_ranked = false;
  /// Empty, or of the nodes that have been laid over a map. Those come first.
  std::vector<Place> places{};

  [[nodiscard]] NodeId size() const { return static_cast<NodeId>(nodes.size()); }
  [[nodiscard]] bool is_tree() const { return links.size() < nodes.size(); }
  /// How many edges a link stands for.
  [[nodiscard]] std::size_t edges_of(Kind kind) const {
    return directed && kind != Kind::one_way ? 2 : 1;
  }
  [[nodiscard]] std::size_t edge_count() const;
  /// A network of the same kind without nodes.
  [[nodiscard]] Network blank() const { return {{}, {}, directed, is_bipartite, is_ranked}; }
  [[nodiscard]] EdgeList without_direction() const;
  /// Of a connected network, without direction.
  [[nodiscard]] double mean_hops() const;
  /// The links by which a path can go on from a node that it has reached, on average.
  [[nodiscard]] double branching() const;

  void append(const Network& other);
  /// Drops loops and repeats, and turns one-way links to follow the ranks where they must.
  void simplify();
  /// Ties each piece to the largest by one more link at its highest node.
  void connect(Random& random);
  /// Adds or removes links until there are so many edges, or as nearly as a simple connected graph
  /// allows. New links close short cycles if `is_flat`, and otherwise follow the degrees.
  void set_edge_count(std::size_t edges, bool is_flat, Random& random);
};

/// A hub has more than three times the mean degree, which chance alone hardly gives.
inline double least_hub_degree(const Adjacency& graph) {
  return 3 * ratio(graph.values.size(), graph.size());
}

/// A breadth-first search.
struct Search {
  Search(const Adjacency& graph, std::vector<NodeId> roots);

  std::vector<NodeId> order;
  /// From the nearest root, or -1.
  std::vector<int> hops;
};

/// The components of an exact or faithful sample of the model, from the largest down.
std::vector<Network> components_of(const Sample& sample, const Model& model);

}  // namespace topoforge
