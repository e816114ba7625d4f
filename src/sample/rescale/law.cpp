#include "sample/rescale/law.hpp"

#include <algorithm>
#include <utility>

#include "measure/distance/dimension.hpp"

namespace topoforge {
namespace {

constexpr double most_dimension = 3.5;
/// Below this branching a network is mostly chains, and random_hops() says little.
constexpr double least_branching = 1.7;

double random_hops(double nodes, double branching) {
  return std::log(nodes) / std::log(branching);
}

/// The power of a flat network's size by which a figure scales, if that is known. Most figures are
/// local, and the network looks the same from nearby at any size.
std::optional<double> flat_power(std::string_view name, int dimension) {
  const double of_hops = dimension > 0 ? 1.0 / dimension : 0;
  if (name == "mean_path_length" || name == "eccentricity") return of_hops;
  if (name == "closeness") return -of_hops;
  if (name == "bridges" || name == "cut_nodes" || name == "twins" || name == "squares") return 1;
  if (name == "equal_cost_paths") return std::nullopt;
  return 0;
}

}  // namespace

ScalingLaw::ScalingLaw(const Network& network, const Targets& original)
    : nodes_(network.size()), hops_(network.mean_hops()), branching_(network.branching()) {
  constexpr double least_hops = 3.5;
  constexpr double least_excess = 1.15;
  double dimension = original.of("dimension");
  if (std::isnan(dimension)) dimension = growth_dimension(Graph(network.without_direction()));
  const double stored_hops = original.of("mean_path_length");
  const double hops = !network.directed && stored_hops > 0 ? stored_hops : hops_;
  // A small or sparse random graph has a low dimension too, but no longer paths than chance gives.
  const bool has_long_paths =
      hops > least_hops &&
      (branching_ < least_branching || hops > least_excess * random_hops(nodes_, branching_));
  if (dimension >= most_dimension || !has_long_paths || network.is_ranked) return;
  dimension_ = std::max(static_cast<int>(std::lround(dimension)), 1);
  hops_ = hops;
}

bool ScalingLaw::may_be_flat(const Targets& original) {
  const double dimension = original.of("dimension");
  return std::isnan(dimension) || dimension < most_dimension;
}

double ScalingLaw::flat_hops(NodeId nodes) const {
  return hops_ * std::pow(nodes / nodes_, 1.0 / dimension_);
}

Targets ScalingLaw::flat_targets(const Targets& original, NodeId nodes) const {
  Targets targets{.by_degree = original.by_degree};
  std::erase_if(targets.by_degree,
                [&](const DegreeProfile& profile) { return profile.degree >= nodes; });
  for (DegreeProfile& profile : targets.by_degree)
    profile.neighbour_degree = std::min<double>(profile.neighbour_degree, nodes);
  for (const auto& [name, value] : original.figures) {
    if (const auto power = flat_power(name, dimension_))
      targets.figures[name] = value * std::pow(nodes / nodes_, *power);
  }
  return targets;
}

double ScalingLaw::lengthening(const Network& resized) const {
  if (dimension_ > 0) return flat_hops(resized.size()) / hops_;
  const double branching = resized.branching();
  if (resized.is_tree() || std::min(branching, branching_) < least_branching)
    return resized.mean_hops() / hops_;
  const double before = random_hops(nodes_, branching_);
  // The first and last hop do not depend on the size. Clustering slows all the others.
  const double slowness = std::max((hops_ - 2) / before, 1.0);
  const double hops = hops_ + slowness * (random_hops(resized.size(), branching) - before);
  // Steering could lengthen the paths of a shrunk network only by drawing out chains.
  return (resized.size() < nodes_ ? std::min(hops, resized.mean_hops()) : hops) / hops_;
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

}  // namespace topoforge
