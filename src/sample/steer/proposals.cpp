// Draws the swaps that the annealer judges. Uniform swaps would seldom touch the few nodes that are
// still wrong, and would hardly ever close a triangle in a large sparse block, so a share of them
// aims at each. The annealer needs no detailed balance, since it optimises and does not sample.

#include "sample/steer/proposals.hpp"

namespace topoforge {
namespace {

End draw_first(const SteeringState& state, const ProposalMix& mix, Random& random) {
  if (!mix.focus.empty() && random.unit() < steering_tuning.focused_share) {
    return random.pick(state.neighbourhoods.ends_of(random.pick(mix.focus)));
  }
  return random.below(state.swapper.end_count());
}

End draw_second(End first, const SteeringState& state, const ProposalMix& mix, Random& random) {
  const EdgeSwapper& swapper = state.swapper;
  if (random.unit() < mix.closing_share) {
    // The node at the link's other end is to get a neighbour of one of its neighbours.
    constexpr int most_tries = 4;
    const Neighbourhoods& neighbours = state.neighbourhoods;
    const std::vector<Count>& group_of = state.links.group_of;
    const NodeId own = swapper.node_at(first);
    const NodeId middle = random.pick(neighbours[swapper.node_at(first ^ 1)]);
    for (int tries = 0; tries < most_tries; ++tries) {
      const NodeId node = random.pick(neighbours[middle]);
      if (node == own || group_of[node] != group_of[own]) continue;
      const End end = random.pick(neighbours.ends_of(node));
      if (swapper.role_of(end) == swapper.role_of(first)) return end;
    }
  }
  return swapper.random_peer(first, random);
}

}  // namespace

void draw_proposals(const SteeringState& state, const ProposalMix& mix, double temperature,
                    Random& random, std::span<Proposal> proposals) {
  for (Proposal& proposal : proposals) {
    state.swapper.prefetch(proposal.first = draw_first(state, mix, random));
  }
  for (Proposal& proposal : proposals) {
    state.swapper.prefetch(proposal.second = draw_second(proposal.first, state, mix, random));
  }
  for (Proposal& proposal : proposals) {
    // Single precision is enough here, and its logarithm takes half the time.
    proposal.allowance = -temperature * std::log(static_cast<float>(1 - random.unit()));
  }
}

}  // namespace topoforge
