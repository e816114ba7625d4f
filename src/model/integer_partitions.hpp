#pragma once

#include <span>
#include <vector>

#include "topoforge/types.hpp"

// q(m, n) is the number of ways to write m as a sum of at most n positive integers. It counts the
// degree distributions that n nodes with m edge ends can have.

namespace topoforge {

struct PartitionQuery {
  Count total;
  Count parts;
};

/// ln q for each query: exact for totals up to 10,000, and as LogPartitions above that.
std::vector<double> exact_log_partitions(std::span<const PartitionQuery> queries);

/// ln q in constant time: exact for small totals, and otherwise by Szekeres's asymptotic formula
/// (Quart. J. Math. 4, 1953), which errs by a few hundredths.
class LogPartitions {
 public:
  LogPartitions();

  /// `log_total` is ln(total), which the caller has at hand.
  [[nodiscard]] double operator()(Count total, Count parts, double log_total) const;

 private:
  struct SzekeresTerms {
    double log_factor;
    double exponent;
  };

  [[nodiscard]] double into_few_parts(double total, Count parts) const;

  std::vector<float> small_;
  /// ln(n! (n - 1)!) for the first n.
  std::vector<double> orderings_;
  /// Szekeres's ln f(u) and g(u) at evenly spaced u = parts / sqrt(total).
  std::vector<SzekeresTerms> szekeres_;
};

/// ln(n!), safe on any thread.
double log_factorial(double value);

}  // namespace topoforge
