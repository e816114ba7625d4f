// Tests whether two graphs shatter alike. If they do, it does not matter which runs came from which
// graph, so shuffling the runs between them shows how large a difference chance makes. Each shuffle
// records its largest standardised difference over all measures. Judging every measure against
// those corrects for testing several, however they are correlated (Westfall and Young's max-T).

#include "topoforge/shatter.hpp"

#include <algorithm>
#include <numeric>

#include "base/random.hpp"

namespace topoforge {
namespace {

constexpr std::size_t permutations = 9999;

/// One measure in the runs of both graphs, those of the graph under test first.
struct Column {
  std::vector<double> values;
  Moments all;

  /// How far the first `count` runs in `order` lie from the mean of all, in standard deviations of
  /// all. This ranks permutations as the t statistic does, and is cheaper.
  [[nodiscard]] double statistic(std::span<const std::size_t> order, std::size_t count) const {
    double sum = 0;
    for (const std::size_t run : order.first(count)) sum += values[run] - all.mean();
    return all.sd() > 1e-9 * std::abs(all.mean()) ? std::abs(sum) / all.sd() : 0;
  }
};

}  // namespace

// Of 20 samples of a backbone that all shatter differently, 10 runs showed it for 6, 25 for 18, 50
// for 19 and 100 for all.
std::size_t runs_to_compare(std::size_t edges) {
  return std::clamp<std::size_t>(10'000'000 / std::max<std::size_t>(edges, 1), 25, 100);
}

ShatterComparison compare_shattering(const ShatterResult& result, const ShatterResult& reference,
                                     Seed seed) {
  ShatterComparison comparison;
  std::vector<Column> columns;
  for (const PointMeasure& measure : point_measures()) {
    if (!measure.is_compared) continue;
    Column& column = columns.emplace_back();
    const auto add_runs = [&](const ShatterResult& of_graph) {
      Moments own;
      for (const ShatterRun& run : of_graph.runs) {
        column.values.push_back(measure.of(run.highest, of_graph));
        column.all.add(column.values.back());
        own.add(column.values.back());
      }
      return own;
    };
    const Moments own = add_runs(result);
    const Moments theirs = add_runs(reference);
    const double spread = std::sqrt((own.sd() * own.sd() + theirs.sd() * theirs.sd()) / 2);
    comparison.differences.push_back({std::string(measure.name), theirs.mean(), own.mean(),
                                      ratio(own.mean() - theirs.mean(), spread), 1});
  }

  const std::size_t count = result.runs.size();
  std::vector<std::size_t> identity(count + reference.runs.size());
  std::iota(identity.begin(), identity.end(), 0);
  std::vector<std::size_t> order = identity;
  std::vector<double> largest(permutations);
  Random random(seed);
  for (double& most : largest) {
    random.shuffle(order);
    for (const Column& column : columns) most = std::max(most, column.statistic(order, count));
  }
  for (std::size_t index = 0; index < columns.size(); ++index) {
    const double observed = columns[index].statistic(identity, count) * (1 - 1e-9);  // Ties count.
    const auto as_large =
        std::ranges::count_if(largest, [&](double most) { return most >= observed; });
    comparison.differences[index].p_value = ratio(as_large + 1, permutations + 1);
    comparison.p_value = std::min(comparison.p_value, comparison.differences[index].p_value);
  }
  return comparison;
}

}  // namespace topoforge
