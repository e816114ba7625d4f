#include "measure/distributions.hpp"

#include "measure/local/degrees.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {

void Distributions::add(const Distributions& other) {
  for (const auto& [degree, nodes] : other.out_degrees) out_degrees[degree] += nodes;
  for (const auto& [degree, nodes] : other.in_degrees) in_degrees[degree] += nodes;
  for (const auto& [degree, more] : other.classes) {
    DegreeClass& own = classes[degree];
    own.nodes += more.nodes;
    own.neighbour_degree_sum += more.neighbour_degree_sum;
    own.clustering_sum += more.clustering_sum;
  }
  distances.add(other.distances.pairs_at);
}

Distributions distributions_of(const Graph& graph, const Graph& undirected,
                               std::span<const std::uint64_t> triangles, DistanceCounts distances) {
  Distributions found{.distances = std::move(distances)};
  const Buffer<std::uint64_t> neighbour_sums = neighbour_degree_sums(undirected);
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    if (graph.directed()) {
      ++found.out_degrees[graph.out().size_of(node)];
      ++found.in_degrees[graph.in().size_of(node)];
    }
    const Count degree = undirected.out().size_of(node);
    if (degree == 0) continue;
    Distributions::DegreeClass& own = found.classes[degree];
    ++own.nodes;
    own.neighbour_degree_sum += ratio(neighbour_sums[node], degree);
    if (degree > 1)
      own.clustering_sum += ratio(2 * triangles[node], std::uint64_t{degree} * (degree - 1));
  }
  return found;
}

}  // namespace topoforge
