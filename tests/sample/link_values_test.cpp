#include <map>
#include <nlohmann/json.hpp>

#include "base/parallel.hpp"
#include "graph/components.hpp"
#include "model/attributes/histograms.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/shell.hpp"
#include "topoforge/classic.hpp"
#include "topoforge/sample.hpp"

namespace topoforge::test {
namespace {

using Values = std::vector<double>;

template <class ValueOf>
void add_attribute(LoadedGraph& loaded, const char* name, const ValueOf& value_of) {
  Buffer<double> numbers;
  for (const Edge edge : loaded.graph.edges) numbers.push_back(value_of(edge));
  loaded.edge_attributes.push_back({name, AttributeType::quantity, MergeRule::sum, numbers});
}

template <class WithAttributes>
Values values_of(const WithAttributes& graph, std::string_view name) {
  const Buffer<double>& numbers = find_attribute(graph.edge_attributes, name)->numbers;
  return {numbers.begin(), numbers.end()};
}

Values node_totals(const EdgeList& graph, const Values& values) {
  Values totals(graph.node_count);
  for (std::size_t edge = 0; edge < values.size(); ++edge) {
    totals[graph.edges[edge].source] += values[edge];
    totals[graph.edges[edge].target] += values[edge];
  }
  return totals;
}

/// The Kolmogorov-Smirnov distance of two lists of one length.
double distance_of(Values first, Values second) {
  std::ranges::sort(first);
  std::ranges::sort(second);
  std::ptrdiff_t most = 0;
  for (const double value : first) {
    most = std::max(most, std::abs((std::ranges::upper_bound(first, value) - first.begin()) -
                                   (std::ranges::upper_bound(second, value) - second.begin())));
  }
  return static_cast<double>(most) / static_cast<double>(first.size());
}

/// One host in ten is a thousand times as busy, and an arc has up to twice its opposite's bytes.
LoadedGraph host_graph(Random& random) {
  LoadedGraph hosts{.graph = random_graph(1500, 3000, false, random, 2)};
  hosts.graph.directed = true;
  add_opposites(hosts, Partition::singletons(2000).block_of);
  add_attribute(hosts, "bytes", [&](Edge arc) {
    const double busy = (arc.source % 10 == 0 ? 1000 : 1) * (arc.target % 10 == 0 ? 1000 : 1);
    return std::round(busy * std::pow(2.0, 7 + (arc.source ^ arc.target) % 3) *
                      (1 + random.unit()));
  });
  const Values bytes = values_of(hosts, "bytes");
  add_attribute(hosts, "packets", [&, edge = std::make_shared<std::size_t>()](Edge) {
    return std::ceil(bytes[(*edge)++] / 1514);
  });
  return hosts;
}

Model parse(const std::string& text) {
  Input input = Input::from_bytes("m.json", text);
  return read_model(input);
}

Model fit(const LoadedGraph& loaded, BlockId blocks, Random& random) {
  Model model = build_model(loaded, random_partition(loaded.graph.node_count, blocks, random),
                            ModelKind::dcbm)
                    .model;
  REQUIRE((parse(format_model(model)) == model));
  return model;
}

}  // namespace

TEST_CASE("a histogram keeps a value only if many share it") {
  std::vector<Observation> observations(5, {0, 62});
  observations.insert(observations.end(), {{0, 1234.5}, {0, -0.7}, {1, undefined}});
  CHECK((bin_values(observations).rows == Histograms{{0, ValueBin::number, -0.8, -0.6, 1},
                                                     {0, ValueBin::number, 62, 62, 5},
                                                     {0, ValueBin::number, 1200, 1500, 1},
                                                     {1, ValueBin::missing, 0, 0, 1}}));
}

TEST_CASE("traffic keeps its tails, its heavy hosts, its pairs and its packets") {
  Random random(1);
  const LoadedGraph hosts = host_graph(random);
  const Model model = fit(hosts, 2, random);
  const Sample sample = Sampler(model, {.method = SampleMethod::exact}).draw(1);
  const Values real = values_of(hosts, "bytes");
  const Values bytes = values_of(sample, "bytes");
  const Values packets = values_of(sample, "packets");
  CHECK(distance_of(real, bytes) < 0.02);
  CHECK(distance_of(node_totals(hosts.graph, real), node_totals(sample.graph, bytes)) < 0.03);
  std::map<Edge, double> bytes_on;
  for (std::size_t edge = 0; edge < bytes.size(); ++edge) {
    REQUIRE(bytes[edge] == std::round(bytes[edge]));
    REQUIRE(packets[edge] == std::round(packets[edge]));
    REQUIRE(bytes[edge] <= 1514 * packets[edge]);
    REQUIRE(bytes[edge] >= 100 * packets[edge]);
    const auto [opposite, is_first] =
        bytes_on.emplace(canonical(sample.graph.edges[edge], false), bytes[edge]);
    REQUIRE(std::abs(std::log(opposite->second / bytes[edge])) < std::log(4.0));
  }
  run_with_threads(1, [&] {
    CHECK(values_of(Sampler(model, {.method = SampleMethod::exact}).draw(1), "bytes") == bytes);
  });
}

TEST_CASE("capacities keep their values, their gaps and a connected backbone") {
  Random random(2);
  LoadedGraph grid{.graph = square_grid(15)};
  add_attribute(grid, "capacity_mbps", [](Edge edge) {
    return edge.target < 45 ? 9953.28 : edge.target < 200 ? 155 : undefined;
  });
  const Model model = fit(grid, 1, random);
  const Sample sample = Sampler(model, {.effort = 0.05}).draw(1);
  const Values capacities = values_of(sample, "capacity_mbps");
  for (const double value : {9953.28, 155.0}) {
    CHECK(std::ranges::count(capacities, value) ==
          std::ranges::count(values_of(grid, "capacity_mbps"), value));
  }
  Buffer<Edge> fat;
  for (std::size_t edge = 0; edge < capacities.size(); ++edge) {
    if (capacities[edge] > 155) fat.push_back(sample.graph.edges[edge]);
  }
  CHECK(find_components(model.nodes, fat).largest_edges() == fat.size());
}

TEST_CASE("values follow the blocks") {
  Random random(3);
  LoadedGraph loaded{.graph = planted_graph(400, 1500, 2, false, random)};
  add_attribute(loaded, "latency_ms", [&](Edge edge) {
    return (edge.source % 2 == edge.target % 2 ? 1 : 50) + random.unit();
  });
  std::vector<Count> blocks;
  for (NodeId node = 0; node < 400; ++node) blocks.push_back(node % 2);
  const Model model = build_model(loaded, Partition::from_labels(blocks), ModelKind::dcbm).model;
  const Sample sample = Sampler(model, {.method = SampleMethod::exact}).draw(1);
  const Values latencies = values_of(sample, "latency_ms");
  std::size_t misplaced = 0;
  for (std::size_t edge = 0; edge < latencies.size(); ++edge) {
    const auto [source, target] = sample.graph.edges[edge];
    misplaced += (source / 200 == target / 200) == (latencies[edge] < 10) ? 0 : 1;
  }
  CHECK(misplaced < latencies.size() / 25);
}

TEST_CASE("any graph's values can be learned, and drawn by every method at any size") {
  Random random(4);
  const Values odd{0, -3, 0.001, 7, 7, 7, 1e300, 1e-300, undefined};
  for (int round = 0; round < 60; ++round) {
    LoadedGraph loaded{.graph = round % 4 < 2 ? any_graph(30, round % 2 == 0, random)
                                              : random_multigraph(12, 40, round % 2 == 0, random)};
    if (loaded.graph.edges.empty()) continue;
    add_attribute(loaded, "weight", [&](Edge) { return random.pick(odd); });
    for (const char* name : {"capacity_mbps", "bytes", "packets"})
      add_attribute(loaded, name, [&](Edge) { return std::abs(random.pick(odd)); });
    Model model = fit(loaded, 2, random);
    if (round % 5 == 0)
      model = parse(format_model(rescale(model, {.nodes = 3 * model.nodes, .effort = 0.02}).model));
    for (const auto& [name, method] : sample_method_names) {
      const SampleOptions options{
          .method = method, .multigraph = is_poisson(method) && round % 3 == 0, .effort = 0.02};
      const Sample sample = Sampler(model, options).draw(1);
      REQUIRE(sample.edge_attributes.size() == 4);
      for (const Attribute& attribute : sample.edge_attributes) {
        REQUIRE(attribute.rows() == sample.graph.edges.size());
        const auto is_bad = [&](double value) {
          return std::isinf(value) || (value < 0 && attribute.name != "weight");
        };
        REQUIRE(std::ranges::none_of(attribute.numbers, is_bad));
      }
    }
  }
}

TEST_CASE(
    "stored models with attributes open whole and sample, also after an edit if it is taken") {
  using Json = nlohmann::json;
  Random random(5);
  for (const std::string name : {"hierarchy", "traffic"}) {
    Input input =
        Input::open(TOPOFORGE_ROOT "/tests/fixtures/model-v2-attributes-" + name + ".json");
    const Json stored = Json::parse(input.peek(1 << 20));
    const Model model = parse(stored.dump());
    CHECK(Json::parse(format_model(model)) == stored);
    for (const auto& [word, method] : sample_method_names) {
      CHECK(Sampler(model, {.method = method, .effort = 0.05}).draw(1).edge_attributes.size() ==
            stored["attributes"].size());
    }
    const Json flat = stored["attributes"].flatten();
    int refusals = 0;
    for (const auto& entry : flat.items()) {
      if (random.below(flat.size()) >= 100) continue;
      Json edited = stored;
      edited["attributes"][Json::json_pointer(entry.key())] =
          random.pick(std::array{-1, 0, 3, 2'000'000'000});
      const std::string error = error_of([&] {
        std::ignore = Sampler(parse(edited.dump()), {.method = SampleMethod::exact}).draw(1);
      });
      refusals += error.empty() ? 0 : 1;
      CHECK((error.empty() || contains(error, "attributes.")));
    }
    CHECK(refusals > 30);
  }
}

TEST_CASE("sbm-fit learns attributes unless told not to, and refuses a bad value") {
  const Shell shell;
  shell.write("g.csv", "source,target,weight,note\na,b,5,x\nb,c,5,y\nc,a,5,z\nc,d,5,x\nd,e,5,x\n");
  const Outcome learned = shell.run("sbm-fit g.csv | sbm-generate");
  CHECK(contains(learned.err, "learned the attribute weight\n"));
  CHECK(contains(learned.out, "columns: source target weight\n"));
  CHECK(shell.output_of("sbm-fit --no-attributes g.csv | sbm-generate --seed 1") ==
        shell.output_of("sbm-fit g.csv | sbm-generate --seed 1 --no-attributes"));
  shell.write("bad.csv", "source,target,bytes\na,b,5\nb,c,-5\n");
  const Outcome refused = shell.run("sbm-fit bad.csv");
  CHECK(refused.status == 1);
  CHECK(contains(refused.err, "is below 0; correct it, or give --no-attributes"));
  CHECK(shell.run("sbm-fit --no-attributes bad.csv").status == 0);
}

}  // namespace topoforge::test
