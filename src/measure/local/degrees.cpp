#include "measure/local/degrees.hpp"

#include <cmath>
#include <vector>

#include "topoforge/statistics.hpp"

namespace topoforge {

double DegreeMoments::scaled_spread() const {
  return std::sqrt(static_cast<double>(arcs_ * source_squares_ - sources_ * sources_) *
                   static_cast<double>(arcs_ * target_squares_ - targets_ * targets_));
}

double DegreeMoments::assortativity(Wide products) const {
  return ratio(arcs_ * products - sources_ * targets_, scaled_spread());
}

double DegreeMoments::products(double assortativity) const {
  return ratio(sources_ * targets_, arcs_) + assortativity * spread();
}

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

std::vector<DegreeClass> sums_by_degree(const Graph& graph,
                                        std::span<const std::uint64_t> triangles) {
  const Buffer<std::uint64_t> neighbour_sums = neighbour_degree_sums(graph);
  std::vector<Count> class_of(std::size_t{max_degree(graph)} + 1, no_node);
  std::vector<DegreeClass> classes;
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    const Count degree = graph.out().size_of(node);
    if (degree == 0) continue;
    if (class_of[degree] == no_node) {
      class_of[degree] = static_cast<Count>(classes.size());
      classes.push_back({degree});
    }
    DegreeClass& sums = classes[class_of[degree]];
    ++sums.nodes;
    sums.neighbour_degrees += neighbour_sums[node];
    sums.triangles += triangles.empty() ? 0 : triangles[node];
  }
  std::ranges::sort(classes, {}, &DegreeClass::degree);
  return classes;
}

DegreeCorrelations degree_correlations(const Graph& graph) {
  DegreeMoments moments;
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    moments.add_nodes(1, graph.out().size_of(node), graph.in().size_of(node));
  }
  DegreeMoments::Wide products = 0;
  std::uint64_t nodes = 0;
  double node_total = 0;
  Moments by_degree;
  for (const DegreeClass& sums : sums_by_degree(graph)) {
    products += DegreeMoments::Wide{sums.degree} * sums.neighbour_degrees;
    nodes += sums.nodes;
    node_total += ratio(sums.neighbour_degrees, sums.degree);
    by_degree.add(ratio(sums.neighbour_degrees, sums.ends()));
  }
  return {.assortativity = moments.assortativity(products),
          .neighbour_degree = ratio(node_total, nodes),
          .knn = by_degree.mean()};
}

}  // namespace topoforge
