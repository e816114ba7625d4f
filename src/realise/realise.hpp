#pragma once

#include "realise/links.hpp"

namespace topoforge {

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
