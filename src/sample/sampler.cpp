#include "topoforge/sample.hpp"

#include "base/memory.hpp"
#include "sample/attributes/latencies.hpp"
#include "sample/attributes/link_attributes.hpp"
#include "sample/exact.hpp"
#include "sample/joint_degrees.hpp"
#include "sample/poisson/merge_components.hpp"
#include "sample/poisson/poisson.hpp"

namespace topoforge {
namespace {

/// The redraws of one sample are bounded in number, and in the edges that they draw together.
constexpr std::size_t most_draws = 200;
constexpr std::size_t most_edges_drawn = 20'000'000;

constexpr double usual_swaps_per_edge = 20;

ModelKind weighting_of(SampleMethod method) {
  return method == SampleMethod::sbm ? ModelKind::sbm : ModelKind::dcbm;
}

MemoryUse memory_of(SampleMethod method) {
  if (is_poisson(method)) return {.per_node = 0, .per_edge = 8};
  if (method == SampleMethod::faithful) return {.per_node = 90, .per_edge = 60};
  return {.per_node = 8, .per_edge = 30};
}

}  // namespace

Sampler::Sampler(const Model& model, const SampleOptions& options)
    : model_(model), options_(options) {
  std::size_t links = 0;
  for (const NodeRun& run : model.structure.runs) links += std::size_t{run.nodes} * run.degree();
  require_memory(memory_of(options.method)
                     .bytes(model.nodes, is_poisson(options.method) ? model.edges : links / 2),
                 "a sample of this model");
  if (!is_poisson(options.method)) return;
  weights_ = std::make_shared<NodeWeights>(model, weighting_of(options.method));
  if (!options.connect) return;
  block_of_ = model.node_blocks();
  node_weights_ = weights_per_node(model, weighting_of(options.method));
}

Sample Sampler::draw_once(Seed seed) const {
  Sample sample{.graph = draw_poisson(model_, *weights_, derive_seed(seed, 0))};

  // Merging comes first, so that it can use edges that would be dropped as loops or repeats.
  if (options_.connect) {
    sample.unconnected_nodes =
        merge_components(sample.graph, block_of_, node_weights_, derive_seed(seed, 1));
  }
  if (!options_.multigraph) sample.dropped = simplify(sample.graph);
  return sample;
}

Sample Sampler::draw(Seed seed, const Draft* draft) const {
  // No part or redraw has so high a number.
  const Seed for_attributes = derive_seed(seed, no_node);
  const std::optional<Geography>& geography = model_.geography;
  Places places;
  if (geography)
    places = Locations(*geography, Partition::singletons(model_.nodes).block_of,
                       derive_seed(for_attributes, no_node))
                 .places();
  Sample sample = draw_graph(seed, places, draft);
  if (options_.method != SampleMethod::joint_degrees) sample.blocks = model_.node_blocks();
  if (options_.attributes) {
    draw_link_attributes(model_, for_attributes, sample);
    const double effort = options_.method == SampleMethod::faithful ? options_.effort : 0;
    if (geography) add_places(*geography, places, effort, derive_seed(seed, no_node - 1), sample);
  } else {
    sample.node_attributes.clear();
    sample.edge_attributes.clear();
  }
  return sample;
}

Sample Sampler::draw_graph(Seed seed, Places& places, const Draft* draft) const {
  if (is_poisson(options_.method)) return draw_until_connected(seed);
  if (options_.method == SampleMethod::joint_degrees) {
    return {.graph = draw_with_joint_degrees(model_, usual_swaps_per_edge * options_.effort, seed)};
  }
  const bool steers = options_.method == SampleMethod::faithful;
  return draw_exact(
      model_, {options_.connect || steers, steers ? std::optional(options_.effort) : std::nullopt,
               seed, options_.progress, &places, draft});
}

Sample Sampler::draw_until_connected(Seed seed) const {
  const std::size_t size = std::size_t{model_.edges} + model_.nodes;
  const std::size_t draws =
      model_.components == 1 ? std::clamp<std::size_t>(most_edges_drawn / size, 1, most_draws) : 1;
  Sample first = draw_once(derive_seed(seed, 0));
  while (first.unconnected_nodes > 0 && first.draws < draws) {
    Sample other = draw_once(derive_seed(seed, first.draws));
    other.draws = ++first.draws;
    if (other.unconnected_nodes == 0) return other;
  }
  return first;
}

}  // namespace topoforge
