#include "model/integer_partitions.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"

namespace topoforge::test {
namespace {

double likelihood_by_definition(const EdgeList& graph, const Partition& partition, ModelKind kind) {
  const std::vector<BlockId>& block_of = partition.block_of;
  std::vector<std::vector<double>> edges(partition.blocks, std::vector<double>(partition.blocks));
  for (const auto [source, target] : graph.edges) {
    ++edges[block_of[source]][block_of[target]];
    if (!graph.directed) ++edges[block_of[target]][block_of[source]];
  }
  const Degrees degrees = count_degrees(graph);
  std::vector<double> out(partition.blocks);
  std::vector<double> in(partition.blocks);
  for (NodeId node = 0; node < graph.node_count; ++node) {
    out[block_of[node]] += kind == ModelKind::sbm ? 1 : degrees.out[node];
    in[block_of[node]] += kind == ModelKind::sbm ? 1 : degrees.in[node];
  }
  double sum = 0;
  for (BlockId from = 0; from < partition.blocks; ++from) {
    for (BlockId to = 0; to < partition.blocks; ++to) {
      if (edges[from][to] > 0)
        sum += edges[from][to] * std::log(edges[from][to] / (out[from] * in[to]));
    }
  }
  return sum;
}

}  // namespace

TEST_CASE("the log-likelihood is the paper's, also for blocks of one node and of 100,000") {
  Random random(1);
  for (const auto& [nodes, blocks] : {std::pair{30U, 4U}, {30U, 300U}, {200'000U, 2U}}) {
    for (const bool directed : {false, true}) {
      const EdgeList graph = random_multigraph(nodes, 2 * std::size_t{nodes}, directed, random, 2);
      const Partition partition = random_partition(nodes, blocks, random);
      for (const ModelKind kind : {ModelKind::sbm, ModelKind::dcbm}) {
        const Model model = build_model(graph, partition, kind).model;
        CHECK(model.log_likelihood ==
              Approx(likelihood_by_definition(graph, partition, kind)).epsilon(1e-10));
        CHECK_NOTHROW(validate(model));
      }
    }
  }
}

TEST_CASE("the description length is graph-tool's entropy") {
  struct Case {
    std::string name;
    bool multigraph;
    bool directed;
    double sbm;
    double dcbm;
  };
  // From BlockState(g, b, deg_corr).entropy() in graph-tool 2.98, with each node in the block of
  // its label modulo 3. A multigraph repeats every third edge, and has a loop at every seventh.
  const std::vector<Case> cases{
      {"karate", false, false, 279.4389, 267.1125},
      {"karate", false, true, 335.1330, 298.5806},
      {"karate", true, false, 373.4776, 346.9366},
      {"karate", true, true, 448.1606, 385.5411},
      {"power", false, false, 61623.2045, 61249.8526},
      {"power", false, true, 66149.2545, 66174.0089},
      {"power", true, false, 86801.0957, 86359.0711},
      {"power", true, true, 92840.1287, 92025.8115},
      {"as-22july06", false, false, 490182.0907, 339163.3828},
      {"as-22july06", false, true, 523641.4248, 336361.8260},
      {"as-22july06", true, false, 699554.0540, 503250.5003},
      {"as-22july06", true, true, 744165.4332, 505788.4795},
  };
  for (const Case& known : cases) {
    LoadedGraph loaded =
        read_file("data/" + known.name + ".txt", {.directed = known.directed, .multigraph = true});
    EdgeList& graph = loaded.graph;
    const Labels& labels = loaded.labels;
    const std::size_t edges = known.multigraph ? graph.edges.size() : 0;
    for (std::size_t index = 0; index < edges; ++index) {
      const Edge edge = graph.edges[index];
      if (index % 3 == 0) graph.edges.push_back(edge);
      if (index % 7 == 0) graph.edges.push_back({edge.source, edge.source});
    }
    Partition partition{{}, 3};
    for (NodeId node = 0; node < graph.node_count; ++node) {
      partition.block_of.push_back(std::stoi(std::string(labels[node])) % 3);
    }
    CHECK(build_model(graph, partition, ModelKind::sbm).model.description_length ==
          Approx(known.sbm).epsilon(1e-6));
    CHECK(build_model(graph, partition, ModelKind::dcbm).model.description_length ==
          Approx(known.dcbm).epsilon(1e-6));
  }
}

TEST_CASE("the quick count of integer partitions is close to the exact one") {
  CHECK(std::exp(exact_log_partitions(std::vector<PartitionQuery>{{100, 100}})[0]) ==
        Approx(190'569'292));
  CHECK(std::exp(exact_log_partitions(std::vector<PartitionQuery>{{10, 3}})[0]) == Approx(14));
  std::vector<PartitionQuery> queries;
  for (const Count total : {1, 17, 127, 128, 900, 10'000}) {
    for (Count parts = 1; parts < 20'000; parts += 1 + parts / 4) queries.push_back({total, parts});
  }
  const std::vector<double> exact = exact_log_partitions(queries);
  const LogPartitions quick;
  for (std::size_t index = 0; index < queries.size(); ++index) {
    const auto [total, parts] = queries[index];
    CHECK(quick(total, parts, std::log(total)) == Approx(exact[index]).margin(0.06));
  }
}

}  // namespace topoforge::test
