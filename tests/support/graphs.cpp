#include "support/graphs.hpp"

#include <hwy/targets.h>

#include <algorithm>

#include "topoforge/error.hpp"

namespace topoforge::test {

EdgeList graph_of(std::initializer_list<Edge> edges, bool directed) {
  EdgeList graph{0, directed, edges};
  for (const Edge edge : edges) {
    graph.node_count = std::max({graph.node_count, edge.source + 1, edge.target + 1});
  }
  return graph;
}

EdgeList path_graph(NodeId nodes) {
  EdgeList graph{nodes};
  for (NodeId node = 1; node < nodes; ++node) graph.edges.push_back({node - 1, node});
  return graph;
}

EdgeList star_graph(NodeId leaves) {
  EdgeList graph{leaves + 1};
  for (NodeId leaf = 1; leaf <= leaves; ++leaf) graph.edges.push_back({0, leaf});
  return graph;
}

EdgeList complete_graph(NodeId nodes, bool directed) {
  EdgeList graph{nodes, directed};
  for (NodeId source = 0; source < nodes; ++source) {
    for (NodeId target = 0; target < nodes; ++target) graph.edges.push_back({source, target});
  }
  simplify(graph);
  return graph;
}

EdgeList random_multigraph(NodeId nodes, std::size_t edges, bool directed, Random& random,
                           double skew) {
  const auto any_node = [&] { return static_cast<NodeId>(nodes * std::pow(random.unit(), skew)); };
  EdgeList graph{nodes, directed};
  while (graph.edges.size() < edges) graph.edges.push_back({any_node(), any_node()});
  return graph;
}

EdgeList random_graph(NodeId nodes, std::size_t edges, bool directed, Random& random, double skew) {
  EdgeList graph = random_multigraph(nodes, edges, directed, random, skew);
  simplify(graph);
  return graph;
}

EdgeList any_graph(NodeId most_nodes, bool directed, Random& random) {
  while (true) {
    const NodeId nodes = 2 + random.below(most_nodes - 1);
    const double edges = 0.4 * nodes * std::pow(6.0 * nodes, random.unit() * random.unit());
    EdgeList graph = random_graph(nodes, static_cast<std::size_t>(edges) + 1, directed, random,
                                  1 + 2 * random.unit() * random.unit());
    if (!graph.edges.empty()) return graph;
  }
}

EdgeList planted_graph(NodeId nodes, std::size_t edges, BlockId blocks, bool directed,
                       Random& random) {
  EdgeList graph = random_multigraph(nodes, edges, directed, random);
  for (auto& [source, target] : graph.edges) {
    if (random.below(5) > 0) target = random.below(nodes / blocks) * blocks + source % blocks;
  }
  simplify(graph);
  return graph;
}

Partition random_partition(NodeId nodes, BlockId blocks, Random& random) {
  std::vector<Count> labels(nodes);
  for (Count& label : labels) label = random.below(blocks);
  return Partition::from_labels(std::move(labels));
}

Model model_of(const EdgeList& graph, BlockId blocks, ModelKind kind) {
  std::vector<Count> labels(graph.node_count);
  for (NodeId node = 0; node < graph.node_count; ++node) labels[node] = node % blocks;
  return build_model(graph, Partition::from_labels(std::move(labels)), kind).model;
}

LoadedGraph read_text(const std::string& text, const ReadOptions& options) {
  Input input = Input::from_bytes("text", text);
  return read_graph(input, options);
}

LoadedGraph read_file(const std::string& path, const ReadOptions& options) {
  Input input = Input::open(TOPOFORGE_ROOT "/" + path);
  return read_graph(input, options);
}

std::string edges_of(const std::string& text, const ReadOptions& options) {
  const LoadedGraph loaded = read_text(text, options);
  std::string edges;
  for (const auto [source, target] : loaded.graph.edges) {
    edges.append(edges.empty() ? "" : " ").append(loaded.labels[source]);
    edges.append(loaded.graph.directed ? ">" : "-").append(loaded.labels[target]);
  }
  return edges;
}

std::string refusal_of(const std::string& text, const ReadOptions& options) {
  try {
    read_text(text, options);
  } catch (const DataError& error) {
    return error.what();
  }
  return "";
}

bool is_simple(EdgeList graph) {
  const auto [loops, repeats] = simplify(graph);
  return loops + repeats == 0;
}

void for_each_instruction_set(const std::function<void()>& body) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    body();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace topoforge::test
