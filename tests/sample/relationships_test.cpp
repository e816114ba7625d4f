#include <map>

#include "graph/components.hpp"
#include "measure/policy/routes.hpp"
#include "model/attributes/hierarchy.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "topoforge/sample.hpp"

namespace topoforge::test {
namespace {

template <class WithAttributes>
Hierarchy hierarchy_of(const WithAttributes& graph) {
  return {graph.graph, find_attribute(graph.edge_attributes, "relationship")->numbers};
}

std::array<Count, 4> roles_of(const Hierarchy& hierarchy, NodeId node) {
  return {hierarchy.customers().size_of(node), hierarchy.providers().size_of(node),
          hierarchy.peers().size_of(node), hierarchy.siblings().size_of(node)};
}

/// Lower nodes are the providers, but for the share `against`, which may close cycles.
LoadedGraph with_relationships(EdgeList graph, double against, Random& random) {
  Buffer<double> kinds;
  for (const Edge edge : graph.edges) {
    const bool is_lower_first = (edge.source < edge.target) != (random.unit() < against);
    kinds.push_back(random.pick(std::array{0, 0, 2, 1, 1, 1, 1}));
    if (kinds.back() == 1 && !is_lower_first) kinds.back() = -1;
  }
  return {.graph = std::move(graph), .edge_attributes = {relationship_attribute(kinds)}};
}

/// A clique of five, and below it ASes with one or two providers and now and then a peer.
LoadedGraph small_internet(NodeId nodes, Random& random) {
  constexpr NodeId top = 5;
  LoadedGraph internet{.graph = complete_graph(top)};
  Buffer<double> kinds(internet.graph.edges.size(), 0);
  internet.graph.node_count = nodes;
  for (NodeId node = top; node < nodes; ++node) {
    for (Count link = 0, links = 1 + random.below(3U); link < links; ++link) {
      internet.graph.edges.push_back({random.below(1 + random.below(node)), node});
      kinds.push_back(link < 2 ? 1 : random.pick(std::array{0, 0, 2}));
    }
  }
  internet.edge_attributes = {relationship_attribute(kinds)};
  simplify(internet);
  return internet;
}

Model through_file(const Model& model) {
  Input input = Input::from_bytes("m.json", format_model(model));
  return read_model(input);
}

}  // namespace

TEST_CASE("samples keep each AS's roles and the clique, and get no more cycles") {
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    const LoadedGraph original =
        with_relationships(any_graph(40, false, random), round % 3 == 0 ? 0.1 : 0, random);
    if (original.graph.edges.empty()) continue;
    const auto [model, id_of, one_block] = build_model(
        original, random_partition(original.graph.node_count, 3, random), ModelKind::dcbm);
    REQUIRE((through_file(model) == model));
    const SampleMethod method = round % 4 == 0 ? SampleMethod::faithful : SampleMethod::exact;
    const Sample sample = Sampler(model, {.method = method, .effort = 0.02}).draw(random());
    REQUIRE(!sample.graph.directed);
    REQUIRE(is_simple(sample.graph));
    const Hierarchy real = hierarchy_of(original);
    const Hierarchy drawn = hierarchy_of(sample);
    for (NodeId node = 0; node < model.nodes; ++node)
      REQUIRE(roles_of(drawn, id_of[node]) == roles_of(real, node));
    CHECK(count_on_provider_cycles(drawn) <= count_on_provider_cycles(real));
    CHECK(find_components(model.nodes, sample.graph.edges).count() == model.components);
    if (model.components == 1) CHECK(top_clique(drawn).size() >= top_clique(real).size());
  }
}

TEST_CASE("every method gives a hierarchy without cycles, at any size") {
  Random random(2);
  const LoadedGraph original = small_internet(600, random);
  const Model model =
      build_model(original, random_partition(600, 3, random), ModelKind::dcbm).model;
  for (const NodeId nodes : {100, 600, 1500}) {
    const Model scaled = through_file(rescale(model, {.nodes = nodes, .effort = 0.02}).model);
    for (const auto& [name, method] : sample_method_names) {
      CAPTURE(nodes, name);
      const Hierarchy drawn =
          hierarchy_of(Sampler(scaled, {.method = method, .effort = 0.05}).draw(1));
      CHECK(count_on_provider_cycles(drawn) == 0);
      CHECK(drawn.customers().values.size() > nodes / 2);
      if (method != SampleMethod::exact && method != SampleMethod::faithful) continue;
      CHECK(top_clique(drawn).size() >= (nodes < 600 ? 2 : 5));
      CHECK(measure_routes(drawn, 1).reach.value > 0.9);
    }
  }
}

TEST_CASE("a sample's mean customer cone follows the model's") {
  Random random(3);
  const LoadedGraph original = small_internet(2000, random);
  Model model = build_model(original, random_partition(2000, 1, random), ModelKind::dcbm).model;
  const double real = measure_cones(hierarchy_of(original), 1).mean.value;
  CHECK(model.hierarchy.value_or(HierarchyFigures()).mean_cone == Approx(real));
  for (const double target : {0.8 * real, real, 1.3 * real}) {
    model.hierarchy = {.mean_cone = target};
    const Sample sample = Sampler(model, {.method = SampleMethod::exact}).draw(1);
    CHECK(measure_cones(hierarchy_of(sample), 1).mean.value == Approx(target).epsilon(0.08));
  }
}

TEST_CASE("links without a relationship keep their number") {
  const LoadedGraph original =
      read_text("source,target,relationship\na,b,provider\nb,c,\nc,d,peer\na,d,\n");
  const Model model = through_file(
      build_model(original, Partition::from_labels({0, 0, 0, 0}), ModelKind::dcbm).model);
  const Sample sample = Sampler(model, {}).draw(1);
  CHECK(std::ranges::count_if(sample.edge_attributes.at(0).numbers,
                              [](double kind) { return std::isnan(kind); }) == 2);
}

TEST_CASE("opposite arcs of a directed graph get opposite relationships, without cycles") {
  Random random(4);
  LoadedGraph original = small_internet(300, random);
  original.graph.directed = true;
  add_opposites(original, Partition::singletons(Count(original.graph.edges.size())).block_of);
  const Model model =
      through_file(build_model(original, random_partition(300, 2, random), ModelKind::dcbm).model);
  const Sample sample = Sampler(model, {.method = SampleMethod::exact}).draw(1);
  std::map<Edge, double> kinds;
  for (const Edge arc : sample.graph.edges)
    kinds.emplace(arc, sample.edge_attributes.at(0).numbers[kinds.size()]);
  for (const auto& [arc, kind] : kinds)
    REQUIRE(kinds.at({arc.target, arc.source}) == (kind == 2 ? 2 : -kind));
  CHECK(count_on_provider_cycles(hierarchy_of(sample)) == 0);
  CHECK(hierarchy_of(sample).customers().values.size() ==
        hierarchy_of(original).customers().values.size());
}

}  // namespace topoforge::test
