// Rescales a model by way of a graph. One sample is drawn at the model's own size and resized, and
// the new model is fitted to that scaffold, so it has cells and layers, and is known to have a
// sample. Its path length comes from the scaling law. Large components change their size, and small
// ones their number. docs/sizes.md describes the law.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/memory.hpp"
#include "measure/distance/dimension.hpp"
#include "model/attributes/hierarchy.hpp"
#include "model/targets.hpp"
#include "sample/attributes/rescaling.hpp"
#include "sample/exact.hpp"
#include "sample/rescale/areas.hpp"
#include "sample/rescale/flat.hpp"
#include "sample/rescale/small_world.hpp"
#include "topoforge/error.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

/// A component with less than this share of the nodes keeps its size.
constexpr double least_resized_share = 0.05;
/// A size at which the mean degree would fall by more than this share is refused.
constexpr double degree_tolerance = 0.05;
constexpr MemoryUse rescaling_memory{.per_node = 80, .per_edge = 40};

/// The links by which a path can go on from a node that it has reached, on average.
double branching_of(const Network& network) {
  double squares = 0;
  for (const double degree : count_degrees(network.without_direction()).out)
    squares += degree * degree;
  return squares / static_cast<double>(2 * network.links.size()) - 1;
}

/// How the mean hops of one connected network depend on its size.
class ScalingLaw {
 public:
  /// The network's own figures stand in for those that the original's targets lack.
  ScalingLaw(const Network& network, const Targets& original)
      : nodes_(network.size()), hops_(network.mean_hops()), branching_(branching_of(network)) {
    constexpr double most_dimension = 3.5;
    constexpr double least_hops = 3.5;
    constexpr double least_excess = 1.15;
    double dimension = original.of("dimension");
    if (std::isnan(dimension)) dimension = growth_dimension(Graph(network.without_direction()));
    // A small or sparse random graph has a low dimension too, but no longer paths than chance
    // gives.
    const bool has_long_paths =
        hops_ > least_hops &&
        (branching_ < least_branching || hops_ > least_excess * random_hops(nodes_, branching_));
    if (dimension < most_dimension && has_long_paths && !network.is_ranked)
      dimension_ = std::max(static_cast<int>(std::lround(dimension)), 1);
    if (dimension_ > 0 && !network.directed && original.of("mean_path_length") > 0)
      hops_ = original.of("mean_path_length");
  }

  /// 0 for a small world.
  [[nodiscard]] int dimension() const { return dimension_; }

  /// The mean hops of a flat network.
  [[nodiscard]] double flat_hops(NodeId nodes) const {
    return hops_ * std::pow(nodes / nodes_, 1.0 / dimension_);
  }

  /// The factor on the mean hops of any network, given its resized form.
  [[nodiscard]] double lengthening(const Network& resized) const {
    if (dimension_ > 0) return flat_hops(resized.size()) / hops_;
    const double branching = branching_of(resized);
    if (resized.is_tree() || std::min(branching, branching_) < least_branching)
      return resized.mean_hops() / hops_;
    const double before = random_hops(nodes_, branching_);
    // The first and last hop do not depend on the size. Clustering slows all the others.
    const double slowness = std::max((hops_ - 2) / before, 1.0);
    const double hops = hops_ + slowness * (random_hops(resized.size(), branching) - before);
    // Steering could lengthen the paths of a shrunk network only by drawing out chains.
    return (resized.size() < nodes_ ? std::min(hops, resized.mean_hops()) : hops) / hops_;
  }

 private:
  /// Below this a network is mostly chains, and random_hops() says little.
  static constexpr double least_branching = 1.7;

  static double random_hops(double nodes, double branching) {
    return std::log(nodes) / std::log(branching);
  }

  double nodes_;
  double hops_;
  double branching_;
  int dimension_ = 0;
};

/// The edges of a component with so many nodes, if it is to have about `wanted`.
std::size_t edges_at(const Network& network, NodeId nodes, double wanted) {
  const double per_link = ratio(network.edge_count(), network.links.size());
  const double least = per_link * (nodes - 1);
  return std::llround(network.is_tree() ? least : std::clamp(wanted, least, least * nodes / 2));
}

/// What becomes of each component at some size.
struct Plan {
  struct Piece {
    NodeId nodes;
    std::size_t edges;
    Count copies;
  };

  Plan(std::span<const Network> components, NodeId old_nodes, NodeId nodes) : pieces(1) {
    const auto least_nodes = [](const Network& network) {
      return network.is_tree() ? 2 : 1 + divide_up(2 * network.links.size(), network.size());
    };
    // The largest gets its share, or the least that it needs, and all that rounding leaves.
    const Network& largest = components.front();
    const double factor = ratio(nodes, old_nodes);
    const double reserved =
        std::max(factor * largest.size(), static_cast<double>(least_nodes(largest)));
    const double other_factor = std::max(ratio(nodes - reserved, old_nodes - largest.size()), 0.0);
    double due = 0;
    NodeId placed = 0;
    double wanted = factor * static_cast<double>(largest.edge_count());
    for (const Network& network : components.subspan(1)) {
      const auto own_edges = static_cast<double>(network.edge_count());
      const auto resized = static_cast<NodeId>(other_factor * network.size());
      due += other_factor * network.size();
      Piece piece{network.size(), network.edge_count(),
                  static_cast<Count>((due - placed) / network.size() + 1e-9)};
      if (own_edges > 0 && network.size() >= least_resized_share * old_nodes &&
          resized >= least_nodes(network)) {
        piece = {resized, edges_at(network, resized, other_factor * own_edges), 1};
      }
      pieces.push_back(piece);
      placed += piece.copies * piece.nodes;
      other_edges += piece.copies * piece.edges;
      wanted += factor * own_edges;
    }
    const double left = wanted - static_cast<double>(other_edges);
    pieces[0] = {nodes - placed, edges_at(largest, nodes - placed, left), 1};
    keeps_mean_degree = largest.is_tree() || static_cast<double>(other_edges + pieces[0].edges) >=
                                                 (1 - degree_tolerance) * wanted;
  }

  std::vector<Piece> pieces;
  /// Outside the largest component.
  std::size_t other_edges = 0;
  bool keeps_mean_degree;
};

Network resize(const Network& network, const ScalingLaw& law, const Plan::Piece& piece,
               Random& random) {
  if (piece.nodes == network.size()) return network;
  const bool is_flat = law.dimension() > 0;
  Network resized = is_flat ? resize_flat(network, piece.nodes, law.flat_hops(piece.nodes),
                                          law.dimension() == 1, random)
                            : resize_small_world(network, piece.nodes, random);
  resized.set_edge_count(piece.edges, is_flat, random);
  return resized;
}

FittedModel fit_to(const Network& scaffold, const Model& original, bool with_targets) {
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
                                    : FittedModel{build_counts(whole, blocks, original.kind)};
  carry_attributes(original, std::vector(used.begin(), used.end()), fitted.model);
  return fitted;
}

/// Copies stay in their originals' areas, unless a flat network's size has changed so much that
/// they would lie on top of each other or leave much of the map empty.
void place_nodes(const Network& scaffold, std::span<const NodeId> id_of, const Geography& original,
                 bool is_flat, Geography& geography) {
  constexpr double most_change = 1.1;
  const double factor = ratio(scaffold.size(), original.area_of.size());
  if (is_flat && std::max(factor, 1 / factor) > most_change) {
    spread_over_areas(scaffold, id_of, geography);
    return;
  }
  for (NodeId node = 0; node < scaffold.size(); ++node)
    geography.area_of[id_of[node]] = original.area_of[scaffold.nodes[node].origin];
}

/// The scaffold has inherited the misses of the sample that it was made from. They are taken out.
void correct_targets(Targets& targets, const Targets& original, const EdgeList& sample) {
  EdgeList simple = sample;
  simplify(simple);
  std::vector<NodeRun> nodes(simple.node_count);
  const Targets found =
      measure_targets(simple, find_components(simple.node_count, simple.edges), nodes);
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

/// A flat network looks the same from nearby at any size.
void keep_local_figures(Model& scaled, const Model& original) {
  for (auto& [name, value] : scaled.targets.figures) {
    if (name == "assortativity" || name == "detour") value = original.targets.of(name);
    if (name == "bridges" || name == "cut_nodes")
      value = original.targets.of(name) * ratio(scaled.nodes, original.nodes);
  }
  const std::vector<DegreeProfile>& profiles = original.targets.by_degree;
  for (DegreeProfile& profile : scaled.targets.by_degree) {
    const auto same = std::ranges::find(profiles, profile.degree, &DegreeProfile::degree);
    if (same != profiles.end())
      profile.neighbour_degree = std::min<double>(same->neighbour_degree, scaled.nodes);
  }
}

void apply_law(Model& scaled, const Targets& original, double lengthening) {
  Targets& targets = scaled.targets;
  if (targets.figures.contains("mean_path_length")) {
    const double hops =
        std::clamp<double>(lengthening * original.of("mean_path_length"), 1, scaled.nodes);
    const double change = hops / std::exchange(targets.figures["mean_path_length"], hops);
    if (targets.figures.contains("closeness")) targets.figures["closeness"] /= change;
    if (targets.figures.contains("eccentricity")) targets.figures["eccentricity"] *= change;
  }
  if (const double own = targets.of("clustering"); own > 0) {
    const double clustering = targets.figures["clustering"] = original.of("clustering");
    for (DegreeProfile& profile : targets.by_degree) {
      profile.triangles = std::min({profile.triangles * clustering / own,
                                    profile.degree * (profile.degree - 1.0) / 2,
                                    static_cast<double>(scaled.edges)});
    }
  }
}

/// Its faults are passed on to all samples, so a small model gives the best of a few.
Sample draw_original_size(const Model& model, const RescaleOptions& options) {
  const Count draws = options.effort ? std::clamp<Count>(3000 / model.edges, 1, 4) : 1;
  std::vector<Sample> samples(draws);
  parallel_for(draws, [&](std::size_t draw) {
    // Its links must suit the areas that its nodes pass on.
    Places places{.of_node = std::vector<Place>(model.geography ? model.nodes : 0)};
    samples[draw] = draw_exact(
        model,
        {.effort = options.effort, .seed = derive_seed(options.seed, draw), .places = &places});
  });
  return std::move(*std::ranges::min_element(
      samples, {}, [](const Sample& sample) { return sample.misses.value_or(Misses()).total(); }));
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

}  // namespace

Rescaled rescale(const Model& model, const RescaleOptions& options) {
  if (options.nodes == model.nodes && options.edges == 0) return {model};
  check_limits(model, options);
  const Sample sample = draw_original_size(model, options);
  const std::vector<Network> components = components_of(sample, model);
  const Plan plan(components, model.nodes, options.nodes);
  if (!plan.keeps_mean_degree && options.edges == 0) {
    NodeId enough = options.nodes + 1;
    while (enough != model.nodes && !Plan(components, model.nodes, enough).keeps_mean_degree)
      ++enough;
    throw UsageError(fmt::format(
        "--nodes must be at least {} to keep this model's mean degree; or give --edges", enough));
  }

  Random random(options.seed);
  // An unsteered sample lacks the original's paths, and is resized as what it is.
  const ScalingLaw law(components[0], options.effort ? model.targets : Targets());
  Network scaffold = resize(components[0], law, plan.pieces[0], random);
  const double lengthening = options.effort ? law.lengthening(scaffold) : 1;
  Network others = scaffold.blank();
  for (std::size_t index = 1; index < components.size(); ++index) {
    const Network& network = components[index];
    const Plan::Piece& piece = plan.pieces[index];
    if (piece.nodes != network.size())
      others.append(resize(network, ScalingLaw(network, {}), piece, random));
    for (Count copy = 0; piece.nodes == network.size() && copy < piece.copies; ++copy)
      others.append(network);
  }
  if (options.edges > 0) {
    scaffold.set_edge_count(options.edges - std::min(others.edge_count(), options.edges),
                            law.dimension() > 0, random);
  }
  scaffold.append(others);
  if (options.edges > 0 && scaffold.edge_count() != options.edges) {
    throw UsageError(fmt::format("--edges must be at {} {} for this model at {} nodes",
                                 scaffold.edge_count() > options.edges ? "least" : "most",
                                 scaffold.edge_count(), options.nodes));
  }

  auto [scaled, id_of, one_block] = fit_to(scaffold, model, options.effort.has_value());
  if (options.effort) {
    if (model.geography && scaled.geography)
      place_nodes(scaffold, id_of, *model.geography, law.dimension() > 0, *scaled.geography);
    correct_targets(scaled.targets, model.targets, sample.graph);
    // No law is known for another density, so there the scaffold's own figures stand.
    if (options.edges == 0) apply_law(scaled, model.targets, lengthening);
    if (options.edges == 0 && law.dimension() > 0) keep_local_figures(scaled, model);
  }
  return {std::move(scaled), law.dimension()};
}

}  // namespace topoforge
