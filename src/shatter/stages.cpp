#include "topoforge/shatter/stages.hpp"

#include "topoforge/base/random.hpp"

namespace topoforge {

Stages::Stages(const EdgeList& simple, Seed seed) : edges_(simple.edges) {
  Random(seed).shuffle(edges_);
  Buffer<NodeId> new_id(simple.node_count, no_node);
  NodeId touched = 0;
  const auto renumber = [&](NodeId& node) {
    if (new_id[node] == no_node) new_id[node] = touched++;
    node = new_id[node];
  };
  for (Edge& edge : edges_) {
    renumber(edge.source);
    renumber(edge.target);
  }
}

Graph Stages::graph(std::size_t count) const {
  NodeId nodes = 0;
  for (const Edge edge : edges(count)) nodes = std::max({nodes, edge.source + 1, edge.target + 1});
  return {nodes, edges(count), false};
}

}  // namespace topoforge
