#pragma once

#include "realise/links.hpp"

namespace topoforge {

/// What is still wrong with a graph that has a part's counts.
struct Faults {
  /// The links that are loops or repeats, or that run against the levels.
  std::vector<Count> defects;
  bool is_disconnected = false;

  [[nodiscard]] bool any() const { return !defects.empty() || is_disconnected; }
};

/// Repairs the defects and then connects the graph, with an effort that is linear in its size and
/// in `patience`. The swapper must be that of `links`.
Faults repair_and_connect(const Links& links, EdgeSwapper& swapper, Random& random,
                          std::size_t patience = 1);

/// Whether realise() is sure to succeed without starting links.
bool can_realise_from_counts(const PartCounts& part);

/// Turns a realisation into a random one, as far as swaps can. Near O(n + m).
void randomise(Links& links, const PartCounts& part, Random& random);

/// A random realisation of the part: a simple graph with its counts, levels and connectivity.
/// Throws a DataError if it finds none, which cannot happen for a part of a model that
/// build_model() made.
Links realise(const PartCounts& part, Seed seed);

/// Whether links between the part's nodes are a realisation of it. O(m log m).
bool is_realisation(Links links, const PartCounts& part);

}  // namespace topoforge
