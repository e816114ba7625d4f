#include "sample/exact.hpp"

#include <algorithm>
#include <functional>

#include "model/attributes/hierarchy.hpp"
#include "realise/realise.hpp"
#include "realise/shape.hpp"
#include "sample/attributes/latencies.hpp"
#include "sample/attributes/steer_cones.hpp"

namespace topoforge {
namespace {

/// A part of more components than this repeats its draws. Such components are nearly always so
/// small that they have only a few realisations.
constexpr Count most_draws_per_part = 256;

/// Edges, and in a hierarchy their relationships.
struct Drawn {
  void append(const Links& links, const Model& model, std::span<const NodeId> id_of) {
    links.append_edges(edges, model.directed, id_of);
    if (model.hierarchy) links.append_relationships(relationships);
  }

  Buffer<Edge> edges;
  Buffer<double> relationships;
};

Drawn draw_copies(const PartCounts& part, const Model& model, Seed seed) {
  Drawn drawn;
  if (part.link_count() == 0) return drawn;
  std::vector<Links> draws;
  draws.reserve(std::min(part.copies, most_draws_per_part));
  std::vector<NodeId> ids = part.model_ids(0);
  // From one copy to the next, a node's number grows by the length of its run.
  const std::vector<Count> steps = part.per_node(&NodeRun::nodes);
  for (Count copy = 0; copy < part.copies; ++copy) {
    if (copy < most_draws_per_part) draws.push_back(realise(part, derive_seed(seed, copy)));
    drawn.append(draws[copy % most_draws_per_part], model, ids);
    std::ranges::transform(ids, steps, ids.begin(), std::plus());
  }
  return drawn;
}

Links links_of(const Draft& draft, const PartCounts& part, NodeId model_nodes) {
  const std::vector<NodeId> ids = part.model_ids(0);
  std::vector<NodeId> node_with_id(model_nodes, no_node);
  for (NodeId node = 0; node < ids.size(); ++node) node_with_id[ids[node]] = node;
  Links links(part);
  for (const auto [source, target] : draft.links) {
    if (node_with_id[source] != no_node)
      links.list.edges.push_back({node_with_id[source], node_with_id[target]});
  }
  return links;
}

/// A hierarchy is steered as the undirected graph that it is.
void hide_direction(Links& links, std::span<NodeRun> runs) {
  links.provider_count = links.list.edges.size() - links.two_way_count;
  links.two_way_count = links.list.edges.size();
  for (NodeRun& run : runs)
    run.two_way += std::exchange(run.outgoing, 0) + std::exchange(run.incoming, 0);
}

void steer_largest(Links& links, PartCounts& part, const Model& model, const ExactOptions& options,
                   Seed seed, Sample& sample) {
  const double effort = options.effort.value_or(1);
  if (model.hierarchy) hide_direction(links, part.runs);
  std::optional<Locations> locations;
  std::vector<NodeId> ids;
  if (options.places != nullptr && model.geography && model.geography->mean_length > 0) {
    locations.emplace(*model.geography, ids = part.model_ids(0), derive_seed(seed, 0));
    const std::span<const Place> drafted =
        options.draft != nullptr ? std::span(options.draft->places) : std::span<const Place>();
    for (NodeId node = 0; !drafted.empty() && node < ids.size(); ++node) {
      if (is_somewhere(drafted[ids[node]])) (*locations)[node] = drafted[ids[node]];
    }
  }
  auto [misses, novelty] =
      steer(links, part.runs, model.targets,
            {model.directed, effort, seed, model.shape, locations ? &*locations : nullptr,
             options.progress, options.draft != nullptr});
  if (locations) {
    polish_places(links.list, *locations, effort, derive_seed(seed, 1));
    for (NodeId node = 0; node < ids.size(); ++node)
      options.places->of_node[ids[node]] = (*locations)[node];
    // It is of the places before that.
    misses.figures.erase("total_link_latency");
  }
  sample.misses = std::move(misses);
  sample.novelty = novelty;
}

}  // namespace

Sample draw_exact(const Model& model, const ExactOptions& options) {
  std::vector<PartCounts> parts = split_into_parts(model.structure);
  if (!options.connect) {
    for (PartCounts& part : parts) part.connectivity = Connectivity::any;
  }

  const Cells no_cells;
  Sample sample{.graph = {model.nodes, model.directed}};
  Links largest =
      options.draft != nullptr
          ? links_of(*options.draft, parts[0], model.nodes)
          : realise(parts[0], options.effort && options.connect ? model.cells : no_cells,
                    derive_seed(options.seed, 0));
  if (options.effort && options.connect && !largest.list.edges.empty()) {
    steer_largest(largest, parts[0], model, options, derive_seed(options.seed, parts.size()),
                  sample);
  }
  if (model.hierarchy && options.connect) {
    largest.cell_of_end.clear();
    const Buffer<Edge> before = options.effort ? largest.list.edges : Buffer<Edge>();
    steer_cones(largest, model.hierarchy->mean_cone, derive_seed(options.seed, parts.size() + 1));
    // A tiny hierarchy may have the original's cones only by being the original.
    if (options.effort && model.shape == shape_of(largest, false)) largest.list.edges = before;
  }
  // A connected graph's nodes have the model's numbers already.
  Drawn all;
  all.append(largest, model, parts.size() > 1 ? parts[0].model_ids(0) : std::vector<NodeId>());

  std::vector<Drawn> others(parts.size());
  parallel_for(parts.size() - 1, [&](std::size_t other) {
    const std::size_t index = other + 1;
    others[index] = draw_copies(parts[index], model, derive_seed(options.seed, index));
  });
  for (const auto& [edges, relationships] : others) {
    all.edges.insert(all.edges.end(), edges.begin(), edges.end());
    all.relationships.insert(all.relationships.end(), relationships.begin(), relationships.end());
  }
  sample.graph.edges = std::move(all.edges);
  if (model.hierarchy)
    sample.edge_attributes.push_back(relationship_attribute(std::move(all.relationships)));
  return sample;
}

}  // namespace topoforge
