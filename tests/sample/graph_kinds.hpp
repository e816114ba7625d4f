#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "base/random.hpp"
#include "topoforge/graph.hpp"

namespace topoforge::test {

/// A family of graphs whose counts are hard to realise in some way.
struct GraphKind {
  std::string_view name;
  /// A random one of about so many nodes, which are at least 3. It has an edge.
  std::function<EdgeList(NodeId nodes, Random& random)> draw;
};

const std::vector<GraphKind>& graph_kinds();

}  // namespace topoforge::test
