#include "sample/graph_kinds.hpp"

#include "support/graphs.hpp"
#include "topoforge/classic.hpp"

namespace topoforge::test {
namespace {

/// Links the pairs of a lower and a higher node for which `is_linked` holds, and 0 with 1.
template <class IsLinked>
EdgeList by_pairs(NodeId nodes, const IsLinked& is_linked) {
  EdgeList graph{nodes};
  for (NodeId high = 1; high < nodes; ++high) {
    for (NodeId low = 0; low < high; ++low) {
      if (high == 1 || is_linked(low, high)) graph.edges.push_back({low, high});
    }
  }
  return graph;
}

EdgeList with_density(NodeId nodes, double density, Random& random) {
  return by_pairs(nodes, [&](NodeId, NodeId) { return random.unit() < density; });
}

EdgeList upward(EdgeList graph) {
  graph.directed = true;
  return graph;
}

/// Each edge gets a random direction, or with chance `two_way_share` both.
EdgeList oriented(EdgeList graph, Random& random, double two_way_share = 0) {
  graph.directed = true;
  for (std::size_t index = graph.edges.size(); index-- > 0;) {
    const Edge back{graph.edges[index].target, graph.edges[index].source};
    if (random.unit() < two_way_share) {
      graph.edges.push_back(back);
    } else if (random.below(2) == 0) {
      graph.edges[index] = back;
    }
  }
  return graph;
}

/// Each node links to all earlier ones or to none, but for the share `noise` of the pairs.
EdgeList threshold(NodeId nodes, Random& random, double noise = 0) {
  std::vector<bool> dominates(nodes);
  for (NodeId node = 0; node < nodes; ++node) dominates[node] = random.below(2) == 0;
  return by_pairs(nodes,
                  [&](NodeId, NodeId high) { return dominates[high] != (random.unit() < noise); });
}

/// Uniform, with hubs, or deep, with `extra` more edges from lower to higher nodes.
EdgeList tree(NodeId nodes, Random& random, std::size_t extra = 0) {
  const double skew = random.pick(std::array{1.0, 3.0, 0.05});
  EdgeList graph{nodes};
  for (NodeId node = 1; node < nodes; ++node) {
    graph.edges.push_back({static_cast<NodeId>(node * std::pow(random.unit(), skew)), node});
  }
  for (; extra > 0; --extra) graph.edges.push_back({random.below(nodes), random.below(nodes)});
  simplify(graph);
  return graph;
}

/// A directed cycle with paths added between its nodes, which is how all strong graphs arise.
EdgeList strong(NodeId nodes, Random& random, double two_way_share) {
  const NodeId longest = 2 + random.below(nodes);
  EdgeList graph{1, true};
  while (graph.node_count < nodes) {
    NodeId from = random.below(graph.node_count);
    const NodeId to = random.below(graph.node_count);
    for (NodeId left = random.below(longest); left > 0 && graph.node_count < nodes; --left) {
      graph.edges.push_back({std::exchange(from, graph.node_count), graph.node_count});
      ++graph.node_count;
    }
    graph.edges.push_back({from, to});
  }
  for (std::size_t index = graph.edges.size(); index-- > 0;) {
    const auto [source, target] = graph.edges[index];
    if (random.unit() < two_way_share) graph.edges.push_back({target, source});
  }
  simplify(graph);
  return graph;
}

EdgeList bipartite(NodeId nodes, Random& random) {
  const double density = random.unit();
  const bool is_nested = random.below(2) == 0;
  return by_pairs(nodes, [&](NodeId low, NodeId high) {
    return low % 2 != high % 2 &&
           (is_nested ? low + high < 2 * density * nodes : random.unit() < density);
  });
}

EdgeList stars(NodeId nodes, Random& random) {
  const NodeId hubs = 1 + random.below(3U);
  return by_pairs(nodes, [&](NodeId low, NodeId high) {
    return low < hubs && (high % hubs == low || random.below(8) == 0);
  });
}

EdgeList cliques(NodeId nodes, Random& random) {
  const NodeId size = 3 + random.below(6U);
  return by_pairs(
      nodes, [&](NodeId low, NodeId high) { return low / size == high / size || low + 1 == high; });
}

EdgeList forest(NodeId nodes, Random& random) {
  EdgeList graph = tree(nodes, random);
  std::erase_if(graph.edges, [&](Edge edge) { return edge.target > 1 && random.below(5) == 0; });
  return graph;
}

/// Small graphs of the kinds with or without direction, some of them repeated, side by side.
EdgeList many_components(NodeId nodes, bool directed, Random& random) {
  EdgeList graph{0, directed};
  while (graph.node_count < nodes) {
    const GraphKind& kind = graph_kinds()[random.below(graph_kinds().size() - 2)];
    const EdgeList component = kind.draw(3 + random.below(10U), random);
    if (component.directed != directed) continue;
    for (int copies = 1 + random.below(3); copies > 0; --copies) {
      for (const auto [source, target] : component.edges) {
        graph.edges.push_back({graph.node_count + source, graph.node_count + target});
      }
      graph.node_count += component.node_count;
    }
  }
  return graph;
}

}  // namespace

const std::vector<GraphKind>& graph_kinds() {
  using R = Random&;
  static const std::vector<GraphKind> kinds{
      {"threshold", [](NodeId n, R r) { return threshold(n, r); }},
      {"nearly threshold", [](NodeId n, R r) { return threshold(n, r, 0.02); }},
      {"oriented threshold", [](NodeId n, R r) { return oriented(threshold(n, r), r, 0.2); }},
      {"tree", [](NodeId n, R r) { return tree(n, r); }},
      {"oriented tree", [](NodeId n, R r) { return oriented(tree(n, r), r); }},
      {"mixed near-tree", [](NodeId n, R r) { return oriented(tree(n, r, r.below(4U)), r, 0.3); }},
      {"forest", forest},
      {"oriented forest", [](NodeId n, R r) { return oriented(forest(n, r), r); }},
      {"sparse acyclic", [](NodeId n, R r) { return upward(tree(n, r, 1 + r.below(2 * n))); }},
      {"dense acyclic", [](NodeId n, R r) { return upward(with_density(n, r.unit(), r)); }},
      {"tournament", [](NodeId n, R r) { return oriented(with_density(n, 1, r), r); }},
      {"transitive tournament", [](NodeId n, R r) { return upward(with_density(n, 1, r)); }},
      {"strong", [](NodeId n, R r) { return strong(n, r, 0); }},
      {"strong with two-way links", [](NodeId n, R r) { return strong(n, r, r.unit()); }},
      {"bipartite", bipartite},
      {"oriented bipartite", [](NodeId n, R r) { return oriented(bipartite(n, r), r, 0.1); }},
      {"dense", [](NodeId n, R r) { return with_density(n, 1 - 0.3 * r.unit(), r); }},
      {"dense directed", [](NodeId n, R r) { return oriented(with_density(n, 0.9, r), r, 0.5); }},
      {"stars", stars},
      {"oriented stars", [](NodeId n, R r) { return oriented(stars(n, r), r, 0.2); }},
      {"chain of cliques", cliques},
      {"acyclic grid", [](NodeId n, R) { return upward(square_grid(1 + NodeId(std::sqrt(n)))); }},
      {"any", [](NodeId n, R r) { return any_graph(n, r.below(2) == 0, r); }},
      {"multigraph",
       [](NodeId n, R r) {
         return random_multigraph(n, 1 + r.below(6 * n), r.below(2) == 0, r, 3);
       }},
      // These two must be the last.
      {"many components", [](NodeId n, R r) { return many_components(n, false, r); }},
      {"many directed components", [](NodeId n, R r) { return many_components(n, true, r); }}};
  return kinds;
}

}  // namespace topoforge::test
