#include "measure/local/degrees.hpp"

#include <cmath>
#include <vector>

#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

/// In whole numbers, so that a constant degree gives a variance of exactly 0.
double assortativity(const Graph& graph, std::span<const std::uint64_t> neighbour_sums) {
  using Wide = __int128_t;
  Wide tails = 0;
  Wide tail_squares = 0;
  Wide heads = 0;
  Wide head_squares = 0;
  Wide products = 0;
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    const Wide out = graph.out().size_of(node);
    const Wide in = graph.in().size_of(node);
    tails += out * out;
    tail_squares += out * out * out;
    heads += in * in;
    head_squares += in * in * in;
    products += out * neighbour_sums[node];
  }
  const Wide arcs = graph.arc_count();
  return ratio(arcs * products - tails * heads,
               std::sqrt(static_cast<double>(arcs * tail_squares - tails * tails) *
                         static_cast<double>(arcs * head_squares - heads * heads)));
}

}  // namespace

Buffer<std::uint64_t> neighbour_degree_sums(const Graph& graph) {
  Buffer<std::uint64_t> sums(graph.node_count());
  parallel_chunks(sums.size(), 1 << 13, [&](std::size_t begin, std::size_t end) {
    const Adjacency& in = graph.in();
    for (std::size_t node = begin; node < end; ++node) {
      std::uint64_t sum = 0;
      for (const NodeId neighbour : graph.out()[node]) sum += in.size_of(neighbour);
      sums[node] = sum;
    }
  });
  return sums;
}

Count max_degree(const Graph& graph) {
  Count most = 0;
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    const Count in = graph.directed() ? graph.in().size_of(node) : 0;
    most = std::max(most, graph.out().size_of(node) + in);
  }
  return most;
}

DegreeCorrelations degree_correlations(const Graph& graph) {
  const Buffer<std::uint64_t> sums = neighbour_degree_sums(graph);
  struct DegreeClass {
    std::uint64_t nodes = 0;
    std::uint64_t neighbour_sum = 0;
  };
  std::vector<DegreeClass> classes(std::size_t{max_degree(graph)} + 1);
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    DegreeClass& of_degree = classes[graph.out().size_of(node)];
    ++of_degree.nodes;
    of_degree.neighbour_sum += sums[node];
  }

  double node_total = 0;
  Moments by_degree;
  for (std::size_t degree = 1; degree < classes.size(); ++degree) {
    const auto [nodes, neighbour_sum] = classes[degree];
    if (nodes == 0) continue;
    node_total += ratio(neighbour_sum, degree);
    by_degree.add(ratio(neighbour_sum, degree * nodes));
  }
  return {.assortativity = assortativity(graph, sums),
          .neighbour_degree = ratio(node_total, graph.node_count() - classes[0].nodes),
          .knn = by_degree.mean()};
}

}  // namespace topoforge
