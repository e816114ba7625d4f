#pragma once

#include "realise/links.hpp"

namespace topoforge {

/// Makes a hierarchy again of links that were matched from the scaled counts of a part: without
/// cycles, with a clique no larger than the part's, and with its share of siblings. The links may
/// then have repeats.
void restore_hierarchy(Links& links, const PartCounts& part, Random& random);

/// Gives a rescaled model those attributes of the original that its graph did not bring along.
/// `former_blocks` has the original's number for each of its blocks, in rising order.
void carry_attributes(const Model& original, std::span<const BlockId> former_blocks, Model& scaled);

}  // namespace topoforge
