#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "topoforge/classic.hpp"
#include "topoforge/model.hpp"

namespace topoforge::test {
namespace {

Model parse(const std::string& text) {
  Input input = Input::from_bytes("m.json", text);
  return read_model(input);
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

TEST_CASE("a model file of format version 1 opens whole") {
  Input input = Input::open(TOPOFORGE_ROOT "/tests/fixtures/model-v1.json");
  const std::string text(input.peek(1 << 20));
  const Model model = parse(text);
  CHECK(model.nodes == 34);
  CHECK(model.edges == 78);
  CHECK(format_model(model) == text);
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
        Edit{"\"version\": 1", "\"version\": 99", "version 99"},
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
