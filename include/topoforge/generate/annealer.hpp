#pragma once

#include <optional>
#include <vector>

#include "topoforge/generate/onion_rules.hpp"
#include "topoforge/generate/path_bias.hpp"

namespace topoforge {

/// Proposes swaps, and makes them by the Metropolis rule on the sum of three local energies.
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
  void bias_paths(double miss) { paths_.adjust(miss, *neighbourhoods_); }

 private:
  End draw_first();
  End draw_second(End first);
  void prefetch(std::span<const std::array<End, 2>> swaps) const;
  bool try_swap(End first, End second, double temperature);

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
  std::vector<std::array<End, 2>> undo_log_;
  std::optional<Gauges> earlier_gauges_;
};

}  // namespace topoforge
