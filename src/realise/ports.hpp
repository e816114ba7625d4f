#pragma once

#include "realise/links.hpp"

namespace topoforge {

/// A component in which each node is split into ports, one for its ends in each cell. The cells are
/// then ordinary groups, and any way to realise a part keeps the links between them.
class PortGraph {
 public:
  /// `frame` is any graph of the component, with or without its edges, and `cells` must be valid.
  PortGraph(const Cells& cells, const Links& frame);

  [[nodiscard]] const PartCounts& counts() const { return counts_; }

  /// Gives `links` these links between ports as links between nodes, and the cells of their ends.
  /// Two nodes may then have two links, and the graph need not be connected.
  void join(Links between_ports, Links& links) const;

 private:
  PartCounts counts_;
  std::vector<NodeId> node_of_port_;
};

}  // namespace topoforge
