#include "topoforge/measure/path_summary.hpp"

#include "topoforge/measure/distances.hpp"

namespace topoforge {

PathSummary summarise_paths(const Graph& graph, std::size_t replicates, Seed seed) {
  constexpr std::size_t sources = 512;
  // A directed graph's samples are much less precise, and its searches shorter.
  const std::size_t exact_nodes = sources * (graph.directed() ? 16 : replicates + 1);
  const DistanceMethod method =
      graph.node_count() <= exact_nodes ? DistanceMethod::exact : DistanceMethod::sampled;
  const Distances distances = measure_distances(
      graph, {.method = method, .seed = seed, .replicates = replicates, .sources = sources});
  return {distances.mean_path_length, distances.closeness};
}

}  // namespace topoforge
