#include "sample/steer/annealer.hpp"

#include <bit>

namespace topoforge {
namespace {

/// Counting triangles is most of a swap's cost. It is skipped if they would have to gain more than
/// this much energy to save the swap.
constexpr double most_from_triangles = 4;
/// The most of the swaps that start at a node in the wrong onion layer.
constexpr double focused_share = 0.3;

/// A batch is so small a part of the links that few of its swaps meet, and the gauges drift little.
constexpr std::size_t links_per_batched_swap = 200;
constexpr std::size_t swaps_per_chunk = 64;
constexpr std::size_t least_chunks = 4;
constexpr std::size_t most_chunks = 64;

}  // namespace

Annealer::Annealer(const Links& links, EdgeSwapper& swapper, const Targets& targets, Random& random)
    : links_(links),
      swapper_(swapper),
      random_(random),
      neighbourhoods_(std::in_place, swapper),
      figures_(links, targets),
      onion_(links),
      paths_(*neighbourhoods_, links.list.node_count, random),
      desks_(thread_count(), {.notes = GaugeNotes(figures_.gauges().size())}) {
  const std::size_t chunks = links.list.edges.size() / (links_per_batched_swap * swaps_per_chunk);
  if (chunks >= least_chunks) shortlists_.resize(std::min(std::bit_floor(chunks), most_chunks));
}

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
  closing_share_ = std::min(std::fmax(-30 * figures_.clustering_error(), 0.3), 0.85);
  misplaced_ = onion_.raise_weights(
      weight_step,
      settled_weight + weight_for_the_last_few / static_cast<float>(1 + misplaced_.size()));
}

End Annealer::draw_first(Random& random) const {
  if (!misplaced_.empty() && random.unit() < focused_share) {
    return random.pick(neighbourhoods_->ends_of(random.pick(misplaced_)));
  }
  return random.below(swapper_.end_count());
}

End Annealer::draw_second(End first, Random& random) const {
  if (random.unit() < closing_share_) {
    // The partner gets a neighbour of one of its neighbours.
    constexpr int most_tries = 4;
    const Neighbourhoods& around = *neighbourhoods_;
    const NodeId own = swapper_.node_at(first);
    const NodeId middle = random.pick(around[swapper_.node_at(first ^ 1)]);
    for (int tries = 0; tries < most_tries; ++tries) {
      const NodeId node = random.pick(around[middle]);
      if (node == own || links_.group_of[node] != links_.group_of[own]) continue;
      const End end = random.pick(around.ends_of(node));
      if (swapper_.role_of(end) == swapper_.role_of(first)) return end;
    }
  }
  return swapper_.random_peer(first, random);
}

void Annealer::prefetch(const Proposal& proposal) const {
  swapper_.prefetch(proposal.first, proposal.second);
  for (const End end : proposal.ends()) {
    const NodeId node = swapper_.node_at(end);
    neighbourhoods_->prefetch(node);
    figures_.prefetch(node);
    onion_.prefetch(node);
    paths_.prefetch(node);
  }
}

template <class Take>
void Annealer::propose(std::size_t count, double temperature, Random& random,
                       const Take& take) const {
  // An end keeps its class, so swaps can be drawn ahead and their cache misses overlapped.
  std::array<Proposal, 16> storage{};
  const bool is_large = swapper_.end_count() > 100'000;
  for (std::size_t done = 0; done < count; done += storage.size()) {
    const auto drawn = std::span(storage).first(std::min(storage.size(), count - done));
    for (Proposal& proposal : drawn) swapper_.prefetch(proposal.first = draw_first(random));
    for (Proposal& proposal : drawn) {
      swapper_.prefetch(proposal.second = draw_second(proposal.first, random));
    }
    for (Proposal& proposal : drawn) {
      if (is_large) prefetch(proposal);
      proposal.allowance = temperature * random.exponential();
    }
    for (const Proposal& proposal : drawn) take(proposal);
  }
}

std::optional<double> Annealer::judge(const Proposal& proposal, Desk& desk) const {
  const Swap swap(swapper_, proposal.first, proposal.second);
  const Neighbourhoods& around = *neighbourhoods_;
  // Exchanging two leaves only renames them.
  const auto are_alike = [&](NodeId one, NodeId other) {
    return one == other || around.degree(one) + around.degree(other) == 2;
  };
  if (are_alike(swap.first, swap.second) || are_alike(swap.first_partner, swap.second_partner)) {
    return std::nullopt;
  }
  const double budget = proposal.allowance - onion_.change(swap) - paths_.change(swap);
  if (budget < -most_from_triangles || !swapper_.allows(proposal.first, proposal.second)) {
    return std::nullopt;
  }

  const Gauges& gauges = figures_.gauges();
  desk.notes.clear();
  figures_.note_correlations(swap, desk.notes);
  if (gauges.energy_of(desk.notes.changes()) >= budget + most_from_triangles) return std::nullopt;
  figures_.note_triangles(swap, around, desk.corners, desk.notes);
  if (gauges.energy_of(desk.notes.changes()) >= budget) return std::nullopt;
  desk.witnesses = {swap.first_partner, swap.second_partner};
  if (around.would_cut_off(swap, desk.marks, desk.witnesses)) {
    return std::nullopt;
  }
  return budget;
}

void Annealer::make(const Proposal& proposal, std::span<const GaugeChange> changes) {
  figures_.gauges().apply(changes);
  onion_.make(Swap(swapper_, proposal.first, proposal.second));
  neighbourhoods_->swap(proposal.first, proposal.second);
  if (earlier_gauges_) undo_log_.push_back({proposal.first, proposal.second});
  ++made_;
}

void Annealer::try_batch(std::size_t attempts, double temperature) {
  const Seed seed = random_();
  parallel_chunks(attempts, swaps_per_chunk, [&](std::size_t begin, std::size_t end) {
    Desk& desk = desks_[thread_index()];
    Shortlist& shortlist = shortlists_[begin / swaps_per_chunk];
    shortlist.entries.clear();
    shortlist.changes.clear();
    shortlist.witnesses.clear();
    Random random(derive_seed(seed, begin));
    propose(end - begin, temperature, random, [&](const Proposal& proposal) {
      const std::optional<double> budget = judge(proposal, desk);
      if (!budget) return;
      shortlist.entries.push_back({proposal, *budget});
      shortlist.changes.append(desk.notes.changes());
      shortlist.witnesses.append(desk.witnesses);
    });
  });
  changed_.restart(4 * attempts);
  for (std::size_t chunk = 0; chunk < divide_up(attempts, swaps_per_chunk); ++chunk) {
    make_shortlisted(shortlists_[chunk]);
  }
}

void Annealer::make_shortlisted(const Shortlist& shortlist) {
  for (const auto& [proposal, budget] : shortlist.entries) {
    swapper_.prefetch(proposal.first, proposal.second);
    for (const End end : proposal.ends()) {
      neighbourhoods_->prefetch_for_swap(swapper_.node_at(end), end);
      onion_.prefetch(swapper_.node_at(end));
    }
  }
  Desk& desk = desks_.front();
  const auto has_changed = [&](NodeId node) { return changed_.contains(node); };
  for (std::size_t index = 0; index < shortlist.entries.size(); ++index) {
    const auto& [proposal, budget] = shortlist.entries[index];
    std::span<const GaugeChange> changes = shortlist.changes[index];
    if (std::ranges::any_of(shortlist.witnesses[index], has_changed)) {
      if (!judge(proposal, desk)) continue;
      changes = desk.notes.changes();
    } else if (figures_.gauges().energy_of(changes) >= budget) {
      continue;
    }
    make(proposal, changes);
    for (const End end : proposal.ends()) {
      changed_.insert(swapper_.node_at(end));
    }
  }
}

std::size_t Annealer::try_swaps(std::size_t attempts, double temperature) {
  made_ = 0;
  if (shortlists_.empty()) {
    Desk& desk = desks_.front();
    propose(attempts, temperature, random_, [&](const Proposal& proposal) {
      if (judge(proposal, desk)) make(proposal, desk.notes.changes());
    });
    return made_;
  }
  const std::size_t batch_size = shortlists_.size() * swaps_per_chunk;
  for (std::size_t done = 0; done < attempts; done += batch_size) {
    try_batch(std::min(batch_size, attempts - done), temperature);
  }
  return made_;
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
