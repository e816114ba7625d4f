#pragma once

#include <vector>

#include "base/random.hpp"
#include "graph/adjacency.hpp"
#include "realise/edge_swaps.hpp"
#include "realise/part_counts.hpp"

namespace topoforge {

/// A graph for one component of a part, with the rules that swaps in it must keep.
struct Links {
  Links() = default;
  /// The part's nodes, with these links.
  explicit Links(const PartCounts& part, std::span<const Edge> links = {});

  /// Undirected, so that no two nodes get two links. The first `two_way_count` are two-way, and
  /// the rest run from source to target. The first `sibling_count` of all join siblings.
  EdgeList list;
  std::size_t two_way_count = 0;
  std::size_t sibling_count = 0;
  /// Of the two-way links, the last so many run from a provider to its customer. They are swapped
  /// like one-way links, while the graph is measured without direction.
  std::size_t provider_count = 0;
  Connectivity connectivity = Connectivity::any;
  std::vector<Count> group_of;
  /// Empty unless one-way links must run to a higher level.
  std::vector<Count> level_of;
  /// Empty, or 1 for the nodes on provider cycles, whose links may stay on one level.
  std::vector<Count> is_cyclic;
  /// Empty, or the cell of each link end. All ends of a cell are at nodes of one group.
  std::vector<Count> cell_of_end;

  /// A swapper that keeps the levels, and the counts between cells if there are any and otherwise
  /// between groups. It refers to this object.
  EdgeSwapper swapper() {
    return {list,
            {group_of, group_of, two_way_count - provider_count, level_of, sibling_count, is_cyclic,
             provider_count > 0 ? provider_end : outgoing, cell_of_end}};
  }

  /// Appends the edges that the links stand for, with the nodes renamed if `id_of` is given.
  void append_edges(Buffer<Edge>& edges, bool directed, std::span<const NodeId> id_of = {}) const;
  /// Appends the Relationship that each link stands for in a hierarchy.
  void append_relationships(Buffer<double>& relationships) const;
  /// The graph of the edges, with direction.
  [[nodiscard]] Graph directed_graph() const;
};

/// The configuration model: pairs link ends at random within each pair of groups. The result has
/// the part's counts, but may have loops, repeats and several components. O(n + m), parallel.
Links match_ends(const PartCounts& part, Seed seed);

/// Links for a part that has siblings: `build` makes those and the others apart.
Links build_siblings_apart(const PartCounts& part, Seed seed,
                           Links (*build)(const PartCounts&, Seed));

}  // namespace topoforge
