#pragma once

#include <array>
#include <span>

#include "sample/steer/energy.hpp"

namespace topoforge {

struct Proposal {
  End first;
  End second;
  /// The energy that the swap may add. It is exponential with the temperature as its mean, which is
  /// the Metropolis rule with the random number drawn first, so that judging can stop early.
  double allowance;

  /// Both ends of both links.
  [[nodiscard]] std::array<End, 4> ends() const { return {first, second, first ^ 1, second ^ 1}; }
};

/// Fills `proposals` with random swaps. An end keeps its class, so they stay possible while others
/// are made, and drawing several at once overlaps their cache misses.
void draw_proposals(const SteeringState& state, const ProposalMix& mix, double temperature,
                    Random& random, std::span<Proposal> proposals);

}  // namespace topoforge
