// Both criteria are built from one function of a count: m ln m for the likelihood, and ln m! for
// the description length. A search evaluates it many millions of times, so small counts come from a
// table, and large ones from Stirling's series.

#include "model/objective.hpp"

#include <algorithm>

namespace topoforge {
namespace {

constexpr std::size_t largest_table = 1 << 18;

double log_binomial(double all, double chosen) {
  return log_factorial(all) - log_factorial(chosen) - log_factorial(all - chosen);
}

}  // namespace

double log_multisets(std::uint64_t pairs, std::size_t edges) {
  return log_binomial(static_cast<double>(pairs + edges - 1), static_cast<double>(edges));
}

double partition_length(std::size_t nodes, std::size_t blocks) {
  const auto count = static_cast<double>(nodes);
  return log_binomial(count - 1, static_cast<double>(blocks - 1)) + std::log(count) +
         log_factorial(count);
}

Objective::Objective(Criterion criterion, ModelKind kind, bool directed, std::size_t nodes,
                     std::size_t edges)
    : criterion_(criterion),
      kind_(kind),
      directed_(directed),
      nodes_(nodes),
      edges_(edges),
      table_(std::min(std::max(nodes, 2 * edges) + 1, largest_table)),
      logs_(table_.size()) {
  for (Count value = 1; value < table_.size(); ++value) {
    logs_[value] = std::log(value);
    table_[value] = criterion == Criterion::likelihood ? value * logs_[value]
                                                       : table_[value - 1] + logs_[value];
  }
  if (criterion == Criterion::description_length && kind == ModelKind::dcbm) partitions_.emplace();
}

double Objective::beyond_table(Count value) const {
  const double log = std::log(value);
  if (criterion_ == Criterion::likelihood) return value * log;
  constexpr double half_log_two_pi = 0.9189385332046728;
  return (value + 0.5) * log - value + half_log_two_pi + 1 / (12.0 * value);  // Stirling
}

double Objective::change_beyond_table(Count value, Count more) const {
  if (more == 0) return 0;
  if (more > value / 1024) return between(value + more) - between(value);
  // The slope in the middle, and the first term of its curvature. This takes one logarithm for
  // two, and loses no digits by subtraction.
  const double count = more;
  if (criterion_ == Criterion::likelihood) {
    const double middle = value + count / 2;
    return count * (std::log(middle) + 1 - count * count / (24 * middle * middle));
  }
  const double middle = value + (count + 1) / 2;
  return count * (std::log(middle) - (count * count - 1) / (24 * middle * middle));
}

double Objective::degree_prior(const Totals& totals) const {
  if (!partitions_) return 0;
  const auto log_partitions = [&](Count ends) {
    return ends > 0 ? (*partitions_)(ends, totals.nodes, log_of(ends)) : 0;
  };
  return -log_partitions(totals.out) - log_partitions(totals.in);
}

double Objective::prior(std::size_t blocks) const {
  if (criterion_ != Criterion::description_length) return 0;
  return -partition_length(nodes_, blocks) - log_multisets(pairs_within(blocks, directed_), edges_);
}

}  // namespace topoforge
