#pragma once

#include <array>
#include <vector>

#include "topoforge/blockmodel/partition.hpp"
#include "topoforge/graph/components.hpp"

// What a model keeps of the simple graph beyond its blocks. Here a link is a pair of adjacent
// nodes. It is two-way if the graph is undirected or has both arcs, and otherwise one-way.

namespace topoforge {

/// The ways in which a node can be on a link.
enum Role : Count { two_way = 0, outgoing = 1, incoming = 2 };
inline constexpr std::array all_roles{two_way, outgoing, incoming};

/// The nodes of a block that samples must not mix with the block's others.
struct Group {
  BlockId block;
  /// 0 for the largest component. The others are packed into parts that are no larger.
  Count part;
  /// The side of a bipartite component, and the place in a directed graph's bow tie.
  Count side;

  auto operator<=>(const Group&) const = default;
};

/// Consecutive nodes that are alike in all that is kept.
struct NodeRun {
  Count nodes;
  Count group;
  Count two_way;
  Count outgoing;
  Count incoming;
  /// Both are 0 outside the largest component, and everywhere if they were not kept.
  Count coreness;
  Count layer;

  [[nodiscard]] Count links(Role role) const {
    return std::array{two_way, outgoing, incoming}[role];
  }
  [[nodiscard]] Count degree() const { return two_way + outgoing + incoming; }
  bool operator==(const NodeRun&) const = default;
};

/// Means over the largest component's nodes of one degree, without direction.
struct DegreeProfile {
  Count degree;
  double neighbour_degree;
  double triangles;

  bool operator==(const DegreeProfile&) const = default;
};

/// The figures of the largest component that faithful samples are steered to. A target of 0 for
/// the last two means none.
struct Targets {
  /// By rising degree.
  std::vector<DegreeProfile> by_degree;
  /// 0 where it is undefined.
  double assortativity = 0;
  double clustering = 0;
  double mean_path_length = 0;
  double closeness = 0;

  bool operator==(const Targets&) const = default;
};

struct Structure {
  /// In rising order.
  std::vector<Group> groups;
  /// In the order of the model's nodes.
  std::vector<NodeRun> runs;
  /// Links by the groups at their ends, in canonical order.
  std::vector<CountedEdge> two_way_links;
  std::vector<CountedEdge> one_way_links;
  Targets targets;

  bool operator==(const Structure&) const = default;
};

/// A Structure before its nodes are put in order: `runs` has one entry for each node.
Structure measure_structure(const EdgeList& simple, const Components& components,
                            const Partition& partition);

/// The in- and out-degrees in the simple graph, of the nodes that the runs stand for.
Degrees simple_degrees(const Structure& structure);

}  // namespace topoforge
