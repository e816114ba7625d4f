#include "sample/rescale/source.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sample/exact.hpp"
#include "sample/rescale/flat.hpp"
#include "sample/rescale/small_world.hpp"
#include "topoforge/error.hpp"

namespace topoforge {
namespace {

/// A component with less than this share of the nodes keeps its size.
constexpr double least_resized_share = 0.05;
/// A size at which the mean degree would fall by more than this share is refused.
constexpr double degree_tolerance = 0.05;
/// A model of so many edges that shrinks much is sampled with less effort, down to this share.
constexpr Count least_hasty_edges = 200'000;
constexpr double least_haste_share = 0.25;

/// The edges of a component with so many nodes, if it is to have about `wanted`.
std::size_t edges_at(const Network& network, NodeId nodes, double wanted) {
  const double per_link = ratio(network.edge_count(), network.links.size());
  const double least = per_link * (nodes - 1);
  return std::llround(network.is_tree() ? least : std::clamp(wanted, least, least * nodes / 2));
}

}  // namespace

Plan::Plan(std::span<const Network> components, NodeId old_nodes, NodeId nodes) : pieces(1) {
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

Source::Source(const Model& model, const RescaleOptions& options, Use use)
    : model_(model),
      options_(options),
      sample_(draw(use)),
      components_(components_of(sample_, model)),
      plan_(components_, model.nodes, options.nodes) {
  if (plan_.keeps_mean_degree || options.edges > 0) return;
  NodeId enough = options.nodes + 1;
  while (enough != model.nodes && !Plan(components_, model.nodes, enough).keeps_mean_degree)
    ++enough;
  throw UsageError(fmt::format(
      "--nodes must be at least {} to keep this model's mean degree; or give --edges", enough));
}

Sample Source::draw(Use use) {
  if (options_.effort && model_.geography) {
    locations_.emplace(*model_.geography, Partition::singletons(model_.nodes).block_of,
                       options_.seed);
  }
  // Links that will be laid over the map anew need not suit the places, and are then steered
  // better.
  const bool suits_places = locations_ && (use == Use::for_a_model || is_near());
  // Shrinking blurs the details of a large graph, and the misses that are left are taken out later.
  std::optional<double> effort = options_.effort;
  if (effort && model_.edges >= least_hasty_edges)
    *effort *= std::clamp(2 * ratio(options_.nodes, model_.nodes), least_haste_share, 1.0);
  const bool has_choice = use == Use::for_a_model && options_.effort;
  std::vector<std::pair<Sample, Places>> drawn(
      has_choice ? std::clamp<Count>(3000 / model_.edges, 1, 4) : 1);
  parallel_for(drawn.size(), [&](std::size_t draw) {
    auto& [sample, places] = drawn[draw];
    if (suits_places) places = locations_->places();
    sample =
        draw_exact(model_, {.effort = effort,
                            .seed = draw == 0 ? options_.seed : derive_seed(options_.seed, draw),
                            .places = suits_places ? &places : nullptr});
  });
  auto& [sample, places] = *std::ranges::min_element(
      drawn, {}, [](const auto& one) { return one.first.misses.value_or(Misses()).total(); });
  for (NodeId node = 0; locations_ && node < places.of_node.size(); ++node)
    (*locations_)[node] = places.of_node[node];
  return std::move(sample);
}

Network Source::resize(const Network& network, const ScalingLaw& law, const Plan::Piece& piece,
                       const Locations* locations, Random& random) const {
  const bool is_flat = law.dimension() > 0;
  if (piece.nodes == network.size() && (!is_flat || locations == nullptr)) return network;
  Network resized =
      is_flat ? resize_flat(network,
                            {piece.nodes, law.flat_hops(piece.nodes), law.dimension(), is_near()},
                            locations, random)
              : resize_small_world(network, piece.nodes, random);
  if (locations != nullptr && resized.places.empty() && is_near()) {
    for (const Network::Node& node : resized.nodes)
      resized.places.push_back(locations->places().of_node[node.origin]);
  }
  resized.set_edge_count(piece.edges, is_flat, random);
  return resized;
}

Network Source::resize_largest(const ScalingLaw& law, Random& random) const {
  return resize(largest(), law, plan_.pieces[0], locations_ ? &*locations_ : nullptr, random);
}

void Source::complete(Network& scaffold, bool is_flat, Random& random) const {
  Network others = scaffold.blank();
  for (std::size_t index = 1; index < components_.size(); ++index) {
    const Network& network = components_[index];
    const Plan::Piece& piece = plan_.pieces[index];
    if (piece.nodes != network.size())
      others.append(resize(network, ScalingLaw(network, {}), piece, nullptr, random));
    for (Count copy = 0; piece.nodes == network.size() && copy < piece.copies; ++copy)
      others.append(network);
  }
  const std::size_t edges = options_.edges;
  if (edges > 0)
    scaffold.set_edge_count(edges - std::min(others.edge_count(), edges), is_flat, random);
  scaffold.append(others);
  if (edges == 0 || scaffold.edge_count() == edges) return;
  throw UsageError(fmt::format("--edges must be at {} {} for this model at {} nodes",
                               scaffold.edge_count() > edges ? "least" : "most",
                               scaffold.edge_count(), options_.nodes));
}

}  // namespace topoforge
