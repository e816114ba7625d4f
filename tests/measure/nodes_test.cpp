#include <numeric>

#include "graph/components.hpp"
#include "measure/node_figures.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/shell.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge::test {
namespace {

constexpr Count far = 1000;

/// Floyd and Warshall's algorithm, which here also counts the shortest paths.
struct AllPairs {
  explicit AllPairs(const EdgeList& list)
      : hops(list.node_count, std::vector<Count>(list.node_count, far)),
        paths(list.node_count, std::vector<double>(list.node_count)) {
    const Graph graph(list);
    for (NodeId node = 0; node < list.node_count; ++node) {
      for (const NodeId other : graph.out()[node]) paths[node][other] = hops[node][other] = 1;
    }
    for (NodeId via = 0; via < list.node_count; ++via) {
      for_each_pair(via, [&](NodeId from, NodeId to, Count length, double count) {
        if (length < hops[from][to]) paths[from][to] = 0;
        hops[from][to] = std::min(hops[from][to], length);
        if (length == hops[from][to]) paths[from][to] += count;
      });
    }
  }

  /// Visits the pairs of other nodes, with the length and number of their paths through `via`.
  template <class Visit>
  void for_each_pair(NodeId via, const Visit& visit) const {
    for (NodeId from = 0; from < hops.size(); ++from) {
      for (NodeId to = 0; to < hops.size(); ++to) {
        if (from == to || hops[from][via] == far || hops[via][to] == far) continue;
        visit(from, to, hops[from][via] + hops[via][to], paths[from][via] * paths[via][to]);
      }
    }
  }

  /// The distances to the other nodes that it reaches.
  [[nodiscard]] std::vector<Count> from(NodeId node) const {
    std::vector<Count> reached = hops[node];
    std::erase(reached, far);
    return reached;
  }

  std::vector<std::vector<Count>> hops;
  std::vector<std::vector<double>> paths;
};

void check_node(const NodeFigures& found, NodeId node, const AllPairs& along, const AllPairs& any) {
  const std::vector<Count> reached = along.from(node);
  const std::vector<Count> component = any.from(node);
  const auto nodes = static_cast<double>(any.hops.size());
  double through = 0;
  Moments linked;
  any.for_each_pair(node, [&](NodeId from, NodeId to, Count length, double count) {
    if (length == any.hops[from][to]) through += count / any.paths[from][to];
    if (length == 2) linked.add(any.hops[from][to] == 1 ? 1 : 0);
  });
  CHECK(found.out_degree == std::ranges::count(reached, 1));
  CHECK(found.component_nodes == component.size() + 1);
  CHECK(found.eccentricity == (component.empty() ? 0 : std::ranges::max(component)));
  CHECK(found.clustering == Approx(linked.count() == 0 ? 0 : linked.mean()).margin(1e-12));
  CHECK(found.closeness * std::reduce(reached.begin(), reached.end()) == Approx(reached.size()));
  CHECK(found.betweenness * nodes * (nodes - 1) == Approx(through).margin(1e-4));
}

}  // namespace

TEST_CASE("each node's figures are those of all pairs' shortest paths") {
  Random random(1);
  for (int round = 0; round < 60; ++round) {
    const EdgeList graph = any_graph(24, round % 2 == 1, random);
    const std::vector<NodeFigures> found = measure_nodes(graph, {});
    const AllPairs along(graph);
    const AllPairs any(without_direction(graph));
    for (NodeId node = 0; node < graph.node_count; ++node) {
      check_node(found[node], node, along, any);
      EdgeList rest = graph;
      std::erase_if(rest.edges,
                    [&](Edge edge) { return edge.source == node || edge.target == node; });
      CHECK(found[node].is_cut_node ==
            (find_components(rest.node_count, rest.edges).count() >
             find_components(graph.node_count, graph.edges).count() + 1));
    }
  }
}

TEST_CASE("estimated closeness is near each node's own, also where a node reaches little") {
  Random random(2);
  for (const bool directed : {false, true}) {
    const EdgeList graph = random_graph(2500, 4000, directed, random, 2);
    const auto exact = measure_nodes(graph, {.method = DistanceMethod::exact});
    const auto sampled = measure_nodes(graph, {.method = DistanceMethod::sampled});
    double worst = 0;
    for (NodeId node = 0; node < graph.node_count; ++node) {
      const double error = std::abs(sampled[node].closeness - exact[node].closeness);
      if (error > 0) worst = std::max(worst, error / exact[node].closeness);
      if (error > 0) REQUIRE(sampled[node].is_closeness_estimated);
    }
    CHECK(worst > 0);
    CHECK(worst < (directed ? 0.4 : 0.03));
    CHECK(std::ranges::none_of(exact, &NodeFigures::is_closeness_estimated));
  }
}

TEST_CASE("graph-metrics writes a row for each node, and says what it estimated") {
  const Shell shell;
  shell.write("g.csv", "source,target\n=a,\"b,c\"\n\"b,c\",d\nx,x\n");
  CHECK(shell.output_of("graph-metrics g.csv -o m.json --per-node -") ==
        "node,degree,clustering,coreness,closeness,betweenness,eccentricity,cut_node,"
        "component_nodes,estimated\n"
        "'=a,1,0,1,0.6666666666666666,0,2,false,3,\n"
        "\"b,c\",2,0,1,1,0.166667,1,true,3,\n"
        "d,1,0,1,0.6666666666666666,0,2,false,3,\n"
        "x,0,0,0,0,0,0,false,1,\n");
  CHECK(contains(shell.output_of("graph-metrics --directed g.csv -o m.json --per-node -"),
                 "\nd,1,0,1,0,1,0,0,2,false,3,\n"));
  const Outcome sampled = shell.run(
      "graph-metrics $DATA/as-22july06.txt --metrics size --distances sampled --per-node n.csv");
  CHECK(contains(sampled.err,
                 "estimates, which --distances exact avoids, of: closeness betweenness"));
  CHECK(contains(shell.read("n.csv"), ",22963,closeness betweenness\n"));
  CHECK(shell.run("graph-metrics g.csv g.csv --per-node two.csv").status == 2);
}

}  // namespace topoforge::test
