#include <algorithm>
#include <map>

#include "graph/components.hpp"
#include "measure/local/degrees.hpp"
#include "measure/local/triangles.hpp"
#include "privacy/private_fit.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/shell.hpp"
#include "topoforge/error.hpp"
#include "topoforge/privacy.hpp"
#include "topoforge/sample.hpp"

namespace topoforge::test {
namespace {

FittedModel seeded_fit(const EdgeList& graph, double epsilon, Seed seed) {
  return fit_with_noise_from(Random(seed), graph, epsilon, ModelKind::dcbm);
}

EdgeList exact_sample(const Model& model) {
  return Sampler(model, {.method = SampleMethod::exact}).draw(1).graph;
}

}  // namespace

TEST_CASE("any graph gives a private model at any epsilon, and its samples are simple and joined") {
  Random random(1);
  for (Seed seed = 0; seed < 300; ++seed) {
    EdgeList graph = any_graph(50, seed % 2 == 0, random);
    graph.node_count = std::max(graph.node_count, 2U);
    if (seed % 13 == 0) graph.edges.clear();
    const double epsilon = std::array{least_epsilon, 0.3, 2.0, 8.0, most_epsilon}[seed % 5];
    CAPTURE(seed, epsilon);
    const auto [model, id_of, one_block] = seeded_fit(graph, epsilon, seed);
    Input file = Input::from_bytes("model", format_model(model));
    REQUIRE(read_model(file) == model);
    REQUIRE(std::ranges::is_permutation(id_of, Partition::singletons(graph.node_count).block_of));
    const EdgeList sample = exact_sample(model);
    REQUIRE(is_simple(sample));
    REQUIRE(sample.node_count == graph.node_count);
    REQUIRE(sample.directed == graph.directed);
    REQUIRE(find_components(sample.node_count, sample.edges).largest_edges() ==
            sample.edges.size());
  }
}

TEST_CASE("loops, repeats and the order of the edges leave no trace in a private model") {
  Random random(2);
  EdgeList graph = random_multigraph(40, 400, GENERATE(false, true), random, 2);
  const Model with_repeats = seeded_fit(graph, 2, 1).model;
  REQUIRE(simplify(graph).loops > 0);
  CHECK(seeded_fit(graph, 2, 1).model == with_repeats);
}

TEST_CASE("the order in which nodes were read leaves no trace in a private fit") {
  // Without noise all nodes of a complete graph tie, and only the shuffle can part them.
  std::map<NodeId, int> ids_of_first;
  for (Seed seed = 0; seed < 400; ++seed)
    ++ids_of_first[seeded_fit(complete_graph(4), most_epsilon, seed).id_of[0]];
  for (NodeId id = 0; id < 4; ++id) CHECK(ids_of_first[id] == Approx(100).margin(30));
}

TEST_CASE("a private model of an AS graph stays close to it") {
  const EdgeList graph = read_file("data/as-22july06.txt").graph;
  const Graph real(graph);
  const FittedModel fitted = seeded_fit(graph, 2, 1);
  const Graph sample(exact_sample(fitted.model));
  CHECK(sample.arc_count() == Approx(real.arc_count()).epsilon(0.01));
  CHECK(max_degree(sample) == Approx(max_degree(real)).margin(15));
  const DegreeCorrelations wanted = degree_correlations(real);
  const DegreeCorrelations got = degree_correlations(sample);
  CHECK(got.assortativity == Approx(wanted.assortativity).epsilon(0.05));
  CHECK(got.neighbour_degree == Approx(wanted.neighbour_degree).epsilon(0.05));
  CHECK(fitted.model.targets.of("clustering") ==
        Approx(measure_clustering(real).mean_local).epsilon(0.3));

  const std::vector<Count> degrees = count_degrees(graph).out;
  const NodeId hub = fitted.id_of[std::ranges::max_element(degrees) - degrees.begin()];
  CHECK(sample.out().size_of(hub) == max_degree(sample));
}

TEST_CASE("in a private model most clients still only send") {
  Random random(3);
  EdgeList graph{2000, true};
  for (int arc = 0; arc < 20'000; ++arc)
    graph.edges.push_back({200 + random.below(1800U), random.below(200U)});
  const Degrees degrees = expand_runs(seeded_fit(graph, 2, 1).model.degrees);
  CHECK(std::ranges::count(degrees.in, 0) > 1400);
}

TEST_CASE("a private fit refuses an epsilon that is no positive number") {
  const double epsilon = GENERATE(0.0, -1.0, undefined, std::numeric_limits<double>::infinity());
  CHECK_THROWS_AS(fit_private_model(path_graph(3), epsilon), UsageError);
}

TEST_CASE("sbm-fit refuses what --private cannot cover") {
  const Shell shell;
  for (const std::string options :
       {"0", "-1", "nan", "inf", "two", "2 --seed 1", "2 --largest-component", "2 --multigraph",
        "2 --partition $DATA/power.txt", "2 --attribute weight=3", "2 -k 3", "2 --effort 2"}) {
    const Outcome outcome =
        shell.run("sbm-fit $DATA/karate.txt -o model.json --private " + options);
    CAPTURE(options);
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, "--private"));
  }
  CHECK(shell.files().empty());
}

TEST_CASE(
    "sbm-fit --private draws fresh noise, stores no attributes, and is sampled as any model") {
  const Shell shell;
  const Outcome outcome = shell.run(R"(
    for fit in a b; do sbm-fit --private 2 $DATA/Uninett2010.graphml -o $fit.json --assignments $fit.csv --plot $fit.svg; done
    for method in faithful exact sbm dcbm 2k; do sbm-generate -q --method $method a.json >/dev/null; done
    sbm-generate -q --method exact --labels a.csv a.json >/dev/null
    sbm-generate -q --method exact --nodes 500 a.json)");
  REQUIRE(outcome.status == 0);
  CHECK(contains(outcome.out, "nodes=500"));
  CHECK(contains(outcome.err, "is not private"));
  CHECK(shell.read("a.csv").starts_with("# Not private"));
  CHECK(contains(shell.run("sbm-generate --labels b.csv a.json").err, "another fit's file"));
  CHECK(contains(shell.read("a.json"), R"("epsilon": 2.0,)"));
  CHECK(shell.read("a.json") != shell.read("b.json"));
  for (const std::string member :
       {"attributes", "coreness", "shape", "cells", "places", "closeness"}) {
    CHECK_FALSE(contains(shell.read("a.json"), member));
  }
}

TEST_CASE("whether sbm-fit --private succeeds does not depend on the edges or their values") {
  const Shell shell;
  shell.write("loops.txt", "a a\nb b\nc c\n");
  shell.write("values.csv", "source,target,bytes\na,b,many\nb,c,3\n");
  shell.write("conflict.txt", "# source:topology|BGP\n1|2|-1\n2|1|-1\n2|3|0\n");
  for (const std::string file : {"loops.txt", "values.csv", "conflict.txt"}) {
    CAPTURE(file);
    CHECK(shell.run("sbm-fit " + file).status == 1);
    const Outcome outcome = shell.run("sbm-fit -q --private 2 " + file);
    CHECK(contains(outcome.out, R"("nodes": 3,)"));
    CHECK(outcome.err.empty());
  }
}

}  // namespace topoforge::test
