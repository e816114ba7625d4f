// Seen from one source, a link either leads one hop farther and adds shortest paths, or joins two
// nodes at one distance and adds none. In the first case its ends' distances differ in parity. So a
// link is rewarded for each of some random landmarks for which they do. That favours rings of even
// length, as a lattice or a backbone of paired routers has them.

#include "sample/steer/energies/parity.hpp"

#include "graph/level_search.hpp"
#include "measure/centrality/betweenness.hpp"

namespace topoforge {

ParityEnergy::ParityEnergy(SteeringState& state)
    : state_(state),
      control_(-steering_tuning.most_parity_control, steering_tuning.most_parity_control) {}

void ParityEnergy::adapt(Feedback& feedback) {
  if (!state_.has_target("equal_cost_paths")) return;
  const SteeringTuning& tuning = steering_tuning;
  const Graph& graph = feedback.now.undirected();
  const Routing routing =
      summarise_routing(CoreAndTrees::of(graph), tuning.parity_sources, feedback.seed);
  // Too rough to be passed on as a miss. The figure can be far off, so its logarithm is used.
  const double miss = std::log(routing.equal_cost_paths / state_.targets.of("equal_cost_paths"));
  if (!std::isfinite(miss)) return;
  control_.update(tuning.side_gain * miss);
  reward_ = static_cast<float>(tuning.parity_reward * control_.strength() / landmark_count);

  parities_.assign(graph.node_count(), 0);
  LevelSearch search(graph.out());
  for (int landmark = 0; landmark < landmark_count; ++landmark, search.reset()) {
    search.search_from(state_.random.below(graph.node_count()),
                       [&](Count hops, std::span<const NodeId> level) {
                         for (const NodeId node : level) parities_[node] |= (hops % 2) << landmark;
                       });
  }
}

}  // namespace topoforge
