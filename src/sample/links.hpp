#pragma once

#include <vector>

#include "base/random.hpp"
#include "model/structure.hpp"

namespace topoforge {

/// Some of a sample's nodes with the links among them.
struct Links {
  /// Undirected, so that no two nodes get two links. The first `two_way_count` are two-way, and
  /// the rest run from source to target.
  EdgeList list;
  std::size_t two_way_count = 0;
  std::vector<Count> group_of;
  std::vector<Count> coreness;
  std::vector<Count> layer;
  /// Each node's number in the model.
  std::vector<NodeId> id_of;

  /// Gives the links' nodes their numbers in the model. Only append_edges() may follow.
  void restore_ids();

  /// Appends the edges that the links stand for, between the nodes as they are numbered here.
  void append_edges(Buffer<Edge>& edges, bool directed) const;
};

/// Pairs the link ends of the largest component's nodes, or of all others, at random within each
/// pair of groups. Loops and repeats stay in. O(n + m), parallel.
Links match_ends(const Structure& structure, bool of_largest_component, Seed seed);

}  // namespace topoforge
