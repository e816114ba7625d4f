#include <nlohmann/json.hpp>

#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "topoforge/classic.hpp"
#include "topoforge/model.hpp"
#include "topoforge/sample.hpp"

namespace topoforge::test {
namespace {

Model parse(const std::string& text) {
  Input input = Input::from_bytes("m.json", text);
  return read_model(input);
}

using Json = nlohmann::json;

Json fixture(const std::string& name) {
  Input input = Input::open(TOPOFORGE_ROOT "/tests/fixtures/" + name);
  return Json::parse(input.peek(1 << 20));
}

void check_every_method(const Model& model) {
  for (const auto& [name, method] : sample_method_names) {
    const EdgeList graph = Sampler(model, {.method = method, .effort = 0.05}).draw(1).graph;
    CHECK(graph.node_count == model.nodes);
    CHECK(is_simple(graph));
    if (is_poisson(method)) continue;
    CHECK(count_degrees(graph) == expand_runs(model.degrees));
  }
}

}  // namespace

TEST_CASE("a model survives its file") {
  Random random(1);
  for (int round = 0; round < 40; ++round) {
    const EdgeList graph = round % 4 < 2 ? any_graph(40, round % 2 == 0, random)
                                         : random_multigraph(20, 60, round % 2 == 0, random);
    const Model model = model_of(graph, 3, round % 3 == 0 ? ModelKind::sbm : ModelKind::dcbm);
    CHECK((parse(format_model(model)) == model));
  }
}

TEST_CASE("a model file of format version 1 opens whole, and samples by every method") {
  for (const char* name : {"model-v1.json", "model-v1-directed.json"}) {
    const Json old = fixture(name);
    const Model model = parse(old.dump());
    CHECK(model.ignored.empty());
    check_every_method(model);

    // Undoing the migration on what is written today must give the old file back.
    Json back = Json::parse(format_model(model));
    CHECK(back["version"] == 2);
    back["version"] = 1;
    back["structure"]["targets"] = back["targets"];
    back.erase("targets");
    Json& groups = back["structure"]["groups"];
    for (const Group& group : model.structure.groups) {
      groups["side"].push_back(2 * group.bow_tie + group.colour);
    }
    groups.erase("bow_tie");
    groups.erase("colour");
    CHECK(back == old);
  }
}

TEST_CASE("a stored model file of format version 2 opens whole, and samples by every method") {
  // The first needs its starting links, and the second a construction.
  for (const char* name : {"model-v2.json", "model-v2-threshold.json", "model-v2-nested.json"}) {
    const Json stored = fixture(name);
    const Model model = parse(stored.dump());
    CHECK(Json::parse(format_model(model)) == stored);
    check_every_method(model);
  }
}

TEST_CASE("a path length of 0 in format version 1 is no target") {
  Json old = fixture("model-v1.json");
  old["structure"]["targets"]["mean_path_length"] = old["structure"]["targets"]["closeness"] = 0.0;
  CHECK(parse(old.dump()).targets.figures.size() == 2);
  old["structure"]["targets"] = 3;
  CHECK(contains(error_of([&] { parse(old.dump()); }), "has no structure.targets."));
}

TEST_CASE("a model samples without any one of its targets, or without all") {
  const Json whole = Json::parse(format_model(parse(fixture("model-v1.json").dump())));
  for (const auto& target : whole["targets"].items()) {
    Json file = whole;
    file["targets"].erase(target.key());
    check_every_method(parse(file.dump()));
  }
  Json file = whole;
  file.erase("targets");
  CHECK((parse(file.dump()).targets == Targets{}));
  check_every_method(parse(file.dump()));
}

TEST_CASE("unknown members of a model are named and ignored, unless they are required") {
  Model model = model_of(square_grid(3), 2);
  Json file = Json::parse(format_model(model));
  file["later"] = {{"inner", 1}};
  file["targets"]["girth"] = 4;
  file["attributes"]["colour"] = {1, 2};
  file["structure"]["nodes"]["height"] = {1};
  file["required"] = {"targets.clustering"};
  model.ignored = {"later", "attributes.colour", "targets.girth", "structure.nodes.height"};
  CHECK((parse(file.dump()) == model));
  for (const char* path : {"later", "later.inner", "targets.girth"}) {
    file["required"] = {path};
    CHECK(contains(error_of([&] { parse(file.dump()); }), "needs a later release"));
  }
}

TEST_CASE("a model that is cut anywhere is refused") {
  const std::string text = format_model(model_of(square_grid(3), 2));
  for (std::size_t size = 0; size + 1 < text.size(); ++size) {
    REQUIRE(contains(error_of([&] { parse(text.substr(0, size)); }), "m.json: "));
  }
}

TEST_CASE("a change to any count that a sampler relies on is refused") {
  const std::string text = format_model(model_of(square_grid(3), 2));
  for (std::size_t place = text.find("block_sizes"); place < text.find("structure"); ++place) {
    if (text[place] < '0' || text[place] > '8') continue;
    std::string edited = text;
    ++edited[place];
    REQUIRE(
        contains(error_of([&] { parse(edited); }), "m.json: the model is damaged or was edited"));
  }
  using Edit = std::array<std::string, 3>;
  for (const auto& [old, replacement, cause] :
       {Edit{"\"edges\": 12", "\"edges\": 1000000000000000", "edges must be in whole numbers"},
        Edit{"\"nodes\": 9", "\"nodes\": -9", "nodes must be"},
        Edit{"[5,4]", "[5.5,3.5]", "block_sizes must be"},
        Edit{"\"version\": 2", "\"version\": 99", "version 99"},
        Edit{"\"degrees\"", "\"x\"", "has no degrees"},
        Edit{"\"blocks\": 2", "\"blocks\": 3", "blocks must be"},
        Edit{"dcbm", "other", "sbm or dcbm"}}) {
    std::string edited = text;
    edited.replace(text.find(old), old.size(), replacement);
    CHECK(contains(error_of([&] { parse(edited); }), cause));
  }
  CHECK(contains(error_of([] { parse("1 2\n2 3\n"); }), "no model"));
}

}  // namespace topoforge::test
