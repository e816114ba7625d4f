#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "topoforge/base/types.hpp"

namespace topoforge {

/// How many ordered pairs of distinct nodes lie at each distance. Unreachable pairs have no part
/// in it, and without any pair the figures are undefined.
struct DistanceCounts {
  /// Entry 0 is always 0.
  std::vector<double> pairs_at{0};

  void add(std::span<const double> more, double weight = 1);

  [[nodiscard]] double pairs() const;
  [[nodiscard]] double mean() const;
  [[nodiscard]] std::size_t longest() const { return pairs_at.size() - 1; }
  /// The distance within which 90% of the pairs lie, interpolated between whole hops.
  [[nodiscard]] double effective_diameter() const;
  /// The least whole number of hops within which 90% of the pairs lie.
  [[nodiscard]] double effective_diameter_hops() const;
};

}  // namespace topoforge
