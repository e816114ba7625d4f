#include <numeric>

#include "measure/links/path_lengths.hpp"
#include "model/attributes/geography.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "topoforge/classic.hpp"
#include "topoforge/metrics.hpp"
#include "topoforge/sample.hpp"

namespace topoforge::test {
namespace {

Model model_with_attributes(const LoadedGraph& loaded) {
  const Partition one_block{std::vector<BlockId>(loaded.graph.node_count), 1};
  Model model = build_model(loaded, one_block, ModelKind::dcbm).model;
  const std::string text = format_model(model);
  Input input = Input::from_bytes("m.json", text);
  REQUIRE((read_model(input) == model));
  return model;
}

/// The total length, the mean path and its 95th percentile.
std::array<double, 3> latency_figures(const EdgeList& graph, const Attributes& of_nodes,
                                      const Attributes& of_edges) {
  const LoadedGraph loaded{.graph = graph, .node_attributes = of_nodes};
  const std::vector<double> latencies = link_latencies(graph.edges, of_edges, places_of(loaded));
  const PathLengths paths = measure_path_lengths(graph.node_count, graph.edges, latencies);
  return {std::reduce(latencies.begin(), latencies.end()), paths.mean.value,
          paths.percentile_95.value};
}

void check_latencies(const LoadedGraph& original, const Sample& sample, double tolerance) {
  const auto wanted =
      latency_figures(original.graph, original.node_attributes, original.edge_attributes);
  const auto found = latency_figures(sample.graph, sample.node_attributes, sample.edge_attributes);
  for (std::size_t figure = 0; figure < wanted.size(); ++figure)
    CHECK(found[figure] == Approx(wanted[figure]).epsilon(tolerance));
}

/// A grid of 8 by 8 with the node in each row and column where `coordinates_at` says.
template <class CoordinatesAt>
LoadedGraph placed_grid(const CoordinatesAt& coordinates_at) {
  Places places;
  for (int node = 0; node < 64; ++node)
    places.of_node.push_back(place_at(coordinates_at(node / 8, node % 8)));
  return {.graph = square_grid(8), .node_attributes = attributes_of(places)};
}

}  // namespace

TEST_CASE("samples of a map have its latencies, and none of its places") {
  const LoadedGraph original = read_file("data/Uninett2010.graphml");
  const Model model = model_with_attributes(original);
  const Geography& geography = model.geography.value();
  for (Count area = 0; area < geography.areas.size(); ++area)
    CHECK(std::ranges::count(geography.area_of, area) >= 4);
  const Sample sample = Sampler(model, {.effort = 0.5}).draw(1);
  check_latencies(original, sample, 0.05);
  const std::vector<Place> real = places_of(original).value().of_node;
  const Places drawn = given_places(sample.node_attributes).value();
  for (const Place& place : drawn.of_node) {
    CHECK(std::ranges::none_of(
        real, [&](const Place& other) { return squared_chord(place, other) < 1e-4; }));
  }
  const std::vector<double> lengths = lengths_of(sample.graph.edges, drawn);
  const std::span<const double> latencies = numbers_of(sample.edge_attributes, "latency_ms");
  for (std::size_t link = 0; link < lengths.size(); ++link)
    CHECK(latencies[link] == Approx(lengths[link] / km_per_ms).margin(1e-3));
}

TEST_CASE("a grown map has shorter links in the same region, and paths as long") {
  LoadedGraph original = placed_grid([](int row, int column) {
    return Coordinates{40.0 + row, 1.0 * column};
  });
  SECTION("by its places") {}
  SECTION("by latencies of its own") {
    Attribute& latencies =
        original.edge_attributes.emplace_back(Attribute{"latency_ms", AttributeType::quantity});
    for (const Edge link : original.graph.edges)
      latencies.numbers.push_back(link.target - link.source == 1 ? 4 : 5);
  }
  const Model model = model_with_attributes(original);
  const Sample sample = RescaledSampler(model, 9 * 64, 0, {.effort = 0.3}).draw(1);
  const auto own =
      latency_figures(original.graph, original.node_attributes, original.edge_attributes);
  const auto found = latency_figures(sample.graph, sample.node_attributes, sample.edge_attributes);
  CHECK(found[0] == Approx(9 * own[0] / 3).epsilon(0.1));
  CHECK(found[1] == Approx(own[1]).epsilon(0.1));
  const auto [south, north] = std::ranges::minmax(numbers_of(sample.node_attributes, "latitude"));
  CHECK(south == Approx(40).margin(1.5));
  CHECK(north == Approx(47).margin(1.5));
}

TEST_CASE("a map across the date line stays there, by every method and at another size") {
  const LoadedGraph original = placed_grid([](int row, int column) {
    return Coordinates{-20.0 + row, 176.5 + column};
  });
  const Model model = model_with_attributes(original);
  for (const Model& sized : {model, rescale(model, {.nodes = 150, .effort = 0.1}).model}) {
    for (const auto& [name, method] : sample_method_names) {
      const Sample sample = Sampler(sized, {.method = method, .effort = 0.1}).draw(1);
      const std::span<const double> longitudes = numbers_of(sample.node_attributes, "longitude");
      REQUIRE(longitudes.size() == sized.nodes);
      CHECK(std::ranges::all_of(longitudes,
                                [](double longitude) { return std::abs(longitude) > 173; }));
      CHECK(numbers_of(sample.edge_attributes, "latency_ms").size() == sample.graph.edges.size());
    }
  }
}

TEST_CASE("nodes that share a place are sampled near it, and the model does not hold it") {
  for (const int sites : {1, 2}) {
    const LoadedGraph original = placed_grid([&](int row, int /*column*/) {
      return Coordinates{48.137, row * sites < 8 ? 11.575 : 12.575};
    });
    const Model model = model_with_attributes(original);
    const Place site = place_at({48.137, 11.575});
    for (const Area& area : model.geography.value().areas)
      CHECK(squared_chord({area.x, area.y, area.z}, site) > 1e-4);
    const Sample sample = Sampler(model, {.effort = 0.1}).draw(1);
    for (const double latitude : numbers_of(sample.node_attributes, "latitude"))
      CHECK(latitude == Approx(48.137).margin(0.05));
  }
}

TEST_CASE("an embedding of a plane's distances is that plane") {
  Random random(1);
  Places truth{Surface::plane};
  for (int node = 0; node < 30; ++node)
    truth.of_node.push_back({3 * random.unit(), random.unit(), 0});
  const EdgeList complete = complete_graph(30);
  const std::vector<double> lengths = lengths_of(complete.edges, truth);
  const std::vector<double> found = lengths_of(complete.edges, embed(30, complete.edges, lengths));
  const double scale =
      std::reduce(lengths.begin(), lengths.end()) / std::reduce(found.begin(), found.end());
  for (std::size_t link = 0; link < lengths.size(); ++link)
    CHECK(scale * found[link] == Approx(lengths[link]).margin(0.05));
}

TEST_CASE("samples of a map with latencies and no places have its paths, and no places") {
  LoadedGraph original = read_file("data/Uninett2010.graphml");
  Buffer<double> latencies;
  for (const double latency : link_latencies(original.graph.edges, {}, places_of(original)))
    latencies.push_back(1 + std::round(4 * latency));
  original.node_attributes.clear();
  original.edge_attributes = {{"latency_ms", AttributeType::quantity, MergeRule::least, latencies}};
  const Sample sample = Sampler(model_with_attributes(original), {.effort = 0.5}).draw(1);
  CHECK(sample.node_attributes.empty());
  check_latencies(original, sample, 0.05);
}

TEST_CASE("a model with places opens whole, and one with an edited area is refused") {
  Input input = Input::open(TOPOFORGE_ROOT "/tests/fixtures/model-v2-places.json");
  Model model = read_model(input);
  CHECK(model.ignored.empty());
  CHECK(model.shape.has_value());
  CHECK(!model.cells.links.empty());
  CHECK(Sampler(model, {.effort = 0.05}).draw(1).node_attributes.size() == 2);
  model.geography.value().area_of[0] = 1000;
  const std::string text = format_model(model);
  Input edited = Input::from_bytes("m.json", text);
  CHECK(contains(error_of([&] { read_model(edited); }), "area_of"));
}

}  // namespace topoforge::test
