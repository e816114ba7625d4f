#pragma once

#include <vector>

#include "topoforge/model.hpp"

namespace topoforge {

enum class Connectivity { any, weak, strong };

/// All that a model says of one component of a part, with its nodes and groups numbered from 0.
struct PartCounts {
  /// How many such components the part has.
  Count copies = 1;
  Connectivity connectivity = Connectivity::any;
  std::vector<Group> groups;
  std::vector<NodeRun> runs;
  /// The model's number for the first node of each run. Those of the other copies follow the run.
  std::vector<NodeId> first_ids;
  std::vector<CountedEdge> two_way_links;
  std::vector<CountedEdge> one_way_links;
  std::vector<CountedEdge> sibling_links;
  /// Empty unless the model has them.
  std::vector<Edge> starting_links;

  [[nodiscard]] NodeId node_count() const;
  [[nodiscard]] std::size_t two_way_count() const;
  [[nodiscard]] std::size_t sibling_count() const;
  [[nodiscard]] std::size_t link_count() const;
  /// The part with its sibling links alone, as plain two-way links; and with all its others.
  [[nodiscard]] PartCounts only_siblings() const;
  [[nodiscard]] PartCounts without_siblings() const;
  /// One member of each node's run.
  [[nodiscard]] std::vector<Count> per_node(Count NodeRun::*member) const;
  /// The model's number for each node of one copy.
  [[nodiscard]] std::vector<NodeId> model_ids(Count copy) const;
};

/// Linear in the size of the structure.
std::vector<PartCounts> split_into_parts(const Structure& structure);

}  // namespace topoforge
