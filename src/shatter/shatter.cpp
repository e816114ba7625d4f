// ShatterPlots (Appel et al., SDM 2009). As a graph's edges are inserted in random order, small
// components grow and join into one that is long and thin, and later edges add shortcuts to it. The
// effective diameter thus peaks at the percolation threshold, and what the graph looks like there
// tells kinds of graph apart. A run shuffles the edges once and searches its prefixes, the stages,
// for that peak.

#include "topoforge/shatter.hpp"

#include <cmath>

#include "base/progress.hpp"
#include "base/random.hpp"
#include "measure/centrality/eigenvalue.hpp"
#include "measure/distance/distances.hpp"
#include "measure/local/degrees.hpp"
#include "measure/local/triangles.hpp"
#include "shatter/peak_search.hpp"
#include "shatter/stages.hpp"
#include "topoforge/error.hpp"

namespace topoforge {
namespace {

constexpr double proportional_start = 0.005;
constexpr std::size_t most_nodes_for_exact = 1024;
/// Near the peak paths are long and sources rarely arrive together, so each costs a whole search.
/// With this many, a stage's error is a small part of the spread between runs.
constexpr std::size_t sources_per_component = 64;
/// An estimated peak must be this many times the whole graph's diameter, or it may be noise.
constexpr double least_prominence = 1.05;

Stage measure_stage(const StageGraph& built, DistanceOptions distances) {
  const auto& [graph, order, names] = built;
  const Buffer<Count>& starts = order.components.starts;
  distances.names = names;
  Stage stage{
      .edges = graph.arc_count() / 2,
      .nodes = graph.node_count(),
      .effective_diameter = measure_distances(graph, order, distances).counts.effective_diameter()};
  for (std::size_t component = 0; component + 1 < starts.size(); ++component) {
    const std::size_t size = starts[component + 1] - starts[component];
    const std::size_t ends =
        graph.out().starts[starts[component + 1]] - graph.out().starts[starts[component]];
    stage.reachable_pairs += size * (size - 1) / 2;
    if (std::pair(size, ends / 2) <= std::pair(stage.giant_nodes, stage.giant_edges)) continue;
    stage.giant_nodes = size;
    stage.giant_edges = ends / 2;
  }
  return stage;
}

/// `whole` is the last stage, which all runs share.
ShatterRun run_once(const EdgeList& simple, const StageGraph& whole, std::size_t first_stage,
                    DistanceMethod method, Seed seed) {
  const Stages stages(simple, derive_seed(seed, 0));
  // All stages use the same hashes and sources, or their noise would pose as a spike.
  const DistanceOptions distances{.method = method,
                                  .seed = derive_seed(seed, 1),
                                  .replicates = 1,
                                  .sources = sources_per_component,
                                  .wants_closeness = false};
  ShatterRun run;
  search_peak(stages.edge_count(), first_stage, [&](std::size_t edges) {
    run.curve.push_back(edges == stages.edge_count()
                            ? measure_stage(whole, distances)
                            : measure_stage(stages.graph(edges), distances));
    return run.curve.back().effective_diameter;
  });
  std::ranges::sort(run.curve, {}, &Stage::edges);

  const Stage& peak = *std::ranges::max_element(run.curve, {}, &Stage::effective_diameter);
  const double margin = method == DistanceMethod::exact ? 1 : least_prominence;
  run.has_peak = peak.effective_diameter > margin * run.curve.back().effective_diameter;
  const Graph graph = stages.graph(peak.edges).graph;
  run.highest = {peak, max_degree(graph), largest_eigenvalue(graph),
                 measure_clustering(graph).triangles, stages.giant_leap()};
  return run;
}

}  // namespace

ShatterResult shatter(const EdgeList& simple, const ShatterOptions& options) {
  if (simple.edges.empty()) throw DataError("the graph has no edges");
  const StageGraph whole = stage_of(simple.node_count, simple.edges);
  ShatterResult result{.nodes = simple.node_count,
                       .edges = simple.edges.size(),
                       .eigenvalue = largest_eigenvalue(whole.graph),
                       .distances = options.distances,
                       .runs = std::vector<ShatterRun>(options.runs)};
  if (result.distances == DistanceMethod::automatic) {
    result.distances =
        result.nodes <= most_nodes_for_exact ? DistanceMethod::exact : DistanceMethod::sampled;
  }
  const double first_share =
      options.start == ShatterStart::eigenvalue ? 1 / result.eigenvalue : proportional_start;
  const auto first_stage =
      static_cast<std::size_t>(std::lround(first_share * static_cast<double>(result.edges)));

  ProgressCounter counter(options.progress, options.runs);
  parallel_for(options.runs, [&](std::size_t run) {
    result.runs[run] =
        run_once(simple, whole, first_stage, result.distances, derive_seed(options.seed, run));
    counter.advance();
  });
  return result;
}

}  // namespace topoforge
