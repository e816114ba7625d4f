#include "topoforge/generate/annealer.hpp"

namespace topoforge {
namespace {

/// Counting triangles is most of a swap's cost. It is skipped if they would have to gain more than
/// this much energy to save the swap.
constexpr double most_from_triangles = 4;
/// The most of the swaps that start at a node in the wrong onion layer.
constexpr double focused_share = 0.3;

}  // namespace

Annealer::Annealer(const Links& links, EdgeSwapper& swapper, const Targets& targets, Random& random)
    : links_(links),
      swapper_(swapper),
      random_(random),
      neighbourhoods_(std::in_place, swapper),
      figures_(links, targets),
      onion_(links),
      paths_(links.list.node_count, random) {}

void Annealer::recount() {
  neighbourhoods_.emplace(swapper_);
  figures_.recount(links_);
  onion_.recount(links_);
}

void Annealer::press_on() {
  constexpr double aim_rate = 0.3;
  constexpr double farthest_aim = 30;
  // Heavy weights on many nodes would freeze the graph, and distort what is not steered.
  constexpr float weight_step = 0.3F;
  constexpr float settled_weight = 3;
  constexpr float weight_for_the_last_few = 30;
  figures_.gauges().correct_aims(aim_rate, farthest_aim);
  closing_share_ = std::clamp(-30 * figures_.clustering_error(), 0.3, 0.85);
  misplaced_ = onion_.raise_weights(
      weight_step,
      settled_weight + weight_for_the_last_few / static_cast<float>(1 + misplaced_.size()));
}

End Annealer::draw_first() {
  if (!misplaced_.empty() && random_.unit() < focused_share) {
    return random_.pick((*neighbourhoods_)[random_.pick(misplaced_)]).end;
  }
  return random_.below(swapper_.end_count());
}

End Annealer::draw_second(End first) {
  if (random_.unit() < closing_share_) {
    // The partner gets a neighbour of one of its neighbours.
    constexpr int most_tries = 4;
    const Neighbourhoods& around = *neighbourhoods_;
    const NodeId own = swapper_.node_at(first);
    const NodeId middle = random_.pick(around[swapper_.node_at(first ^ 1)]).neighbour;
    for (int tries = 0; tries < most_tries; ++tries) {
      const NodeId node = random_.pick(around[middle]).neighbour;
      if (node == own || links_.group_of[node] != links_.group_of[own]) continue;
      const End end = random_.pick(around[node]).end;
      if (swapper_.role_of(end) == swapper_.role_of(first)) return end;
    }
  }
  return swapper_.random_peer(first, random_);
}

bool Annealer::try_swap(End first, End second, double temperature) {
  const Swap swap(swapper_, first, second);
  Neighbourhoods& around = *neighbourhoods_;
  // Exchanging two leaves only renames them.
  const auto are_alike = [&](NodeId one, NodeId other) {
    return one == other || around.degree(one) + around.degree(other) == 2;
  };
  if (are_alike(swap.first, swap.second) || are_alike(swap.first_partner, swap.second_partner))
    return false;
  const double budget =
      temperature * random_.exponential() - onion_.change(swap) - paths_.change(swap);
  if (budget < -most_from_triangles || !swapper_.allows(first, second)) return false;

  Gauges& gauges = figures_.gauges();
  figures_.note_correlations(swap);
  bool keeps = gauges.pending_energy() < budget + most_from_triangles;
  if (keeps) {
    figures_.note_triangles(swap, around);
    keeps = gauges.pending_energy() < budget;
  }
  if (keeps) {
    around.swap(first, second);
    keeps = !around.is_cut_off(swap.first) && !around.is_cut_off(swap.second);
    if (!keeps) around.swap(first, second);
  }
  gauges.settle(keeps);
  if (keeps) onion_.make(swap);
  return keeps;
}

void Annealer::prefetch(std::span<const std::array<End, 2>> swaps) const {
  for (const auto& [first, second] : swaps) {
    swapper_.prefetch(first, second);
    for (const End end : {first, second, first ^ 1, second ^ 1}) {
      const NodeId node = swapper_.node_at(end);
      neighbourhoods_->prefetch(node, end);
      figures_.prefetch(node);
      onion_.prefetch(node);
      paths_.prefetch(node);
    }
  }
}

std::size_t Annealer::try_swaps(std::size_t attempts, double temperature) {
  // An end keeps its class, so swaps can be drawn ahead and their cache misses overlapped.
  constexpr std::size_t batch_size = 16;
  std::array<std::array<End, 2>, batch_size> storage{};
  const bool is_large = swapper_.end_count() > 100'000;
  std::size_t made = 0;
  for (std::size_t done = 0; done < attempts; done += batch_size) {
    const auto batch = std::span(storage).first(std::min(batch_size, attempts - done));
    for (auto& [first, second] : batch) swapper_.prefetch(first = draw_first());
    for (auto& [first, second] : batch) swapper_.prefetch(second = draw_second(first));
    if (is_large) prefetch(batch);
    for (const auto& [first, second] : batch) {
      if (!try_swap(first, second, temperature)) continue;
      if (earlier_gauges_) undo_log_.push_back({first, second});
      ++made;
    }
  }
  return made;
}

std::size_t Annealer::try_revocable_swaps(std::size_t attempts, double temperature) {
  undo_log_.clear();
  earlier_gauges_ = figures_.gauges();
  return try_swaps(attempts, temperature);
}

void Annealer::take_back() {
  for (; !undo_log_.empty(); undo_log_.pop_back()) {
    const auto [first, second] = undo_log_.back();
    onion_.make(Swap(swapper_, first, second));
    neighbourhoods_->swap(first, second);
  }
  figures_.gauges() = earlier_gauges_.value();
}

}  // namespace topoforge
