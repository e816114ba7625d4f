#include "model/attributes/valued_links.hpp"

#include <bit>

#include "base/groups.hpp"
#include "base/sort.hpp"
#include "model/attributes/histograms.hpp"

namespace topoforge {

std::vector<ArcPair> pair_opposite_arcs(const EdgeList& graph) {
  std::vector<ArcPair> links;
  links.reserve(graph.edges.size());
  if (!graph.directed) {
    for (Count edge = 0; edge < graph.edges.size(); ++edge) links.push_back({edge});
    return links;
  }
  auto by_lower_end = group_by_key<std::uint64_t>(
      graph.edges.size(), graph.node_count, [&](std::size_t edge, const auto& emit) {
        const auto [lower, higher] = canonical(graph.edges[edge], false);
        emit(lower, pack_key(2 * higher + (graph.edges[edge].source == lower ? 0 : 1),
                             static_cast<Count>(edge)));
      });
  parallel_chunks(graph.node_count, 1 << 10, [&](std::size_t begin, std::size_t end) {
    for (std::size_t node = begin; node < end; ++node) std::ranges::sort(by_lower_end[node]);
  });
  for (NodeId node = 0; node < graph.node_count; ++node) {
    const auto arcs = by_lower_end[node];
    for (std::size_t place = 0; place < arcs.size(); ++place) {
      links.push_back({low_half(arcs[place])});
      if (place + 1 < arcs.size() && (high_half(arcs[place]) ^ high_half(arcs[place + 1])) == 1) {
        links.back().second = low_half(arcs[++place]);
      }
    }
  }
  return links;
}

std::vector<Count> count_links(const EdgeList& graph, std::span<const ArcPair> links) {
  std::vector<Count> counts(graph.node_count);
  for (const ArcPair link : links) {
    ++counts[graph.edges[link.first].source];
    ++counts[graph.edges[link.first].target];
  }
  return counts;
}

Count degree_class(Count degree) {
  const Count dropped_bits = std::max<Count>(std::bit_width(degree), 3) - 3;
  return 4 * dropped_bits + (degree >> dropped_bits);
}

Count size_condition(double bytes) {
  return bytes > 0 ? grid_cell(bytes) : 0;
}

}  // namespace topoforge
