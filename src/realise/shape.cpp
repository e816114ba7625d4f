// The sum of the nodes' colours after some rounds of colour refinement. Refinement alone cannot
// tell regular graphs apart, nor chains longer than its rounds. So a node's first colour is the
// length of its chain, and in a small graph also how many nodes and links lie at each distance from
// it.

#include "realise/shape.hpp"

#include <numeric>

#include "graph/colour_refinement.hpp"
#include "graph/components.hpp"
#include "graph/level_search.hpp"

namespace topoforge {
namespace {

constexpr NodeId most_searched_nodes = 512;
constexpr int rounds = 4;

Buffer<std::uint64_t> chain_lengths(const EdgeList& links) {
  const std::vector<Count> degrees = count_degrees(links).out;
  Buffer<Edge> in_chains = links.edges;
  std::erase_if(in_chains, [&](Edge link) {
    return std::max(degrees[link.source], degrees[link.target]) > 2;
  });
  const Components chains = find_components(links.node_count, in_chains);
  Buffer<std::uint64_t> lengths;
  lengths.reserve(links.node_count);
  for (const Count chain : chains.component_of) lengths.push_back(chains.node_counts[chain]);
  return lengths;
}

Buffer<std::uint64_t> first_colours(const EdgeList& links, const Adjacency& adjacency) {
  Buffer<std::uint64_t> colours = chain_lengths(links);
  if (adjacency.size() > most_searched_nodes) return colours;
  LevelSearch search(adjacency);
  std::vector<Count> hops_to(adjacency.size());
  for (NodeId root = 0; root < adjacency.size(); ++root) {
    search.reset();
    search.search_from(root, [&](Count hops, std::span<const NodeId> level) {
      for (const NodeId node : level) hops_to[node] = hops;
      // The arcs that do not lead farther out close the short cycles.
      std::uint64_t arcs = 0;
      for (const NodeId node : level) {
        std::uint64_t own = 1;
        for (const NodeId other : adjacency[node])
          own += search.has_visited(other) ? mix_bits(hops_to[other] + golden_gamma) : 0;
        arcs += mix_bits(own);
      }
      colours[root] = derive_seed(colours[root], arcs);
    });
  }
  return colours;
}

}  // namespace

std::uint64_t shape_of(const Links& links, bool directed) {
  EdgeList edges{links.list.node_count, false};
  links.append_edges(edges.edges, directed);
  const Graph graph(edges.node_count, edges.edges, directed);
  Buffer<std::uint64_t> colours = first_colours(edges, graph.out());
  for (int round = 0; round < rounds; ++round) {
    colours = refine_colours(round % 2 == 0 ? graph.out() : graph.in(), std::move(colours), 1);
  }
  return std::reduce(colours.begin(), colours.end());
}

}  // namespace topoforge
