#include "measure/histogram.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "base/sort.hpp"

namespace topoforge {
namespace {

/// For each value of either, in rising order, its share in the first less that in the second.
std::vector<double> share_gaps(const Histogram& first, const Histogram& second) {
  const double first_count = count_of(first);
  const double second_count = count_of(second);
  std::vector<double> gaps;
  for (auto one = first.begin(), other = second.begin();
       one != first.end() || other != second.end();) {
    const bool takes_one =
        other == second.end() || (one != first.end() && one->value <= other->value);
    const bool takes_other = !takes_one || (other != second.end() && one->value == other->value);
    gaps.push_back((takes_one ? one++->count / first_count : 0) -
                   (takes_other ? other++->count / second_count : 0));
  }
  return gaps;
}

double largest_magnitude(std::span<const double> values) {
  return std::abs(std::ranges::max(values, {}, [](double value) { return std::abs(value); }));
}

}  // namespace

Histogram histogram_of(std::span<const double> values) {
  Buffer<std::uint64_t> keys;  // Doubles from +0 up sort as their bits do.
  keys.reserve(values.size());
  for (const double value : values) {
    if (!std::isnan(value)) keys.push_back(std::bit_cast<std::uint64_t>(std::abs(value)));
  }
  sort_keys(keys);
  Histogram histogram;
  for (const std::uint64_t key : keys) {
    const auto value = std::bit_cast<double>(key);
    if (histogram.empty() || histogram.back().value != value) histogram.push_back({value, 0});
    ++histogram.back().count;
  }
  return histogram;
}

double count_of(const Histogram& histogram) {
  double total = 0;
  for (const auto [value, count] : histogram) total += count;
  return total;
}

double sum_of(const Histogram& histogram) {
  double sum = 0;
  for (const auto [value, count] : histogram) sum += value * count;
  return sum;
}

double quantile(const Histogram& histogram, double share) {
  double left = std::min(share, 1.0) * count_of(histogram);
  for (const auto [value, count] : histogram) {
    if ((left -= count) <= 0) return value;
  }
  return undefined;
}

double kolmogorov_smirnov_distance(const Histogram& first, const Histogram& second) {
  if (first.empty() || second.empty()) return undefined;
  std::vector<double> gaps = share_gaps(first, second);
  std::partial_sum(gaps.begin(), gaps.end(), gaps.begin());
  return largest_magnitude(gaps);
}

double largest_share_gap(const Histogram& first, const Histogram& second) {
  return first.empty() || second.empty() ? undefined : largest_magnitude(share_gaps(first, second));
}

}  // namespace topoforge
