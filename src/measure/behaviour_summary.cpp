// The quick measurement of behaviour that a sampler repeats for each change that it tries. Its
// errors are a few per cent, but they are as often high as low, and so cancel in an ensemble.

#include "measure/behaviour_summary.hpp"

#include "measure/centrality/betweenness.hpp"
#include "measure/distance/eccentricity.hpp"
#include "measure/failure/detours.hpp"
#include "measure/failure/percolation.hpp"

namespace topoforge {

std::map<std::string_view, double> summarise_behaviour(const EdgeList& links, const Graph& graph,
                                                       std::size_t replicates, Seed seed) {
  const CoreAndTrees parts = CoreAndTrees::of(graph);
  const std::size_t size = links.edges.size();
  const auto passes = static_cast<double>(replicates * size);
  Routing routing;
  std::map<std::string_view, double> figures;
  const auto measure = [&](std::size_t task) {
    if (task == 0) {
      routing = summarise_routing(parts, 128 * replicates, seed);
      return;
    }
    // One order tells more of a large graph.
    const std::size_t orders = replicates * std::clamp<std::size_t>(60'000 / size, 4, 96);
    figures = {{"links_to_halve", links_to_halve(links, orders, seed)},
               {"detour", mean_detour(parts.core, seed, 200 * passes).value},
               {"eccentricity", mean_eccentricity(graph, seed, 1000 * passes).value}};
  };
  constexpr std::size_t least_links_for_threads = 150;
  parallel_chunks(2, size < least_links_for_threads ? 2 : 1,
                  [&](std::size_t task, std::size_t end) {
                    for (; task < end; ++task) measure(task);
                  });
  figures["top_link_load"] = routing.top_link_load;
  figures["equal_cost_paths"] = routing.equal_cost_paths;
  return figures;
}

}  // namespace topoforge
