#pragma once

#include <cstdint>
#include <vector>

#include "model/structure.hpp"
#include "topoforge/graph.hpp"

// All that a private fit asks of the real graph. Only the ledger calls these, and their tests.

namespace topoforge {

/// The most by which an answer's values can change, summed over all of them, when only the edges
/// between one pair of nodes change. It must hold for every graph, and may depend only on a query's
/// other arguments.
struct Sensitivity {
  /// The pair gets a link of any kind, or loses it.
  std::uint64_t to_presence;
  /// In a directed graph the pair stays linked, but gains, loses or reverses an arc.
  std::uint64_t to_direction;
};

struct ExactAnswer {
  std::vector<std::int64_t> values;
  Sensitivity sensitivity;
};

/// Each node's links.
ExactAnswer query_degrees(const LinkLists& links);

/// For each k from 1 to `most_degree`, the nodes with at least k links.
ExactAnswer query_degree_counts(const LinkLists& links, Count most_degree);

/// Each node's arcs out, less its arcs in.
ExactAnswer query_balances(const LinkLists& links);

/// A square matrix by rows, with the two-way links between each two blocks on and above its
/// diagonal. If `directed`, a second follows, of the one-way links from a row to a column.
ExactAnswer query_block_links(const LinkLists& links, const Partition& partition, bool directed);

/// For each block, the sum over its nodes of the lesser of their arcs in and out. It is 0 if each
/// only sends or only receives.
ExactAnswer query_mixing(const LinkLists& links, const Partition& partition);

/// A local clustering coefficient of 1, in the whole numbers of query_clustering().
inline constexpr std::int64_t clustering_unit = 1 << 16;

/// The sum of the nodes' local clustering, of which no link may account for more than `cap`.
ExactAnswer query_clustering(const LinkLists& links, Count cap);

}  // namespace topoforge
