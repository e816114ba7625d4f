// The triangles on a link are the common neighbours of its ends. A swap removes two links and adds
// two, so four intersections give its effect on the triangles at every node, and with the degrees
// fixed, clustering is a weighted sum of those. This is most of a swap's cost.

#include "sample/steer/energies/triangles.hpp"

#include "topoforge/metrics.hpp"

namespace topoforge {

TriangleEnergy::TriangleEnergy(SteeringState& state) : state_(state) {
  const SteeringTuning& tuning = steering_tuning;
  double variance = 0;
  for (const DegreeClass& own : state.degree_classes) {
    const DegreeProfile profile = state.profile_of(own.degree);
    const auto ends = static_cast<double>(own.ends());
    const double triangles = ends * profile.triangles / profile.degree;
    // Where a link has many triangles, they come and go together.
    const double spread = std::sqrt(triangles * std::max(1.0, triangles / ends));
    const double weight = clustering_per_triangle(own.degree);
    classes_.push_back(
        {state.penalties.add(triangles, std::max(1.0, tuning.degree_class_tolerance * spread)),
         weight});
    variance += std::max(1.0, triangles) * weight * weight;
  }
  const double nodes = state.links.list.node_count;
  const double target = state.targets.of("clustering");
  clustering_ = state.penalties.add(nodes * target,
                                    std::max(tuning.least_clustering_tolerance,
                                             tuning.whole_graph_tolerance * std::sqrt(variance)));
  sum_per_miss_ = nodes * std::max(target, clustering_floor);
}

void TriangleEnergy::recount(SteeringState& state) const {
  double clustering = 0;
  for (std::size_t index = 0; index < classes_.size(); ++index) {
    const auto triangles = static_cast<double>(state.degree_classes[index].triangles);
    state.penalties.set(classes_[index].sum, triangles);
    clustering += triangles * classes_[index].clustering_per_triangle;
  }
  state.penalties.set(clustering_, clustering);
}

double TriangleEnergy::evaluate(const Swap& swap, Evaluation& evaluation) const {
  const Count* class_of = state_.degree_class_of.data();
  double clustering = 0;
  const auto add_at = [&](NodeId node, double triangles) {
    const Class& own = classes_[class_of[node]];
    evaluation.sums.add(own.sum, triangles);
    clustering += triangles * own.clustering_per_triangle;
  };
  const auto add_link = [&](Edge link, double sign, Edge skipped) {
    double triangles = 0;
    for (const NodeId corner :
         state_.neighbourhoods.common(link.source, link.target, evaluation.room)) {
      if (corner == skipped.source || corner == skipped.target) continue;
      add_at(corner, sign);
      triangles += sign;
    }
    if (triangles == 0) return;
    add_at(link.source, triangles);
    add_at(link.target, triangles);
  };
  add_link({swap.first, swap.first_partner}, -1, {no_node, no_node});
  add_link({swap.second, swap.second_partner}, -1, {no_node, no_node});
  // An end of one new link is a common neighbour of the other only by a link that is removed.
  const Edge first_new{swap.first, swap.second_partner};
  const Edge second_new{swap.second, swap.first_partner};
  add_link(first_new, 1, second_new);
  add_link(second_new, 1, first_new);
  evaluation.sums.add(clustering_, clustering);
  return 0;
}

void TriangleEnergy::report(Misses& misses) const {
  misses.add("clustering", state_.penalties.error(clustering_) / sum_per_miss_);
}

void TriangleEnergy::adapt(Feedback& feedback) const {
  const SteeringTuning& tuning = steering_tuning;
  feedback.mix.closing_share =
      std::clamp(-tuning.closing_share_per_shortfall * feedback.misses.of("clustering"),
                 tuning.least_closing_share, tuning.most_closing_share);

  Buffer<std::uint8_t>& tightness = feedback.mix.tightness;
  const std::span<const Edge> links = state_.links.list.edges;
  const Neighbourhoods& neighbourhoods = state_.neighbourhoods;
  tightness.resize(feedback.misses.of("clustering") < -tuning.shortfall_to_seek ? links.size() : 0);
  parallel_chunks(tightness.size(), 1 << 12, [&](std::size_t begin, std::size_t end) {
    Neighbourhoods::Room room;
    for (std::size_t link = begin; link < end; ++link) {
      const auto [source, target] = links[link];
      const Count most = std::min(neighbourhoods.degree(source), neighbourhoods.degree(target)) - 1;
      const bool is_spared = most == 0 || most >= tuning.least_unsought_degree;
      tightness[link] = static_cast<std::uint8_t>(
          is_spared ? 255 : 255 * neighbourhoods.common(source, target, room).size() / most);
    }
  });
}

}  // namespace topoforge
