// A node's noisy degree is accurate for a hub, and says little of a leaf. The noisy counts of nodes
// with at least k links are accurate where nodes are many, which is at the low degrees. So both
// give an estimate of each count, these are averaged by their precision, and isotonic regression
// makes the result fall (as in Hay, Li, Miklau and Jensen, ICDM 2009).

#include "privacy/degree_estimates.hpp"

#include <algorithm>
#include <numeric>

#include "base/sort.hpp"

namespace topoforge {
namespace {

/// Replaces values by the nearest falling sequence, by pooling adjacent violators.
void make_falling(std::vector<double>& values) {
  struct Pool {
    double sum;
    std::size_t size;

    [[nodiscard]] double mean() const { return sum / static_cast<double>(size); }
  };
  std::vector<Pool> pools;
  for (const double value : values) {
    Pool pool{value, 1};
    for (; !pools.empty() && pools.back().mean() < pool.mean(); pools.pop_back()) {
      pool = {pool.sum + pools.back().sum, pool.size + pools.back().size};
    }
    pools.push_back(pool);
  }
  values.clear();
  for (const Pool& pool : pools) values.insert(values.end(), pool.size, pool.mean());
}

/// For each k from 1, about how many nodes have at least k links. `noisy` has the noisy degrees in
/// rising order.
std::vector<double> estimate_counts(std::span<const std::int64_t> noisy, const Release& degrees,
                                    const Release& counts) {
  const auto at_least = [&](double degree) {
    const auto is_below = [&](std::int64_t value) { return static_cast<double>(value) < degree; };
    return static_cast<double>(noisy.end() - std::ranges::partition_point(noisy, is_below));
  };
  const auto nodes = static_cast<std::int64_t>(noisy.size());
  std::vector<double> estimates(std::clamp<std::int64_t>(noisy.back(), 1, nodes - 1));
  const double variance = counts.deviation() * counts.deviation();
  const double step = std::max(1.0, std::round(degrees.scale));
  const double spread = std::pow(degrees.deviation() / step, 2) / 2;
  for (std::size_t index = 0; index < estimates.size(); ++index) {
    const double boundary = static_cast<double>(index) + 0.5;
    estimates[index] = at_least(boundary);
    if (index >= counts.values.size()) continue;
    // Noise carries nodes across the boundary, and more of them from its crowded side. The excess
    // is half the noise's variance times the curvature of the counts.
    const double below = at_least(boundary - step) - estimates[index];
    const double above = estimates[index] - at_least(boundary + step);
    estimates[index] -= (below - above) * spread;
    const double near = (below + above) * spread;
    const double squared_error = 2 * near + near * near / 16;
    if (squared_error == 0) continue;
    estimates[index] += (static_cast<double>(counts.values[index]) - estimates[index]) *
                        squared_error / (squared_error + variance);
  }
  const auto all = static_cast<double>(nodes);
  make_falling(estimates);
  for (double& count : estimates) count = std::clamp(count, 0.0, all);
  // Most graphs have no isolated nodes, so it takes clear evidence to give a model some.
  if (estimates[0] > all - 3 * counts.deviation()) estimates[0] = all;
  return estimates;
}

/// At a very small epsilon the counts are mostly noise, and would make a dense graph. The sum of
/// the noisy degrees has no such bias, so it limits them. If even that is noise, a tree's sum does.
void limit_ends(std::span<double> at_least, const Release& degrees) {
  const auto nodes = static_cast<double>(degrees.values.size());
  const double sum = std::accumulate(degrees.values.begin(), degrees.values.end(), 0.0);
  const double error = degrees.deviation() * std::sqrt(nodes);
  const double room = std::max(sum > 3 * error ? sum + 2 * error : 0, 2 * nodes) - at_least[0];
  const std::span<double> later = at_least.subspan(1);
  const double ends = std::accumulate(later.begin(), later.end(), 0.0);
  if (ends <= room) return;
  for (double& count : later) count *= room / ends;
}

}  // namespace

std::vector<NodeId> falling_order(std::span<const std::int64_t> values) {
  constexpr std::int64_t limit = std::numeric_limits<std::int32_t>::max();
  std::vector<std::uint64_t> keys;
  for (NodeId node = 0; node < values.size(); ++node) {
    keys.push_back(
        pack_key(static_cast<Count>(limit - std::clamp(values[node], -limit, limit)), node));
  }
  sort_keys(keys);
  std::vector<NodeId> order(keys.size());
  std::ranges::transform(keys, order.begin(), low_half);
  return order;
}

std::vector<Count> estimate_degrees(const Release& degrees, const Release& counts, Random& random) {
  const std::vector<NodeId> order = falling_order(degrees.values);
  const std::size_t nodes = order.size();
  std::vector<std::int64_t> rising(nodes);
  std::ranges::transform(order, rising.rbegin(), [&](NodeId node) { return degrees.values[node]; });

  std::vector<double> at_least = estimate_counts(rising, degrees, counts);
  limit_ends(at_least, degrees);
  std::vector<Count> sequence(nodes);
  auto degree = static_cast<Count>(at_least.size());
  for (std::size_t rank = 0; rank < nodes; ++rank) {
    while (degree > 0 && at_least[degree - 1] < static_cast<double>(rank) + 0.5) --degree;
    sequence[rank] = degree;
  }

  // Blocks are cut by noisy degree, so each holds a mix of true degrees. Ranking the sequence under
  // fresh noise of the same scale gives them the same mix.
  std::vector<std::int64_t> simulated(nodes);
  const auto geometric = [&] {
    return static_cast<std::int64_t>(degrees.scale * random.exponential());
  };
  for (std::size_t rank = 0; rank < nodes; ++rank) {
    simulated[rank] = sequence[rank] + geometric();
    simulated[rank] -= geometric();
  }
  const std::vector<NodeId> ranks = falling_order(simulated);
  std::vector<Count> estimates(nodes);
  for (std::size_t place = 0; place < nodes; ++place) {
    estimates[order[place]] = sequence[ranks[place]];
  }
  return estimates;
}

}  // namespace topoforge
