// Each query ends with the argument for its sensitivity, in which u and v are the pair of nodes
// whose edges change. tests/privacy/queries_test.cpp checks each bound on all small graphs.

#include "privacy/queries.hpp"

#include <algorithm>
#include <numeric>

#include "base/groups.hpp"

namespace topoforge {
namespace {

using Values = std::vector<std::int64_t>;

template <class Visit>
void for_each_link(const LinkLists& links, const Visit& visit) {
  for (const Edge link : links.two_way.edges) visit(link);
  for (const Edge link : links.one_way.edges) visit(link);
}

Values degrees_of(const LinkLists& links) {
  Values degrees(links.two_way.node_count);
  for_each_link(links, [&](Edge link) {
    ++degrees[link.source];
    ++degrees[link.target];
  });
  return degrees;
}

/// For each link, the sum of `weights` over the common neighbours of its ends. Each triangle is
/// found once, from its node of lowest degree.
Values weigh_common_neighbours(const LinkLists& links, const Values& degrees,
                               const Values& weights) {
  std::vector<Edge> upward;
  for_each_link(links, [&](Edge link) {
    const auto [low, high] = link;
    const bool rises = std::pair(degrees[low], low) < std::pair(degrees[high], high);
    upward.push_back(rises ? link : Edge{high, low});
  });
  const auto higher = group_by_key<NodeId>(
      upward.size(), degrees.size(),
      [&](std::size_t link, const auto& emit) { emit(upward[link].source, upward[link].target); });

  Values sums(upward.size());
  std::vector<Count> link_to(degrees.size(), no_node);
  for (NodeId low = 0; low < degrees.size(); ++low) {
    const Count begin = higher.starts[low];
    const Count end = higher.starts[low + 1];
    for (Count link = begin; link < end; ++link) link_to[higher.values[link]] = link;
    for (Count first = begin; first < end; ++first) {
      const NodeId middle = higher.values[first];
      for (Count second = higher.starts[middle]; second < higher.starts[middle + 1]; ++second) {
        const NodeId high = higher.values[second];
        if (link_to[high] == no_node) continue;
        sums[first] += weights[high];
        sums[second] += weights[low];
        sums[link_to[high]] += weights[middle];
      }
    }
    for (const NodeId node : higher[low]) link_to[node] = no_node;
  }
  return sums;
}

}  // namespace

ExactAnswer query_degrees(const LinkLists& links) {
  // A new link adds 1 at u and 1 at v. Direction plays no part.
  return {degrees_of(links), {.to_presence = 2, .to_direction = 0}};
}

ExactAnswer query_degree_counts(const LinkLists& links, Count most_degree) {
  Values counts(most_degree);
  for (const std::int64_t degree : degrees_of(links)) {
    if (degree > 0) ++counts[std::min<std::int64_t>(degree, most_degree) - 1];
  }
  std::partial_sum(counts.rbegin(), counts.rend(), counts.rbegin());
  // A node that goes from d links to d + 1 joins only the count for d + 1, and two nodes do.
  return {std::move(counts), {.to_presence = 2, .to_direction = 0}};
}

ExactAnswer query_balances(const LinkLists& links) {
  Values balances(links.one_way.node_count);
  for (const auto [source, target] : links.one_way.edges) {
    ++balances[source];
    --balances[target];
  }
  // The pair adds -1, 0 or 1 at u and the opposite at v, and 0 if it has no link. Reversing an arc
  // thus moves both by 2.
  return {std::move(balances), {.to_presence = 2, .to_direction = 4}};
}

ExactAnswer query_block_links(const LinkLists& links, const Partition& partition, bool directed) {
  const std::size_t blocks = partition.blocks;
  const std::vector<BlockId>& block_of = partition.block_of;
  Values counts((directed ? 2 : 1) * blocks * blocks);
  for (const auto [source, target] : links.two_way.edges) {
    const auto [row, column] = canonical({block_of[source], block_of[target]}, false);
    ++counts[row * blocks + column];
  }
  for (const auto [source, target] : links.one_way.edges) {
    ++counts[(blocks + block_of[source]) * blocks + block_of[target]];
  }
  // The blocks are given, so no other link moves. The pair counts in one cell if it has a link, and
  // with another direction it leaves that cell for one other.
  return {std::move(counts), {.to_presence = 1, .to_direction = directed ? 2U : 0U}};
}

ExactAnswer query_mixing(const LinkLists& links, const Partition& partition) {
  const Degrees two_way = count_degrees(links.two_way);
  const Degrees one_way = count_degrees(links.one_way);
  Values sums(partition.blocks);
  for (NodeId node = 0; node < partition.block_of.size(); ++node) {
    sums[partition.block_of[node]] +=
        two_way.out[node] + std::min(one_way.out[node], one_way.in[node]);
  }
  // Any change moves u's arcs in and its arcs out by at most 1 each, and so their minimum. The same
  // goes for v.
  return {std::move(sums), {.to_presence = 2, .to_direction = 2}};
}

ExactAnswer query_clustering(const LinkLists& links, Count cap) {
  // A node's coefficient is a weight of 1 / (its pairs of neighbours) for each pair that is linked.
  // Those weights are summed at the link that closes the pair, and capped there.
  const Values degrees = degrees_of(links);
  Values weights;
  for (const std::int64_t degree : degrees) {
    weights.push_back(degree < 2 ? 0 : clustering_unit / (degree * (degree - 1) / 2));
  }
  std::int64_t total = 0;
  for (const std::int64_t sum : weigh_common_neighbours(links, degrees, weights)) {
    total += std::min(sum, cap * clustering_unit);
  }
  // A new link brings its own term, which is at most the cap. Other terms change only by the
  // weights that u and v give them. Weights are rounded down, so each of the two gives out between
  // 0 and 1 in all, before and after: it raises terms by at most 1 together, and lowers them by at
  // most 1. Capping enlarges no change. So the total moves by between -2 and cap + 2.
  return {{total}, {.to_presence = (cap + std::uint64_t{2}) * clustering_unit, .to_direction = 0}};
}

}  // namespace topoforge
