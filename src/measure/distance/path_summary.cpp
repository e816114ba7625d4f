// The quick measurement of paths that a sampler repeats in every round. It takes the fewest sources
// that still tell a miss of a few tenths of a per cent from noise.

#include "measure/distance/path_summary.hpp"

#include "measure/distance/distances.hpp"

namespace topoforge {

PathSummary summarise_paths(const Graph& graph, const BreadthFirstOrder& order,
                            std::size_t replicates, Seed seed) {
  std::size_t sources = 512;
  const bool outgrows_cache = graph.node_count() > 100'000 && replicates == 1;
  // Where paths are long, each source costs a whole search of its own.
  if (outgrows_cache || (graph.node_count() > 20'000 && order.depth() > 100)) {
    sources = 64;
    replicates = 1;
  }
  // A directed graph's samples are much less precise, and its searches shorter.
  const std::size_t exact_nodes = sources * (graph.directed() ? 16 : replicates + 1);
  const DistanceMethod method =
      graph.node_count() <= exact_nodes ? DistanceMethod::exact : DistanceMethod::sampled;
  const Distances distances = measure_distances(
      graph, order, {.method = method, .seed = seed, .replicates = replicates, .sources = sources});
  return {distances.mean_path_length, distances.closeness};
}

}  // namespace topoforge
