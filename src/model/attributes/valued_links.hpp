#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "topoforge/graph.hpp"

// What learning and drawing the values of links must agree on.

namespace topoforge {

/// The tiers of links that have a value.
inline constexpr Count tier_count = 16;

/// An edge, or an arc and its opposite, by their indices.
struct ArcPair {
  Count first;
  Count second = no_node;

  [[nodiscard]] bool is_paired() const { return second != no_node; }
};

/// Each edge is in one pair. O(n + m log m), parallel.
std::vector<ArcPair> pair_opposite_arcs(const EdgeList& graph);

/// The links at each node.
std::vector<Count> count_links(const EdgeList& graph, std::span<const ArcPair> links);

/// The degree itself up to 8, and beyond that four classes for each doubling.
Count degree_class(Count degree);

/// The sum of the values that a link has, or `undefined` if it has none.
inline double total_of(double first, double second) {
  if (std::isnan(first)) return second;
  return std::isnan(second) ? first : first + second;
}

/// The condition on the size of an edge's packets. It is 0 if there are no bytes to divide.
Count size_condition(double bytes);

}  // namespace topoforge
