// Draws the swaps that the annealer judges. Uniform swaps would seldom touch the few nodes that are
// still wrong, and would hardly ever close a triangle in a large sparse block, so a share of them
// aims at each. The annealer needs no detailed balance, since it optimises and does not sample.

#include "sample/steer/proposals.hpp"

namespace topoforge {
namespace {

/// How many ends are drawn to find a loose one.
int contestants_for(const ProposalMix& mix) {
  return mix.tightness.empty() ? 1 : steering_tuning.loose_contestants;
}

End draw_first(const SteeringState& state, const ProposalMix& mix, Random& random) {
  if (!mix.focus.empty() && random.unit() < steering_tuning.focused_share) {
    return random.pick(state.neighbourhoods.ends_of(random.pick(mix.focus)));
  }
  End end = random.pick(state.movable_ends);
  for (int rival = 1; rival < contestants_for(mix); ++rival) {
    const End other = random.pick(state.movable_ends);
    if (mix.tightness[other / 2] < mix.tightness[end / 2]) end = other;
  }
  return end;
}

/// One of the node's ends that can be swapped with `first`: the loosest of a few, if that is known.
std::optional<End> draw_peer_at(NodeId node, End first, const SteeringState& state,
                                const ProposalMix& mix, Random& random) {
  const std::span<const End> ends = state.neighbourhoods.ends_of(node);
  std::optional<End> loosest;
  for (int rival = 0; rival < contestants_for(mix); ++rival) {
    const End end = random.pick(ends);
    if ((!loosest || mix.tightness[end / 2] < mix.tightness[*loosest / 2]) &&
        state.swapper.class_of(end) == state.swapper.class_of(first)) {
      loosest = end;
    }
  }
  return loosest;
}

End draw_second(End first, const SteeringState& state, const ProposalMix& mix, Random& random) {
  const EdgeSwapper& swapper = state.swapper;
  if (state.locations != nullptr && random.unit() < steering_tuning.nearby_share) {
    for (int tries = 0; tries < steering_tuning.closing_tries; ++tries) {
      const NodeId node = state.locations->draw_nearby(swapper.node_at(first ^ 1), random);
      if (const auto end = draw_peer_at(node, first, state, mix, random)) return *end;
    }
  }
  const bool aims_at_triangle = random.unit() < mix.closing_share;
  if (aims_at_triangle || random.unit() < mix.squaring_share) {
    // The node at the link's other end is to get a node that is two or three hops from it.
    const int most_tries = mix.tightness.empty() ? steering_tuning.closing_tries
                                                 : steering_tuning.seeking_closing_tries;
    const Neighbourhoods& neighbours = state.neighbourhoods;
    const std::vector<Count>& group_of = state.links.group_of;
    const NodeId own = swapper.node_at(first);
    const std::span<const NodeId> around = neighbours[swapper.node_at(first ^ 1)];
    NodeId middle = random.pick(around);
    if (middle == own) middle = random.pick(around);
    if (!aims_at_triangle) middle = random.pick(neighbours[middle]);
    for (int tries = 0; tries < most_tries; ++tries) {
      const NodeId node = random.pick(neighbours[middle]);
      if (node == own || group_of[node] != group_of[own]) continue;
      if (const auto end = draw_peer_at(node, first, state, mix, random)) return *end;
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
