#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <vector>

#include "privacy/noise.hpp"
#include "topoforge/graph.hpp"

namespace topoforge {

struct ExactAnswer;
struct LinkLists;

/// A query's answer, with discrete Laplace noise on each value.
struct Release {
  std::vector<std::int64_t> values;
  /// Noise of x has a chance in proportion to exp(-|x| / scale).
  double scale = 0;

  /// The noise's standard deviation.
  [[nodiscard]] double deviation() const { return std::sqrt(0.5) / std::sinh(0.5 / scale); }
};

/// Holds the real graph, and gives out nothing of it but public facts and releases. Each release
/// takes a share of epsilon, in per cent, and one that would overspend throws a std::logic_error.
/// queries.hpp says what each holds. Their other arguments must come from earlier releases or
/// public facts, as they do in any code that has only the ledger.
class Ledger {
 public:
  /// Throws a UsageError if epsilon is out of range.
  Ledger(EdgeList graph, double epsilon, Noise& noise);
  Ledger(const Ledger&) = delete;
  Ledger& operator=(const Ledger&) = delete;
  ~Ledger();

  [[nodiscard]] NodeId nodes() const { return nodes_; }
  [[nodiscard]] bool directed() const { return directed_; }
  [[nodiscard]] double epsilon() const { return epsilon_; }

  Release degrees(Count share);
  Release degree_counts(Count share, Count most_degree);
  Release balances(Count share);
  Release block_links(Count share, const Partition& partition);
  Release mixing(Count share, const Partition& partition);
  Release clustering(Count share, Count cap);

 private:
  Release release(Count share, ExactAnswer answer);

  NodeId nodes_;
  bool directed_;
  double epsilon_;
  Noise& noise_;
  std::unique_ptr<const LinkLists> links_;
  /// The shares that are spent on hiding a link, and on hiding its direction.
  std::uint64_t spent_on_presence_ = 0;
  std::uint64_t spent_on_direction_ = 0;
};

}  // namespace topoforge
