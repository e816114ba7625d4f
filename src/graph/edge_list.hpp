#pragma once

#include "topoforge/graph.hpp"

namespace topoforge {

/// Which of a list's former edges each edge stands for after simplifying.
struct EdgeOrigins {
  /// For each edge, the first of them.
  Buffer<Count> first;
  /// For each former edge, the next that repeats it, or no_node.
  Buffer<Count> next;
};

/// As simplify(list). It leaves `origins` empty if the list does not change.
DroppedEdges simplify(EdgeList& list, EdgeOrigins& origins);

}  // namespace topoforge
