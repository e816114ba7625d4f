#pragma once

#include "model/attributes/valued_links.hpp"
#include "topoforge/link_values.hpp"

namespace topoforge {

/// A value for each edge of any graph whose nodes have the model's blocks. Near O(n + m).
Buffer<double> draw_values(const LinkValues& learned, const EdgeList& graph,
                           std::span<const BlockId> block_of, Seed seed);

/// The packets that carry each edge's bytes.
Buffer<double> draw_packets(const LinkValues& learned, std::span<const double> bytes, Seed seed);

}  // namespace topoforge
