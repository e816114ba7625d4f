// Starting partitions, and ways to split blocks for a new cycle of the search. A split need not be
// good, since sweeps and merges follow. It only has to separate, somewhere, nodes that differ in
// one of the ways in which real blocks do: by place, by degree, or as the two halves of a bipartite
// graph.

#include "fit/moves/splits.hpp"

#include <algorithm>

namespace topoforge {
namespace {

/// Labels all supernodes by breadth-first search from `count` seeds drawn by their degree. The
/// seeds get the labels below `count`, and every other supernode `next_label` of the one that found
/// it.
template <class NextLabel>
std::vector<Count> spread_labels(const CoarseGraph& graph, Count count, Random& random,
                                 const NextLabel& next_label) {
  // Exponential keys over the weights: the lowest are a weighted sample without replacement.
  std::vector<std::pair<float, Count>> keys(graph.size());
  for (Count supernode = 0; supernode < graph.size(); ++supernode) {
    keys[supernode] = {random.exponential() / (graph.totals[supernode].mean_degree() + 0.01),
                       supernode};
  }
  std::ranges::partial_sort(keys, keys.begin() + count);

  std::vector<Count> labels(graph.size(), no_node);
  std::vector<Count> queue;
  queue.reserve(graph.size());
  const auto claim = [&](Count supernode, Count label) {
    if (labels[supernode] != no_node) return;
    labels[supernode] = label;
    queue.push_back(supernode);
  };
  for (Count seed = 0; seed < count; ++seed) claim(keys[seed].second, seed);
  Count unreached = 0;
  for (std::size_t head = 0; queue.size() < graph.size(); ++head) {
    // A component without a seed starts from any label.
    while (head == queue.size()) claim(unreached++, random.below(count));
    const Count label = next_label(labels[queue[head]]);
    for (const KeyCount arc : graph.arcs[queue[head]]) claim(graph.keys.neighbour(arc.key), label);
  }
  return labels;
}

/// Cuts each block into its supernodes with even and with odd labels.
Partition halve(const Partition& partition, std::vector<Count> labels) {
  for (std::size_t supernode = 0; supernode < labels.size(); ++supernode) {
    labels[supernode] = 2 * partition.block_of[supernode] + labels[supernode] % 2;
  }
  return Partition::from_labels(std::move(labels));
}

Partition cut_at_degrees(const CoarseGraph& graph, const Partition& partition,
                         std::span<const double> cut) {
  std::vector<Count> is_high(graph.size());
  for (Count supernode = 0; supernode < graph.size(); ++supernode) {
    is_high[supernode] =
        Count{graph.totals[supernode].mean_degree() >= cut[partition.block_of[supernode]]};
  }
  return halve(partition, std::move(is_high));
}

}  // namespace

Partition grow_regions(const CoarseGraph& graph, BlockId count, Random& random) {
  return {spread_labels(graph, count, random, [](Count region) { return region; }), count};
}

Partition split_by_region(const CoarseGraph& graph, const Partition& partition, Random& random) {
  const std::size_t wanted = std::size_t{partition.blocks} * (2 + random.below(6U));
  const auto count = static_cast<BlockId>(std::min<std::size_t>(wanted, graph.size()));
  return halve(partition, grow_regions(graph, count, random).block_of);
}

Partition split_by_parity(const CoarseGraph& graph, const Partition& partition, Random& random) {
  return halve(partition, spread_labels(graph, 1, random, [](Count depth) { return depth + 1; }));
}

Partition split_by_degree(const CoarseGraph& graph, const Partition& partition, Random& random) {
  // Each block is cut at the degree of one of its supernodes, drawn by its number of edges.
  std::vector<double> cut(partition.blocks);
  std::vector<double> weight_so_far(partition.blocks);
  for (Count supernode = 0; supernode < graph.size(); ++supernode) {
    const Totals& totals = graph.totals[supernode];
    const BlockId block = partition.block_of[supernode];
    const double weight = totals.ends();
    if (random.unit() * (weight_so_far[block] += weight) < weight)
      cut[block] = totals.mean_degree();
  }
  return cut_at_degrees(graph, partition, cut);
}

Partition split_at_mean_degree(const CoarseGraph& graph, const Partition& partition) {
  std::vector<double> cut(partition.blocks);
  std::vector<double> nodes(partition.blocks);
  for (Count supernode = 0; supernode < graph.size(); ++supernode) {
    const Totals& totals = graph.totals[supernode];
    const BlockId block = partition.block_of[supernode];
    nodes[block] += totals.nodes;
    cut[block] += totals.nodes * std::log(std::max(totals.mean_degree(), 0.5));
  }
  // The margin keeps rounding from deciding about nodes that have just the mean degree.
  for (BlockId block = 0; block < partition.blocks; ++block)
    cut[block] = 1.001 * std::exp(cut[block] / nodes[block]);
  return cut_at_degrees(graph, partition, cut);
}

}  // namespace topoforge
