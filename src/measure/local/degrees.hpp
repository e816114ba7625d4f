#pragma once

#include <vector>

#include "graph/adjacency.hpp"

namespace topoforge {

/// The most edge ends at one node, in and out together.
Count max_degree(const Graph& graph);

/// Sums over the nodes of one out-degree.
struct DegreeClass {
  Count degree = 0;
  std::uint64_t nodes = 0;
  /// Of their out-neighbours' in-degrees.
  std::uint64_t neighbour_degrees = 0;
  std::uint64_t triangles = 0;

  [[nodiscard]] std::uint64_t ends() const { return nodes * degree; }
};

/// What one triangle adds to the local clustering coefficient of a node of this degree.
constexpr double clustering_per_triangle(Count degree) {
  return degree > 1 ? 2.0 / degree / (degree - 1) : 0;
}

/// The classes of the degrees above 0 that occur, in rising order. `triangles` are those at each
/// node, if their sums are wanted. O(n + m), parallel.
std::vector<DegreeClass> sums_by_degree(const Graph& graph,
                                        std::span<const std::uint64_t> triangles = {});

/// What the degrees alone fix of assortativity. The rest is linear in one sum: that over the arcs
/// of the source's out-degree times the target's in-degree. The moments are whole numbers, so that
/// a constant degree gives a variance of exactly 0.
class DegreeMoments {
 public:
  using Wide = __int128_t;

  void add_nodes(Count nodes, Count out, Count in) {
    const std::uint64_t out_ends = std::uint64_t{nodes} * out;
    const std::uint64_t in_ends = std::uint64_t{nodes} * in;
    arcs_ += out_ends;
    sources_ += Wide{out_ends} * out;
    source_squares_ += Wide{out_ends} * out * out;
    targets_ += Wide{in_ends} * in;
    target_squares_ += Wide{in_ends} * in * in;
  }

  [[nodiscard]] double arcs() const { return static_cast<double>(arcs_); }
  /// How much the sum of products rises as assortativity rises by 1.
  [[nodiscard]] double spread() const { return scaled_spread() / arcs(); }
  [[nodiscard]] double assortativity(Wide products) const;
  /// The sum of products that gives this assortativity.
  [[nodiscard]] double products(double assortativity) const;

 private:
  [[nodiscard]] double scaled_spread() const;

  Wide arcs_ = 0;
  Wide sources_ = 0;
  Wide source_squares_ = 0;
  Wide targets_ = 0;
  Wide target_squares_ = 0;
};

/// For each node, the sum of its out-neighbours' in-degrees.
Buffer<std::uint64_t> neighbour_degree_sums(const Graph& graph);

struct DegreeCorrelations {
  /// Pearson's correlation, over the arcs, of the tail's out-degree with the head's in-degree
  /// (Newman, Phys. Rev. E 67, 026126). Undefined if either is constant.
  double assortativity = undefined;
  /// The mean, over nodes with out-neighbours, of those neighbours' mean in-degree.
  double neighbour_degree = undefined;
  /// The same mean taken within each out-degree that occurs, and then over those degrees.
  double knn = undefined;
};

/// O(n + m), parallel.
DegreeCorrelations degree_correlations(const Graph& graph);

}  // namespace topoforge
