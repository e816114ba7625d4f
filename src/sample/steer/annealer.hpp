#pragma once

#include <array>
#include <optional>
#include <vector>

#include "sample/steer/onion_rules.hpp"
#include "sample/steer/path_bias.hpp"

namespace topoforge {

/// Proposes swaps, and makes them by the Metropolis rule on the sum of three local energies.
///
/// On a large graph, threads judge a batch of swaps against one state. Those that pass are then
/// made in order, and judged again if an earlier one has changed a node that they depend on. The
/// outcome is the same at any thread count.
class Annealer {
 public:
  /// The swapper must be that of `links`, and both must outlive the annealer.
  Annealer(const Links& links, EdgeSwapper& swapper, const Targets& targets, Random& random);

  /// Returns how many of the swaps were made.
  std::size_t try_swaps(std::size_t attempts, double temperature);

  /// Presses harder on what has missed its target so far, for the swaps that follow.
  void press_on();

  /// The same as try_swaps(), but take_back() can undo it.
  std::size_t try_revocable_swaps(std::size_t attempts, double temperature);
  void take_back();

  /// Catches up with changes that were made through the swapper itself.
  void recount();

  [[nodiscard]] const LocalFigures& figures() const { return figures_; }
  [[nodiscard]] const Neighbourhoods& neighbourhoods() const { return *neighbourhoods_; }
  void bias_paths(double miss) { paths_.adjust(miss, *neighbourhoods_); }

 private:
  struct Proposal {
    End first;
    End second;
    /// The energy that the swap may add.
    double allowance;

    /// Both ends of both links.
    [[nodiscard]] std::array<End, 4> ends() const { return {first, second, first ^ 1, second ^ 1}; }
  };
  /// Scratch space, which holds what the last swap that was judged would change and depends on.
  struct alignas(64) Desk {
    GaugeNotes notes;
    NodeMarks marks;
    std::vector<NodeId> corners;
    std::vector<NodeId> witnesses;
  };
  /// The swaps of one chunk that passed, with their changes and witnesses.
  struct alignas(64) Shortlist {
    struct Entry {
      Proposal proposal;
      /// What the onion rules and the path bias leave of the allowance.
      double budget;
    };
    std::vector<Entry> entries;
    Groups<GaugeChange> changes;
    Groups<NodeId> witnesses;
  };

  End draw_first(Random& random) const;
  End draw_second(End first, Random& random) const;
  template <class Take>
  void propose(std::size_t count, double temperature, Random& random, const Take& take) const;
  void prefetch(const Proposal& proposal) const;
  /// The budget that is left for the gauges, if the swap passes.
  std::optional<double> judge(const Proposal& proposal, Desk& desk) const;
  void make(const Proposal& proposal, std::span<const GaugeChange> changes);

  void try_batch(std::size_t attempts, double temperature);
  void make_shortlisted(const Shortlist& shortlist);

  const Links& links_;
  EdgeSwapper& swapper_;
  Random& random_;
  std::optional<Neighbourhoods> neighbourhoods_;
  LocalFigures figures_;
  OnionRules onion_;
  PathBias paths_;
  /// The share of swaps that aim to close a triangle, which chance rarely does in a large block.
  double closing_share_ = 0.3;
  /// Those that missed their onion layer when last looked at.
  std::vector<NodeId> misplaced_;
  std::size_t made_ = 0;
  std::vector<std::array<End, 2>> undo_log_;
  std::optional<Gauges> earlier_gauges_;

  /// One for each thread.
  std::vector<Desk> desks_;
  std::vector<Shortlist> shortlists_;
  /// The nodes of the swaps made so far in this batch.
  NodeMarks changed_;
};

}  // namespace topoforge
