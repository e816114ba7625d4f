#include "graph/components.hpp"

#include "base/parallel.hpp"
#include "graph/level_search.hpp"
#include "graph/union_find.hpp"

namespace topoforge {

Components find_components(NodeId node_count, std::span<const Edge> edges) {
  UnionFind sets(node_count);
  parallel_chunks(edges.size(), 1 << 17, [&](std::size_t begin, std::size_t end) {
    for (const Edge edge : edges.subspan(begin, end - begin)) sets.join(edge.source, edge.target);
  });

  // A root is its set's lowest node, and so is numbered before the set's other nodes come up.
  Components components;
  auto& [component_of, node_counts, edge_counts, largest] = components;
  component_of.resize(node_count);
  for (NodeId node = 0; node < node_count; ++node) {
    const NodeId root = sets.find(node);
    if (root == node) {
      component_of[node] = static_cast<Count>(node_counts.size());
      node_counts.push_back(0);
    }
    component_of[node] = component_of[root];
    ++node_counts[component_of[node]];
  }

  edge_counts.resize(components.count());
  if (components.count() == 1) {
    edge_counts[0] = static_cast<Count>(edges.size());
    return components;
  }
  for (const Edge edge : edges) ++edge_counts[component_of[edge.source]];
  for (Count other = 1; other < components.count(); ++other) {
    if (std::pair(node_counts[other], edge_counts[other]) >
        std::pair(node_counts[largest], edge_counts[largest])) {
      largest = other;
    }
  }
  return components;
}

std::vector<NodeId> Components::nodes_of_largest() const {
  std::vector<NodeId> nodes;
  nodes.reserve(largest_nodes());
  for (NodeId node = 0; node < component_of.size(); ++node) {
    if (component_of[node] == largest) nodes.push_back(node);
  }
  return nodes;
}

std::vector<NodeId> keep_largest_component(EdgeList& list, const Components& components) {
  std::vector<NodeId> former_id = components.nodes_of_largest();
  keep_nodes(list, former_id);
  return former_id;
}

BreadthFirstOrder breadth_first_order(const Graph& graph) {
  BreadthFirstOrder order;
  LevelSearch search(graph.out(), graph.directed() ? &graph.in() : nullptr);
  for (NodeId root = 0; root < graph.node_count(); ++root) {
    if (search.has_visited(root)) continue;
    order.depths.push_back(search.search_from(root));
    order.components.starts.push_back(static_cast<Count>(search.visited().size()));
  }
  order.components.values.assign(search.visited().begin(), search.visited().end());
  return order;
}

}  // namespace topoforge
