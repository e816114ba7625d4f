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

/// The same, but with the links between cells too, as far as they leave a simple connected graph to
/// be found. Throws a DataError if the cells are not those of the part.
Links realise(const PartCounts& part, const Cells& cells, Seed seed);

/// Whether links have the part's degrees and counts between groups. O(m log m).
bool has_counts(const Links& links, const PartCounts& part);

/// Whether links between the part's nodes are a realisation of it. O(m log m).
bool is_realisation(Links links, const PartCounts& part);

}  // namespace topoforge
