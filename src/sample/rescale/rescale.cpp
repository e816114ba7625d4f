// Rescales by way of a graph. One sample is drawn at the model's own size and resized to a
// scaffold. A new model is fitted to that, so it has cells and layers, and is known to have a
// sample. Where the scaffold is a better sample than its counts would give, each faithful sample is
// a scaffold of its own.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/memory.hpp"
#include "model/attributes/hierarchy.hpp"
#include "model/targets.hpp"
#include "sample/attributes/rescaling.hpp"
#include "sample/exact.hpp"
#include "sample/rescale/source.hpp"
#include "topoforge/error.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

constexpr MemoryUse rescaling_memory{.per_node = 80, .per_edge = 40};

/// Nodes that were laid over the map get new areas, and the others stay in their originals'.
Geography geography_of(const Network& scaffold, std::span<const NodeId> id_of,
                       const Geography& original, double lengthening) {
  Geography geography = original;
  geography.mean_length /= lengthening;
  geography.area_of.resize(scaffold.size());
  for (NodeId node = 0; node < scaffold.size(); ++node)
    geography.area_of[id_of[node]] = original.area_of[scaffold.nodes[node].origin];
  if (!scaffold.places.empty())
    add_areas({surface_of(original.space), scaffold.places}, id_of, geography);
  return geography;
}

/// Paths span the same map with `lengthening` times the hops, so links are that much shorter.
FittedModel fit_to(const Network& scaffold, const Model& original, double lengthening,
                   bool with_targets) {
  LoadedGraph whole{.graph = {scaffold.size(), original.directed}};
  Buffer<double> relationships;
  for (const auto [source, target, kind] : scaffold.links) {
    whole.graph.edges.push_back({source, target});
    if (scaffold.edges_of(kind) == 2) whole.graph.edges.push_back({target, source});
    constexpr std::array of_kind{Relationship::peer, Relationship::provider, Relationship::sibling};
    if (original.hierarchy)
      relationships.push_back(static_cast<int>(of_kind[static_cast<std::size_t>(kind)]));
  }
  if (original.hierarchy)
    whole.edge_attributes.push_back(relationship_attribute(std::move(relationships)));
  simplify(whole);
  std::vector<BlockId> block_of;
  block_of.reserve(scaffold.size());
  for (const Network::Node& node : scaffold.nodes) block_of.push_back(node.block);
  const std::set<BlockId> used(block_of.begin(), block_of.end());
  const Partition blocks = Partition::from_labels(std::move(block_of));
  FittedModel fitted = with_targets ? build_model(whole, blocks, original.kind)
                                    : build_counts(whole, blocks, original.kind);
  if (original.geography)
    fitted.model.geography = geography_of(scaffold, fitted.id_of, *original.geography, lengthening);
  carry_attributes(original, std::vector(used.begin(), used.end()), lengthening, fitted.model);
  return fitted;
}

/// The scaffold has inherited the misses of the sample that it was made from. They are taken out.
void correct_targets(Targets& targets, const Targets& original, const EdgeList& sample) {
  EdgeList simple = sample;
  simplify(simple);
  const Components components = find_components(simple.node_count, simple.edges);
  const Targets found = ComponentSurvey(std::move(simple), components).targets();
  std::erase_if(targets.figures,
                [&](const auto& figure) { return !original.figures.contains(figure.first); });
  for (auto& [name, value] : targets.figures) {
    if (name == "assortativity") {
      if (found.figures.contains(name))
        value = std::clamp(value + original.of(name) - found.of(name), -1.0, 1.0);
    } else if (found.of(name) > 0 && name != "clustering") {
      value *= original.of(name) / found.of(name);
    }
  }
}

void check_limits(const Model& model, const RescaleOptions& options) {
  std::size_t ends = 0;
  for (const NodeRun& run : model.structure.runs) ends += std::size_t{run.nodes} * run.degree();
  if (ends == 0) {
    throw UsageError("a model is rescaled without its loops, and this one has no other edge");
  }
  const double per_node = ratio(model.edges, model.nodes);
  if (per_node * options.nodes > max_edges) {
    throw UsageError(fmt::format("--nodes must be at most {} to keep within the limit of {} edges",
                                 static_cast<NodeId>(max_edges / per_node), max_edges));
  }
  const std::size_t links = std::max(ends / 2 * options.nodes / model.nodes, options.edges);
  require_memory(rescaling_memory.bytes(options.nodes, links),
                 fmt::format("a model of {} nodes and {} edges", options.nodes, links));
}

/// Of a few resized forms of a small world, as many as are cheap. Steering can hardly shorten the
/// paths that its cells pass on.
Network nearest_to_law(const Source& source, const ScalingLaw& law, Random& random) {
  const std::size_t tries = std::min<std::size_t>(300'000 / (1 + source.plan().pieces[0].edges), 8);
  Network best = source.resize_largest(law, random);
  if (tries < 2) return best;
  const auto miss_of = [&](const Network& network) {
    return std::abs(network.mean_hops() - law.lengthening(network) * law.own_hops());
  };
  double least = miss_of(best);
  for (std::size_t done = 1; done < tries; ++done) {
    Network other = source.resize_largest(law, random);
    const double miss = miss_of(other);
    if (miss >= least) continue;
    least = miss;
    best = std::move(other);
  }
  return best;
}

/// Whether a scaffold is better than what steering makes of its counts. That of a small world is
/// only if it has hardly changed. A small piece of a flat network has too short paths, and a small
/// quilt is mostly seams, but can be polished at length.
bool is_scaffold_best(NodeId own_nodes, NodeId nodes, bool is_flat) {
  constexpr NodeId most_steered_nodes = 250;
  if (!is_flat) return is_near_size(own_nodes, nodes) && is_near_size(nodes, own_nodes);
  return is_near_size(own_nodes, nodes) || nodes > std::max(own_nodes, most_steered_nodes);
}

Sample draw_scaffold(const Model& original, const RescaleOptions& size, const Targets& targets,
                     const ScalingLaw& law, const SampleOptions& options) {
  const Source source(original, size, Source::Use::for_a_sample);
  // The source has taken the low numbers.
  Random random(derive_seed(size.seed, no_node - 2));
  Network scaffold = source.resize_largest(law, random);
  const double lengthening = law.lengthening(scaffold);
  source.complete(scaffold, law.dimension() > 0, random);
  auto [model, id_of, one_block] = fit_to(scaffold, original, lengthening, false);
  model.targets = targets;

  Draft draft;
  for (const auto kind : {Network::Kind::two_way, Network::Kind::one_way}) {
    for (const Network::Link& link : scaffold.links) {
      if (link.kind == kind) draft.links.push_back({id_of[link.source], id_of[link.target]});
    }
  }
  draft.places.assign(scaffold.places.empty() ? 0 : model.nodes, nowhere);
  for (NodeId node = 0; node < scaffold.places.size(); ++node)
    draft.places[id_of[node]] = scaffold.places[node];
  return Sampler(model, options).draw(derive_seed(size.seed, no_node - 3), &draft);
}

}  // namespace

Rescaled rescale(const Model& model, const RescaleOptions& options) {
  if (options.nodes == model.nodes && options.edges == 0) return {model};
  check_limits(model, options);
  const Source source(model, options, Source::Use::for_a_model);
  // An unsteered sample lacks the original's paths, and is resized as what it is.
  const ScalingLaw law(source.largest(), options.effort ? model.targets : Targets());
  const bool is_flat = law.dimension() > 0;
  Random random(options.seed);
  Network scaffold = options.effort && !is_flat ? nearest_to_law(source, law, random)
                                                : source.resize_largest(law, random);
  const double lengthening = options.effort ? law.lengthening(scaffold) : 1;
  source.complete(scaffold, is_flat, random);

  Model scaled = fit_to(scaffold, model, lengthening, options.effort.has_value()).model;
  // No law is known for another density, so there the scaffold's own figures stand.
  const bool follows_law = options.effort && options.edges == 0;
  if (follows_law && is_flat) {
    scaled.targets = law.flat_targets(model.targets, source.plan().pieces[0].nodes);
  } else if (options.effort) {
    correct_targets(scaled.targets, model.targets, source.graph());
  }
  if (follows_law) apply_law(scaled, model.targets, lengthening);
  return {std::move(scaled), law.dimension()};
}

RescaledSampler::RescaledSampler(const Model& original, NodeId nodes, std::size_t edges,
                                 const SampleOptions& options)
    : original_(original), size_{nodes, edges, std::nullopt}, options_(options) {
  check_limits(original, size_);
  if (options.method == SampleMethod::faithful) size_.effort = options.effort;
  if (size_.effort && edges == 0 && !original.hierarchy &&
      is_scaffold_best(original.nodes, nodes, ScalingLaw::may_be_flat(original.targets))) {
    // Only a faithful sample can stand in for figures that the model lacks.
    const bool tells_its_kind =
        !original.directed && original.targets.figures.contains("dimension");
    const Source probe(original, {nodes, 0, tells_its_kind ? std::nullopt : size_.effort},
                       Source::Use::for_a_sample);
    const ScalingLaw law(probe.largest(), original.targets);
    if (is_scaffold_best(original.nodes, nodes, law.dimension() > 0)) {
      const Plan::Piece& largest = probe.plan().pieces[0];
      aim_ = {law.dimension(), largest.edges + probe.plan().other_edges,
              law.flat_targets(original.targets, largest.nodes)};
      law_ = std::make_shared<ScalingLaw>(law);
      return;
    }
  }
  auto [model, dimension] = rescale(original, size_);
  aim_ = {dimension, model.edges, model.targets};
  model_ = std::make_unique<Model>(std::move(model));
  sampler_.emplace(*model_, options);
}

Sample RescaledSampler::draw(Seed seed) const {
  return sampler_ ? sampler_->draw(seed)
                  : draw_scaffold(original_, {size_.nodes, 0, size_.effort, seed}, aim_.targets,
                                  *law_, options_);
}

}  // namespace topoforge
