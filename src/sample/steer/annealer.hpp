// Simulated annealing by double edge swaps, on the sum of a list of energies.
//
// Most swaps are refused, so a swap is judged in stages from the cheapest energy to the costliest,
// and dropped as soon as the rest are unlikely to save it. On a large graph the judging is
// speculative: threads judge a batch of swaps against one state, and those that pass are then made
// in order. One is judged again if an earlier swap has changed a node that it read. Batches and
// their random streams do not depend on the threads, and so neither does the outcome.

#pragma once

#include <bit>
#include <optional>
#include <tuple>

#include "sample/steer/proposals.hpp"

namespace topoforge {

/// The energies must be listed from the cheapest to the costliest.
template <Energy... Energies>
class Annealer {
 public:
  /// The state must outlive the annealer.
  explicit Annealer(SteeringState& state)
      : state_(state),
        energies_{Energies(state)...},
        evaluations_(thread_count(), {.sums = SumChanges(state.penalties.size())}) {
    recount_energies();
    const std::size_t chunks =
        state.links.list.edges.size() / (tuning.links_per_batched_swap * tuning.swaps_per_chunk);
    if (chunks < tuning.least_chunks) return;
    shortlists_.resize(std::min(std::bit_floor(chunks), tuning.most_chunks));
  }

  /// Stops early once the searching energies have taken `most_steps`. Returns how many swaps were
  /// made.
  std::size_t try_swaps(std::size_t attempts, double temperature, std::size_t most_steps) {
    made_ = 0;
    const std::size_t last_step = search_steps() + most_steps;
    const std::size_t batch_size =
        std::max<std::size_t>(shortlists_.size(), 1) * tuning.swaps_per_chunk;
    for (std::size_t done = 0; done < attempts && search_steps() <= last_step; done += batch_size) {
      const std::size_t count = std::min(batch_size, attempts - done);
      shortlists_.empty() ? try_in_turn(count, temperature) : try_batch(count, temperature);
    }
    return made_;
  }

  /// The same as try_swaps(), but undo() can take them back.
  std::size_t try_undoable_swaps(std::size_t attempts, double temperature, std::size_t most_steps) {
    undo_log_.clear();
    earlier_penalties_ = state_.penalties;
    return try_swaps(attempts, temperature, most_steps);
  }

  void undo() {
    for (; !undo_log_.empty(); undo_log_.pop_back()) apply(undo_log_.back());
    state_.penalties = earlier_penalties_.value();
  }

  /// Catches up with swaps that were made through the state's swapper alone.
  void recount() {
    state_.recount();
    recount_energies();
  }

  /// Lets the energies of Cost::search join in.
  void include_searches() {
    if (std::exchange(includes_searches_, true)) return;
    for_each([&](auto& energy) {
      if (energy.cost == Cost::search) energy.recount(state_);
    });
  }

  /// The work that those have done.
  [[nodiscard]] std::size_t search_steps() const {
    std::size_t steps = 0;
    for (const Evaluation& evaluation : evaluations_) steps += evaluation.steps;
    return steps;
  }

  /// Presses harder on what has missed its target so far. Returns the misses that it has seen.
  Misses adapt(const Snapshot& now, double progress) {
    state_.penalties.move_set_points();
    mix_.focus.clear();
    Feedback feedback{now, state_.random(), progress, tracked_misses(), mix_};
    for_each([&](auto& energy) { energy.adapt(feedback); });
    return std::move(feedback.misses);
  }

  void finish() {
    for_each([](auto& energy) { energy.finish(); });
  }

  /// The misses of the figures that are kept up to date, which cost nothing.
  [[nodiscard]] Misses tracked_misses() const {
    Misses misses;
    for_each([&](const auto& energy) { energy.report(misses); });
    return misses;
  }

  /// Adds the misses of the figures that take a search, for as long as `goes_on()` says so.
  template <class GoesOn>
  void measure(const Snapshot& now, Seed seed, Misses& misses, const GoesOn& goes_on) const {
    for_each([&](const auto& energy) {
      if (goes_on()) energy.measure(now, seed, misses);
    });
  }

 private:
  static constexpr const SteeringTuning& tuning = steering_tuning;

  /// The swaps of one chunk of a batch that passed, with what their evaluations found.
  struct alignas(64) Shortlist {
    struct Entry {
      Proposal proposal;
      /// What the local energies leave of the allowance for the penalties.
      double budget;
    };
    std::vector<Entry> entries;
    Groups<SumChange> sum_changes;
    Groups<NodeId> read_nodes;
  };

  template <class Visit>
  void for_each(const Visit& visit) {
    ((takes_part<Energies>() ? visit(std::get<Energies>(energies_)) : void()), ...);
  }
  template <class Visit>
  void for_each(const Visit& visit) const {
    ((takes_part<Energies>() ? visit(std::get<Energies>(energies_)) : void()), ...);
  }
  template <class Type>
  [[nodiscard]] bool takes_part() const {
    return Type::cost != Cost::search || includes_searches_;
  }

  void recount_energies() {
    for_each([&](auto& energy) { energy.recount(state_); });
  }

  template <class Take>
  void propose(std::size_t count, double temperature, Random& random, const Take& take) const {
    std::array<Proposal, 16> storage{};
    const bool outgrows_cache = state_.swapper.end_count() > 100'000;
    for (std::size_t done = 0; done < count; done += storage.size()) {
      const auto drawn = std::span(storage).first(std::min(storage.size(), count - done));
      draw_proposals(state_, mix_, temperature, random, drawn);
      for (const Proposal& proposal : drawn.first(outgrows_cache ? drawn.size() : 0)) {
        prefetch(proposal, [&](NodeId node, End /*end*/) { state_.neighbourhoods.prefetch(node); });
      }
      for (const Proposal& proposal : drawn) take(proposal);
    }
  }

  /// Starts loading what the swapper and the energies will read, and calls `more` for each end.
  template <class More>
  void prefetch(const Proposal& proposal, const More& more) const {
    state_.swapper.prefetch(proposal.first, proposal.second);
    for (const End end : proposal.ends()) {
      const NodeId node = state_.swapper.node_at(end);
      more(node, end);
      for_each([&](const auto& energy) { energy.prefetch(node); });
    }
  }

  /// If the swap passes, returns what the local energies leave of its allowance.
  std::optional<double> judge(const Proposal& proposal, Evaluation& evaluation) const {
    const Swap swap(state_.swapper, proposal.first, proposal.second);
    if (state_.only_renames(swap)) return std::nullopt;
    double budget = proposal.allowance;
    for_each([&](const auto& energy) {
      if (energy.cost == Cost::constant) budget -= energy.evaluate(swap, evaluation);
    });
    if (budget < -tuning.most_late_gain ||
        !state_.swapper.allows(proposal.first, proposal.second)) {
      return std::nullopt;
    }

    evaluation.sums.clear();
    evaluation.read_nodes.clear();
    double penalty = 0;
    const auto evaluate_those_of = [&](Cost cost, double most_gain) {
      for_each([&](const auto& energy) {
        if (energy.cost != cost || penalty > budget + most_gain) return;
        budget -= energy.evaluate(swap, evaluation);
        penalty = state_.penalties.energy_of(evaluation.sums.list());
      });
    };
    evaluate_those_of(Cost::local, tuning.most_late_gain);
    if (penalty >= budget + (includes_searches_ ? tuning.most_search_gain : 0) ||
        state_.neighbourhoods.would_cut_off(swap, evaluation.marks, evaluation.read_nodes)) {
      return std::nullopt;
    }
    evaluate_those_of(Cost::search, tuning.most_search_gain);
    if (penalty >= budget) return std::nullopt;
    return budget;
  }

  /// Changes the graph and the energies' records, but not the sums. Doing it twice undoes it.
  void apply(const Proposal& proposal) {
    const Swap swap(state_.swapper, proposal.first, proposal.second);
    for_each([&](auto& energy) { energy.apply(swap); });
    state_.neighbourhoods.swap(proposal.first, proposal.second);
  }

  void make(const Proposal& proposal, std::span<const SumChange> changes) {
    state_.penalties.apply(changes);
    apply(proposal);
    if (earlier_penalties_) undo_log_.push_back(proposal);
    ++made_;
  }

  void try_in_turn(std::size_t attempts, double temperature) {
    Evaluation& evaluation = evaluations_.front();
    propose(attempts, temperature, state_.random, [&](const Proposal& proposal) {
      if (judge(proposal, evaluation)) make(proposal, evaluation.sums.list());
    });
  }

  void try_batch(std::size_t attempts, double temperature) {
    const Seed seed = state_.random();
    parallel_chunks(attempts, tuning.swaps_per_chunk, [&](std::size_t begin, std::size_t end) {
      Evaluation& evaluation = evaluations_[thread_index()];
      Shortlist& shortlist = shortlists_[begin / tuning.swaps_per_chunk];
      shortlist.entries.clear();
      shortlist.sum_changes.clear();
      shortlist.read_nodes.clear();
      Random random(derive_seed(seed, begin));
      propose(end - begin, temperature, random, [&](const Proposal& proposal) {
        const std::optional<double> budget = judge(proposal, evaluation);
        if (!budget) return;
        shortlist.entries.push_back({proposal, *budget});
        shortlist.sum_changes.append(evaluation.sums.list());
        shortlist.read_nodes.append(evaluation.read_nodes);
      });
    });
    changed_nodes_.restart(4 * attempts);
    for (std::size_t chunk = 0; chunk < divide_up(attempts, tuning.swaps_per_chunk); ++chunk) {
      make_shortlisted(shortlists_[chunk]);
    }
  }

  void make_shortlisted(const Shortlist& shortlist) {
    for (const auto& entry : shortlist.entries) {
      prefetch(entry.proposal,
               [&](NodeId node, End end) { state_.neighbourhoods.prefetch_for_swap(node, end); });
    }
    Evaluation& evaluation = evaluations_.front();
    const auto has_changed = [&](NodeId node) { return changed_nodes_.contains(node); };
    for (std::size_t index = 0; index < shortlist.entries.size(); ++index) {
      const auto& [proposal, budget] = shortlist.entries[index];
      std::span<const SumChange> changes = shortlist.sum_changes[index];
      if (std::ranges::any_of(shortlist.read_nodes[index], has_changed)) {
        if (!judge(proposal, evaluation)) continue;
        changes = evaluation.sums.list();
      } else if (state_.penalties.energy_of(changes) >= budget) {
        continue;
      }
      make(proposal, changes);
      for (const End end : proposal.ends()) changed_nodes_.insert(state_.swapper.node_at(end));
    }
  }

  SteeringState& state_;
  std::tuple<Energies...> energies_;
  ProposalMix mix_;
  bool includes_searches_ = false;
  std::size_t made_ = 0;
  std::vector<Proposal> undo_log_;
  std::optional<Penalties> earlier_penalties_;

  /// One for each thread.
  std::vector<Evaluation> evaluations_;
  /// One for each chunk of a batch, and none if the graph is too small for batches.
  std::vector<Shortlist> shortlists_;
  /// The nodes of the swaps made so far in this batch.
  NodeMarks changed_nodes_;
};

}  // namespace topoforge
