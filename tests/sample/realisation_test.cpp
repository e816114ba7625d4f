#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/memory.hpp"
#include "graph/components.hpp"
#include "measure/local/degrees.hpp"
#include "model/structure.hpp"
#include "realise/realise.hpp"
#include "sample/graph_kinds.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "topoforge/classic.hpp"
#include "topoforge/fit.hpp"
#include "topoforge/sample.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge::test {
namespace {

/// Whether each node reaches each other by at least one arc, by a plain search from each.
std::vector<std::vector<bool>> reachability(const EdgeList& list) {
  const Graph graph(list);
  std::vector<std::vector<bool>> reaches(list.node_count, std::vector<bool>(list.node_count));
  for (NodeId root = 0; root < list.node_count; ++root) {
    for (std::vector<NodeId> stack{root}; !stack.empty();) {
      const NodeId node = stack.back();
      stack.pop_back();
      for (const NodeId next : graph.out()[node]) {
        if (!reaches[root][next]) stack.push_back(next);
        reaches[root][next] = true;
      }
    }
  }
  return reaches;
}

/// Of the components that have each size in nodes and edges, how many there are, how many are
/// acyclic, and how many are strongly connected.
using Census = std::map<std::pair<Count, Count>, std::array<Count, 3>>;

Census census_of(const EdgeList& simple) {
  const Components components = find_components(simple.node_count, simple.edges);
  const auto reaches = reachability(simple);
  std::vector<std::array<Count, 3>> traits(components.count(), {1, 1, 1});
  for (NodeId node = 0; node < simple.node_count; ++node) {
    const Count component = components.component_of[node];
    if (reaches[node][node]) traits[component][1] = 0;
    if (std::ranges::count(reaches[node], true) < components.node_counts[component]) {
      traits[component][2] = 0;
    }
  }
  Census census;
  for (Count index = 0; index < components.count(); ++index) {
    auto& sums = census[{components.node_counts[index], components.edge_counts[index]}];
    std::ranges::transform(sums, traits[index], sums.begin(), std::plus());
  }
  return census;
}

void require_like_original(const Sample& drawn, const EdgeList& simple, const FittedModel& fitted) {
  const EdgeList& sample = drawn.graph;
  EdgeList original = simple;
  for (Edge& edge : original.edges) edge = {fitted.id_of[edge.source], fitted.id_of[edge.target]};
  const std::vector<BlockId> block_of = fitted.model.node_blocks();
  REQUIRE(is_simple(sample));
  REQUIRE(count_degrees(sample) == count_degrees(original));
  if (drawn.novelty != Novelty::leaves_blocks) {
    REQUIRE(count_edges_between(sample, block_of, block_of) ==
            count_edges_between(original, block_of, block_of));
    REQUIRE(without_direction(sample).edges.size() == without_direction(original).edges.size());
  }
  Census found = census_of(sample);
  for (const auto& [size, wanted] : census_of(original)) {
    REQUIRE(found[size][0] == wanted[0]);
    REQUIRE(found[size][1] >= wanted[1]);
    REQUIRE(found[size][2] >= wanted[2]);
  }
}

Model through_file(const std::string& text) {
  Input input = Input::from_bytes("m.json", text);
  return read_model(input);
}

/// The share of the largest component's starting edges that the original has too.
double stored_overlap(EdgeList simple, const FittedModel& fitted) {
  const PartCounts part = split_into_parts(fitted.model.structure).front();
  if (part.starting_links.empty()) return 0;
  for (Edge& edge : simple.edges) edge = {fitted.id_of[edge.source], fitted.id_of[edge.target]};
  simplify(simple);
  Buffer<Edge> stored;
  Links(part, part.starting_links).append_edges(stored, simple.directed, part.model_ids(0));
  const auto is_original = [&](Edge edge) {
    return std::ranges::binary_search(simple.edges, canonical(edge, simple.directed));
  };
  return ratio(std::ranges::count_if(stored, is_original), stored.size());
}

/// Fits graphs of every kind, with found and with random blocks, and samples by every method.
/// Returns a line for each kind on how many models needed starting links.
std::string sweep(Seed seed, std::size_t graphs_per_kind, NodeId most_nodes) {
  std::string report;
  for (const GraphKind& kind : graph_kinds()) {
    std::size_t with_links = 0;
    double most_overlap = 0;
    for (std::size_t index = 0; index < graphs_per_kind; ++index) {
      INFO(kind.name << " " << index);
      Random random(seed = derive_seed(seed, index));
      const auto nodes =
          static_cast<NodeId>(3 * std::pow(most_nodes / 3.0, std::sqrt(random.unit())));
      const EdgeList graph = kind.draw(nodes, random);
      const Partition partition =
          index % 3 < 2 ? find_partition(graph, {.effort = 0.1})
                        : random_partition(graph.node_count, 2 + random.below(7U), random);
      const FittedModel fitted = build_model(graph, partition, ModelKind::dcbm);
      const Model model = through_file(format_model(fitted.model));
      EdgeList simple = graph;
      simplify(simple);
      with_links += model.structure.starting_links.empty() ? 0 : 1;
      most_overlap = std::max(most_overlap, stored_overlap(simple, fitted));
      for (const auto& [name, method] : sample_method_names) {
        INFO(name);
        const Sample sample = Sampler(model, {.method = method, .effort = 0.02}).draw(random());
        REQUIRE(sample.graph.node_count == graph.node_count);
        if (method == SampleMethod::faithful || method == SampleMethod::exact) {
          require_like_original(sample, simple, fitted);
        }
      }
    }
    report += fmt::format("{}: {} of {} store links, at most {:.0f}% the original's\n", kind.name,
                          with_links, graphs_per_kind, 100 * most_overlap);
  }
  return report;
}

}  // namespace

TEST_CASE("every fitted model gives samples with its components, acyclic and strong ones too") {
  sweep(1, 6, 60);
}

TEST_CASE("the same holds for thousands of graphs", "[.sweep]") {
  WARN(sweep(2, 200, 300));
}

TEST_CASE("hard counts are realised without starting links, as format version 1 needs") {
  Random random(3);
  for (const GraphKind& kind : graph_kinds()) {
    if (kind.name != "threshold" && kind.name != "oriented tree") continue;
    for (int round = 0; round < 20; ++round) {
      const EdgeList graph = kind.draw(kind.name == "threshold" ? 40 : 300, random);
      const Model model = model_of(graph, 1 + round % 4);
      CHECK(model.structure.starting_links.empty());
    }
  }
}

TEST_CASE("starting links are not the original's, and edited ones are refused") {
  Random random(4);
  const auto kind = std::ranges::find(graph_kinds(), "oriented threshold", &GraphKind::name);
  const EdgeList graph = kind->draw(50, random);
  const FittedModel fitted = build_model(graph, random_partition(50, 2, random), ModelKind::dcbm);
  REQUIRE(!fitted.model.structure.starting_links.empty());
  CHECK(stored_overlap(graph, fitted) < 0.8);

  const auto whole = nlohmann::json::parse(format_model(fitted.model));
  for (const char* column : {"part", "source", "target"}) {
    for (const Count step : {1U, 1000U}) {
      auto file = whole;
      auto& value = file["structure"]["starting_links"][column][7];
      value = value.get<Count>() + step;
      CHECK(contains(error_of([&] { through_file(file.dump()); }), "structure.starting_links"));
    }
  }
}

TEST_CASE("alike components share a part, whose counts must divide among them") {
  EdgeList graph = square_grid(3);
  for (; graph.node_count < 9 + 3 * 1000; graph.node_count += 3) {
    graph.edges.push_back({graph.node_count, graph.node_count + 1});
    graph.edges.push_back({graph.node_count, graph.node_count + 2});
  }
  Model model = model_of(graph);
  CHECK((model.structure.parts == std::vector<Part>{{1, 0}, {1000, 0}}));
  const EdgeList sample = Sampler(model, {}).draw(1).graph;
  CHECK(std::ranges::count(find_components(sample.node_count, sample.edges).node_counts, 3) ==
        1000);
  for (const Count components : {500U, 999U}) {
    model.structure.parts[1].components = components;
    CHECK(contains(error_of([&] { validate(model); }), "damaged"));
  }
}

TEST_CASE("every kind of graph can be rescaled and sampled, and acyclic ones stay so") {
  Random random(5);
  for (const GraphKind& kind : graph_kinds()) {
    for (const NodeId nodes : {35U, 101U}) {
      INFO(kind.name << " " << nodes);
      const Model model = model_of(kind.draw(nodes == 35 ? 36 : 30, random));
      if (model.joint_degrees.empty() || 2.0 * model.edges / model.nodes > nodes - 1) continue;
      const Model scaled = rescale(model, {.nodes = nodes, .effort = 0.02}).model;
      CHECK_NOTHROW(validate(scaled));
      const EdgeList sample = Sampler(scaled, {.effort = 0.02}).draw(1).graph;
      CHECK(sample.node_count == nodes);
      if (kind.name.find("acyclic") == std::string_view::npos && kind.name != "oriented tree")
        continue;
      for (const auto& [size, counts] : census_of(sample)) CHECK(counts[1] == counts[0]);
    }
  }
}

TEST_CASE("a model of nothing but loops cannot be rescaled") {
  const Model model = model_of(graph_of({{0, 0}, {1, 1}}));
  CHECK(contains(error_of([&] { rescale(model, {.nodes = 10}); }), "no other edge"));
}

TEST_CASE("work that cannot fit in memory is refused before it starts") {
  CHECK_NOTHROW(require_memory(memory_limit(), "a job"));
  CHECK(contains(error_of([] { require_memory(1.01 * memory_limit(), "a job"); }),
                 "a job needs at least"));
  if (memory_limit() > 40e9) return;  // The largest jobs below would fit.
  const Model ring = model_of(graph_of({{0, 1}, {1, 2}, {2, 0}}));
  CHECK(contains(error_of([&] { rescale(ring, {.nodes = max_nodes}); }), "GiB of memory"));
  CHECK(contains(error_of([] { planted_partition(max_nodes, max_edges, 2); }), "GiB of memory"));
  CHECK(contains(error_of([] { erdos_renyi(max_nodes, max_edges, 1); }), "GiB of memory"));
}

TEST_CASE("degrees above 2^24, which a float would round, keep assortativity exact") {
  // Every link of a star joins the hub and a leaf.
  constexpr Count leaves = (1 << 24) + 1;
  DegreeMoments moments;
  moments.add_nodes(1, leaves, leaves);
  moments.add_nodes(leaves, 1, 1);
  const std::uint64_t products = 2 * std::uint64_t{leaves} * leaves;
  CHECK(moments.assortativity(products) == Approx(-1).epsilon(1e-12));
  CHECK(moments.products(-1) == Approx(products).epsilon(1e-8));
}

}  // namespace topoforge::test
