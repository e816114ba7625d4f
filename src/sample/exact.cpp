#include "sample/exact.hpp"

#include <algorithm>
#include <functional>

#include "realise/realise.hpp"

namespace topoforge {
namespace {

/// A part of more components than this repeats its draws. Such components are nearly always so
/// small that they have only a few realisations.
constexpr Count most_draws_per_part = 256;

Buffer<Edge> draw_copies(const PartCounts& part, bool directed, Seed seed) {
  Buffer<Edge> edges;
  if (part.link_count() == 0) return edges;
  std::vector<Links> draws;
  draws.reserve(std::min(part.copies, most_draws_per_part));
  std::vector<NodeId> ids = part.model_ids(0);
  // From one copy to the next, a node's number grows by the length of its run.
  const std::vector<Count> steps = part.per_node(&NodeRun::nodes);
  for (Count copy = 0; copy < part.copies; ++copy) {
    if (copy < most_draws_per_part) draws.push_back(realise(part, derive_seed(seed, copy)));
    draws[copy % most_draws_per_part].append_edges(edges, directed, ids);
    std::ranges::transform(ids, steps, ids.begin(), std::plus());
  }
  return edges;
}

}  // namespace

Sample draw_exact(const Model& model, const ExactOptions& options) {
  std::vector<PartCounts> parts = split_into_parts(model.structure);
  if (!options.connect) {
    for (PartCounts& part : parts) part.connectivity = Connectivity::any;
  }

  Sample sample{.graph = {model.nodes, model.directed}};
  Buffer<Edge>& edges = sample.graph.edges;
  Links largest = realise(parts[0], derive_seed(options.seed, 0));
  if (options.effort && options.connect && !largest.list.edges.empty()) {
    sample.misses = steer(largest, parts[0].runs, model.targets,
                          {model.directed, *options.effort, derive_seed(options.seed, parts.size()),
                           options.progress});
  }
  // A connected graph's nodes have the model's numbers already.
  largest.append_edges(edges, model.directed,
                       parts.size() > 1 ? parts[0].model_ids(0) : std::vector<NodeId>());

  std::vector<Buffer<Edge>> others(parts.size());
  parallel_for(parts.size() - 1, [&](std::size_t other) {
    const std::size_t index = other + 1;
    others[index] = draw_copies(parts[index], model.directed, derive_seed(options.seed, index));
  });
  for (const Buffer<Edge>& more : others) edges.insert(edges.end(), more.begin(), more.end());
  return sample;
}

}  // namespace topoforge
