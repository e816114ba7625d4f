#include "fit/moves/splits.hpp"

#include <algorithm>

namespace topoforge {
namespace {

/// Labels all units by breadth-first search from `count` seeds drawn by their degree. The seeds
/// get the labels below `count`, and every other unit `next_label` of the one that found it.
template <class NextLabel>
std::vector<Count> spread_labels(const UnitGraph& graph, Count count, Random& random,
                                 const NextLabel& next_label) {
  // The first to finish a race of exponential times are a weighted sample without replacement.
  std::vector<std::pair<float, Count>> race(graph.size());
  for (Count unit = 0; unit < graph.size(); ++unit) {
    race[unit] = {random.exponential() / (graph.totals[unit].mean_degree() + 0.01), unit};
  }
  std::ranges::partial_sort(race, race.begin() + count);

  std::vector<Count> labels(graph.size(), no_node);
  std::vector<Count> queue;
  queue.reserve(graph.size());
  const auto claim = [&](Count unit, Count label) {
    if (labels[unit] != no_node) return;
    labels[unit] = label;
    queue.push_back(unit);
  };
  for (Count seed = 0; seed < count; ++seed) claim(race[seed].second, seed);
  Count unreached = 0;
  for (std::size_t head = 0; queue.size() < graph.size(); ++head) {
    // A component without a seed starts from any label.
    while (head == queue.size()) claim(unreached++, random.below(count));
    const Count label = next_label(labels[queue[head]]);
    for (const Tally arc : graph.arcs[queue[head]]) claim(graph.ends.owner(arc.key), label);
  }
  return labels;
}

/// Cuts each block into its units with even and with odd labels.
Partition halve(const Partition& partition, std::vector<Count> labels) {
  for (std::size_t unit = 0; unit < labels.size(); ++unit) {
    labels[unit] = 2 * partition.block_of[unit] + labels[unit] % 2;
  }
  return Partition::from_labels(std::move(labels));
}

}  // namespace

Partition grow_regions(const UnitGraph& graph, BlockId count, Random& random) {
  return {spread_labels(graph, count, random, [](Count region) { return region; }), count};
}

Partition split_by_region(const UnitGraph& graph, const Partition& partition, Random& random) {
  const std::size_t wanted = std::size_t{partition.blocks} * (2 + random.below(6U));
  const auto count = static_cast<BlockId>(std::min<std::size_t>(wanted, graph.size()));
  return halve(partition, grow_regions(graph, count, random).block_of);
}

Partition split_by_parity(const UnitGraph& graph, const Partition& partition, Random& random) {
  return halve(partition, spread_labels(graph, 1, random, [](Count depth) { return depth + 1; }));
}

Partition split_by_degree(const UnitGraph& graph, const Partition& partition, Random& random) {
  // Each block is cut at the degree of one of its units, drawn by its number of edges.
  std::vector<double> cut(partition.blocks);
  std::vector<double> weight_so_far(partition.blocks);
  for (Count unit = 0; unit < graph.size(); ++unit) {
    const Totals& totals = graph.totals[unit];
    const BlockId block = partition.block_of[unit];
    const double weight = totals.ends();
    if (random.unit() * (weight_so_far[block] += weight) < weight)
      cut[block] = totals.mean_degree();
  }
  std::vector<Count> is_high(graph.size());
  for (Count unit = 0; unit < graph.size(); ++unit) {
    is_high[unit] = Count{graph.totals[unit].mean_degree() >= cut[partition.block_of[unit]]};
  }
  return halve(partition, std::move(is_high));
}

}  // namespace topoforge
