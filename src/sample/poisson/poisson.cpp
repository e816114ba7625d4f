// The sum of independent Poisson variables is Poisson. So instead of a draw for each pair of nodes,
// one for each pair of blocks gives the number of edges, and each edge then draws its two ends. The
// edges are filled in chunks of a fixed size, each with its own random stream.

#include "sample/poisson/poisson.hpp"

#include <boost/random/poisson_distribution.hpp>

namespace topoforge {

EdgeList draw_poisson(const Model& model, const NodeWeights& weights, Seed seed) {
  // The model counts the edges inside a block once, so the diagonal's mean is already halved.
  Random counts(derive_seed(seed, 0));
  std::vector<std::size_t> pair_ends;
  std::size_t total = 0;
  for (const CountedEdge& pair : model.block_edges) {
    using Poisson = boost::random::poisson_distribution<std::int64_t>;
    total += static_cast<std::size_t>(Poisson(pair.count)(counts));
    pair_ends.push_back(total);
  }

  EdgeList graph{model.nodes, model.directed, Buffer<Edge>(total)};
  parallel_chunks(total, 1 << 16, [&](std::size_t index, std::size_t end) {
    Random random(derive_seed(seed, 1 + index));
    Edge* edges = graph.edges.data();
    auto pair =
        static_cast<std::size_t>(std::ranges::upper_bound(pair_ends, index) - pair_ends.begin());
    for (; index < end; ++pair) {
      const auto sources = weights.table(model.block_edges[pair].source, source_end);
      const auto targets = weights.table(model.block_edges[pair].target, target_end);
      for (const std::size_t stop = std::min(end, pair_ends[pair]); index < stop; ++index) {
        edges[index] = {NodeWeights::draw(sources, random), NodeWeights::draw(targets, random)};
      }
    }
  });
  return graph;
}

}  // namespace topoforge
