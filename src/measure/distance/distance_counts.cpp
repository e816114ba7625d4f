#include "topoforge/metrics.hpp"

#include <cmath>
#include <numeric>

#include "topoforge/statistics.hpp"

namespace topoforge {

void DistanceCounts::add(std::span<const double> more, double weight) {
  if (pairs_at.size() < more.size()) pairs_at.resize(more.size());
  for (std::size_t hops = 1; hops < more.size(); ++hops) pairs_at[hops] += weight * more[hops];
}

double DistanceCounts::pairs() const {
  return std::accumulate(pairs_at.begin(), pairs_at.end(), 0.0);
}

double DistanceCounts::mean() const {
  double total = 0;
  for (std::size_t hops = 1; hops < pairs_at.size(); ++hops) {
    total += static_cast<double>(hops) * pairs_at[hops];
  }
  return ratio(total, pairs());
}

double DistanceCounts::effective_diameter() const {
  // In tenths, so that exactly 90% of a whole number of pairs is not missed by rounding.
  double missing = 9 * pairs();
  for (std::size_t hops = 1; hops < pairs_at.size(); ++hops) {
    const double here = 10 * pairs_at[hops];
    if (missing <= here) return static_cast<double>(hops - 1) + missing / here;
    missing -= here;
  }
  return undefined;
}

double DistanceCounts::effective_diameter_hops() const {
  return std::ceil(effective_diameter());
}

}  // namespace topoforge
