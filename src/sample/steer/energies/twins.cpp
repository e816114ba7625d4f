// A node's hash is the sum of a random number for each neighbour, so a swap changes four hashes by
// one term each, and twins have equal hashes. A table of the nodes with each hash then says whether
// a node leaves or joins a class of twins. In a batch the table may have changed since a swap was
// judged, so the sum is set right after each round.

#include "sample/steer/energies/twins.hpp"

namespace topoforge {
namespace {

constexpr std::uint64_t term_of(NodeId neighbour) {
  return mix_bits(neighbour + golden_gamma);
}

}  // namespace

TwinEnergy::TwinEnergy(SteeringState& state)
    : state_(state), hashes_(state.links.list.node_count, 0) {
  const double target = state.targets.of("twins");
  twins_ = state.penalties.add(target,
                               std::max(1.0, steering_tuning.twin_tolerance * std::sqrt(target)));
}

template <class Visit>
void TwinEnergy::for_each_change(const Swap& swap, const Visit& visit) const {
  const std::uint64_t partners = term_of(swap.second_partner) - term_of(swap.first_partner);
  const std::uint64_t owners = term_of(swap.second) - term_of(swap.first);
  for (const auto& [node, change] : {std::pair(swap.first, partners),
                                     {swap.second, -partners},
                                     {swap.first_partner, owners},
                                     {swap.second_partner, -owners}}) {
    if (hashes_[node] != 0) visit(node, hashes_[node] + change);
  }
}

void TwinEnergy::recount(SteeringState& state) {
  if (!state.has_target("twins")) return;
  nodes_with_.clear();
  counted_nodes_ = 0;
  for (NodeId node = 0; node < hashes_.size(); ++node) {
    if (state.neighbourhoods.degree(node) < 2) continue;
    hashes_[node] = 0;
    for (const NodeId neighbour : state.neighbourhoods[node]) hashes_[node] += term_of(neighbour);
    ++nodes_with_[hashes_[node]];
    ++counted_nodes_;
  }
  state.penalties.set(twins_, twins());
}

double TwinEnergy::evaluate(const Swap& swap, Evaluation& evaluation) const {
  // The swap's own nodes meet in the table too: two may leave one class, or take each other's
  // place.
  std::array<std::pair<std::uint64_t, int>, 8> moves;
  std::size_t count = 0;
  int change = 0;
  const auto move = [&](std::uint64_t hash, int by) {
    const auto found = nodes_with_.find(hash);
    int nodes = found == nodes_with_.end() ? 0 : static_cast<int>(found->second);
    for (const auto& [earlier, its_by] : std::span(moves).first(count))
      nodes += earlier == hash ? its_by : 0;
    change += std::max(nodes + by - 1, 0) - std::max(nodes - 1, 0);
    moves[count++] = {hash, by};
  };
  for_each_change(swap, [&](NodeId node, std::uint64_t hash) {
    move(hashes_[node], -1);
    move(hash, 1);
  });
  if (change != 0) evaluation.sums.add(twins_, change);
  return 0;
}

void TwinEnergy::apply(const Swap& swap) {
  for_each_change(swap, [&](NodeId node, std::uint64_t hash) {
    const auto left = nodes_with_.find(std::exchange(hashes_[node], hash));
    if (--left.value() == 0) nodes_with_.erase(left);
    ++nodes_with_[hash];
  });
}

void TwinEnergy::report(Misses& misses) const {
  state_.add_miss("twins", twins(), misses);
}

void TwinEnergy::adapt(Feedback& feedback) {
  const double miss = std::min(feedback.misses.of("twins"), feedback.misses.of("squares"));
  feedback.mix.squaring_share = std::clamp(-steering_tuning.squaring_share_per_shortfall * miss,
                                           0.0, steering_tuning.most_squaring_share);
  state_.penalties.set(twins_, twins());
}

}  // namespace topoforge
