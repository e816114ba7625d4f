// The Laplace mechanism under sequential composition (Dwork, McSherry, Nissim and Smith 2006).
// Noise with the ratio exp(-e / s) makes any release at most exp(e c / s) times as likely after a
// change that moves its answer by c. These factors multiply, also if later queries are chosen by
// earlier releases. Two neighbouring graphs differ either in the presence of a link or in its
// direction, so each kind of change has an account of its own, and neither may pass epsilon.

#include "privacy/ledger.hpp"

#include <fmt/format.h>

#include <numeric>

#include "privacy/queries.hpp"
#include "topoforge/error.hpp"
#include "topoforge/privacy.hpp"

namespace topoforge {

Ledger::Ledger(EdgeList graph, double epsilon, Noise& noise)
    : nodes_(graph.node_count), directed_(graph.directed), epsilon_(epsilon), noise_(noise) {
  if (std::isnan(epsilon) || epsilon < least_epsilon || epsilon > most_epsilon) {
    throw UsageError(fmt::format("epsilon must be from {} to {}", least_epsilon, most_epsilon));
  }
  // The sensitivities are those of a simple graph.
  simplify(graph);
  links_ = std::make_unique<LinkLists>(graph, std::span<const double>());
}

Ledger::~Ledger() = default;

Release Ledger::release(Count share, ExactAnswer answer) {
  constexpr std::uint64_t whole = 100;
  const auto [to_presence, to_direction] = answer.sensitivity;
  spent_on_presence_ += share;
  spent_on_direction_ += divide_up(share * to_direction, to_presence);
  if (share == 0 || spent_on_presence_ > whole || spent_on_direction_ > whole) {
    throw std::logic_error("a release must have a share of what is left of epsilon");
  }

  // Epsilon is rounded down to millionths, which errs towards more noise.
  constexpr std::uint64_t million = 1'000'000;
  const std::uint64_t numerator = share * static_cast<std::uint64_t>(epsilon_ * million);
  std::uint64_t denominator = 0;
  if (__builtin_mul_overflow(whole * million, to_presence, &denominator)) {
    throw std::logic_error("a query is too sensitive to be released");
  }
  const std::uint64_t common = std::gcd(numerator, denominator);
  for (std::int64_t& value : answer.values) {
    value += noise_.laplace(numerator / common, denominator / common);
  }
  return {std::move(answer.values),
          static_cast<double>(denominator) / static_cast<double>(numerator)};
}

Release Ledger::degrees(Count share) {
  return release(share, query_degrees(*links_));
}

Release Ledger::degree_counts(Count share, Count most_degree) {
  return release(share, query_degree_counts(*links_, most_degree));
}

Release Ledger::balances(Count share) {
  return release(share, query_balances(*links_));
}

Release Ledger::block_links(Count share, const Partition& partition) {
  return release(share, query_block_links(*links_, partition, directed_));
}

Release Ledger::mixing(Count share, const Partition& partition) {
  return release(share, query_mixing(*links_, partition));
}

Release Ledger::clustering(Count share, Count cap) {
  return release(share, query_clustering(*links_, cap));
}

}  // namespace topoforge
