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
  link_failure.add(other.link_failure);
  attack.add(other.attack);
  for (const auto& [load, links] : other.link_loads) link_loads[load] += links;
  for (const auto& [name, items_of_value] : other.spreads) {
    for (const auto& [value, items] : items_of_value) spreads[name][value] += items;
  }
}

Distributions distributions_of(const Graph& graph, const Graph& undirected,
                               std::span<const std::uint64_t> triangles, DistanceCounts distances) {
  Distributions found{.distances = std::move(distances)};
  for (NodeId node = 0; graph.directed() && node < graph.node_count(); ++node) {
    ++found.out_degrees[graph.out().size_of(node)];
    ++found.in_degrees[graph.in().size_of(node)];
  }
  for (const DegreeClass& sums : sums_by_degree(undirected, triangles)) {
    found.classes[sums.degree] = {
        .nodes = static_cast<double>(sums.nodes),
        .neighbour_degree_sum = ratio(sums.neighbour_degrees, sums.degree),
        .clustering_sum =
            static_cast<double>(sums.triangles) * clustering_per_triangle(sums.degree)};
  }
  return found;
}

}  // namespace topoforge
