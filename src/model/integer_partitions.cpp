// Counting integer partitions. Exact counts come from the recurrence that allows one more size of
// part at a time, which is quadratic in the total. For large totals, Szekeres's formula gives q(m,
// n) = f(u) exp(sqrt(m) g(u)) / m with u = n / sqrt(m). As f and g depend on u alone, they are
// tabulated once and interpolated.

#include "model/integer_partitions.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace topoforge {
namespace {

constexpr Count largest_exact_total = 10'000;
constexpr Count small_totals = 128;
constexpr double least_u = 0.5;
constexpr double greatest_u = 12;
constexpr double steps_per_u = 64;

/// Turns the counts for parts below `part` into those for parts up to it. By conjugation, sums of
/// parts up to n are as many as sums of at most n parts.
void allow_part(std::vector<double>& ways, Count part) {
  for (std::size_t total = part; total < ways.size(); ++total) ways[total] += ways[total - part];
}

/// The integral of t / (e^t - 1) from 0 to v.
double debye_integral(double v) {
  double integral = std::numbers::pi * std::numbers::pi / 6;
  const double decay = std::exp(-v);
  const auto terms = static_cast<int>(28 / v);  // Until they fall below 1e-12.
  double power = 1;
  for (int term = 1; term <= terms; ++term) {
    power *= decay;
    integral -= power * (v + 1.0 / term) / term;
  }
  return integral;
}

/// ln(n! (n - 1)!), the divisor of the leading term of q for n parts.
double log_orderings(Count parts) {
  return 2 * log_factorial(parts) - std::log(parts);
}

}  // namespace

double log_factorial(double value) {
  int sign = 0;
  return lgamma_r(value + 1, &sign);
}

LogPartitions::LogPartitions()
    : small_(std::size_t{small_totals} * small_totals), orderings_(4 * std::size_t{small_totals}) {
  for (Count parts = 1; parts < orderings_.size(); ++parts)
    orderings_[parts] = log_orderings(parts);

  std::vector<double> ways(small_totals);
  ways[0] = 1;
  for (Count parts = 1; parts < small_totals; ++parts) {
    allow_part(ways, parts);
    for (Count total = parts; total < small_totals; ++total) {
      small_[total * small_totals + parts] = static_cast<float>(std::log(ways[total]));
    }
  }

  // Newton's method on v^2 = u^2 debye_integral(v), from the root for the u before.
  double v = least_u * least_u;
  for (int step = 0; step <= (greatest_u - least_u) * steps_per_u + 1; ++step) {
    const double u = least_u + step / steps_per_u;
    for (int round = 0; round < 3; ++round) {
      v -= (v * v - u * u * debye_integral(v)) / (2 * v - u * u * v / std::expm1(v));
    }
    const double tail = std::exp(-v);
    const double factor = v / (std::numbers::pi * u * std::sqrt(8 * (1 - (1 + u * u / 2) * tail)));
    szekeres_.push_back({std::log(factor), 2 * v / u - u * std::log1p(-tail)});
  }
}

/// For few parts, q is close to a polynomial in the total. These are its two leading terms.
double LogPartitions::into_few_parts(double total, Count parts) const {
  const double count = parts;
  const double shifted = total + count * (count + 1) / 4;
  const double spread = count * (count + 1) * (2 * count + 1) / 72;
  return (count - 1) * (std::log(shifted) - (count - 2) * spread / (2 * shifted * shifted)) -
         (parts < orderings_.size() ? orderings_[parts] : log_orderings(parts));
}

double LogPartitions::operator()(Count total, Count parts, double log_total) const {
  if (total < small_totals) return small_[total * small_totals + std::min(parts, total)];
  const double root = std::sqrt(total);
  const double u = std::min(parts / root, greatest_u);
  if (u < least_u) return into_few_parts(total, parts);
  const double place = (u - least_u) * steps_per_u;
  const auto below = static_cast<std::size_t>(place);
  const auto at = [&](std::size_t step) {
    return szekeres_[step].log_factor + root * szekeres_[step].exponent;
  };
  return at(below) + (place - static_cast<double>(below)) * (at(below + 1) - at(below)) - log_total;
}

std::vector<double> exact_log_partitions(std::span<const PartitionQuery> queries) {
  const auto parts_of = [&](std::size_t index) {
    return std::min(queries[index].parts, queries[index].total);
  };
  std::vector<std::size_t> order(queries.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, parts_of);
  Count largest = 0;
  for (const auto [total, parts] : queries) {
    if (total <= largest_exact_total) largest = std::max(largest, total);
  }

  // One pass of the recurrence answers all queries, in the order of their parts.
  static const LogPartitions approximate;
  std::vector<double> ways(largest + 1);
  ways[0] = 1;
  Count allowed = 0;
  std::vector<double> answers(queries.size());
  for (const std::size_t index : order) {
    const Count total = queries[index].total;
    if (total > largest_exact_total) {
      answers[index] = approximate(total, queries[index].parts, std::log(total));
      continue;
    }
    // Sums with a part this large are too rare to show in a logarithm.
    const auto enough = static_cast<Count>(20 * std::sqrt(total));
    while (allowed < std::min(parts_of(index), enough)) allow_part(ways, ++allowed);
    answers[index] = std::log(ways[total]);
  }
  return answers;
}

}  // namespace topoforge
