// A swap can open a ring that runs round the whole network, so no search near it shows what it does
// to the bridges and cut nodes. They are counted anew in a copy of the graph. That is affordable on
// backbones, which are small, and which are the networks whose rings are long.

#include "sample/steer/energies/cuts.hpp"

#include "measure/failure/cuts.hpp"

namespace topoforge {
namespace {

SumId add_count(SteeringState& state, std::string_view name) {
  const double target = state.targets.of(name);
  return state.penalties.add(target, 1 + steering_tuning.cut_tolerance * target);
}

}  // namespace

CutEnergy::CutEnergy(SteeringState& state)
    : state_(state),
      bridges_(add_count(state, "bridges")),
      cut_nodes_(add_count(state, "cut_nodes")) {}

void CutEnergy::recount(SteeringState& state) const {
  if (!takes_part_) return;
  const Cuts cuts = find_cuts(state.neighbourhoods.lists());
  state.penalties.set(bridges_, cuts.bridges);
  state.penalties.set(cut_nodes_, cuts.cut_nodes);
}

double CutEnergy::evaluate(const Swap& swap, Evaluation& evaluation) const {
  if (!takes_part_) return 0;
  Adjacency& swapped = evaluation.graph = state_.neighbourhoods.lists();
  for (const NodeId node : {swap.first, swap.second, swap.first_partner, swap.second_partner}) {
    for (NodeId& neighbour : swapped[node]) neighbour = swap.neighbour_after(node, neighbour);
  }
  const Cuts cuts = find_cuts(swapped);
  evaluation.sums.add(bridges_, cuts.bridges - state_.penalties.value(bridges_));
  evaluation.sums.add(cut_nodes_, cuts.cut_nodes - state_.penalties.value(cut_nodes_));
  evaluation.steps += 4 * (swapped.size() + swapped.values.size());
  return cuts.components > 1 ? std::numeric_limits<double>::infinity() : 0;
}

void CutEnergy::measure(const Snapshot& /*now*/, Seed /*seed*/, Misses& misses) const {
  if (!state_.has_target("bridges") && !state_.has_target("cut_nodes")) return;
  const Cuts cuts = find_cuts(state_.neighbourhoods.lists());
  state_.add_miss("bridges", cuts.bridges, misses);
  state_.add_miss("cut_nodes", cuts.cut_nodes, misses);
}

void CutEnergy::adapt(Feedback& feedback) {
  const SteeringTuning& tuning = steering_tuning;
  if (takes_part_ || state_.links.list.edges.size() > tuning.most_links_for_cuts) return;
  // It would leave the squares little of the work that they share.
  if (feedback.progress < tuning.progress_before_cuts ||
      std::abs(feedback.misses.of("squares")) > tuning.square_miss_before_cuts) {
    return;
  }
  Misses misses;
  measure(feedback.now, feedback.seed, misses);
  if (misses.total() <= tuning.tolerated_cut_miss) return;
  takes_part_ = true;
  recount(state_);
}

}  // namespace topoforge
