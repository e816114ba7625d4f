#include "report/comparison_formats.hpp"
#include "report/model_plot.hpp"
#include "report/record.hpp"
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

TEST_CASE("the score is the mean of nine relative errors") {
  const Reference reference(read_text("a b\nb c\nc d\n"), {});
  Ensemble stars("stars", reference);
  stars.add(reference.compare(read_text("b a\nb c\nb d\n")));
  // Path against star: assortativity, path length, closeness, neighbour degree and knn differ.
  CHECK(stars.mean_error(FigureUse::scored) == Approx((1 + 0.1 + 0.12 + 3.0 / 7 + 1.0 / 7) / 9));
  CHECK(stars.overlap.mean() == Approx(2.0 / 3));
  CHECK(stars.degree_distance.mean() == Approx(0.25));
}

TEST_CASE("records keep text as text, and print what is undefined as null") {
  const Record record{{"file", std::string("=a,\"b\"\xff")},
                      {"part.x.mean", undefined},
                      {"part.x.sd", 0.5},
                      {"count", std::uint64_t{3}}};
  CHECK(format_record(record, ResultFormat::json, true) ==
        "{\"file\":\"=a,\\\"b\\\"\xef\xbf\xbd\",\"part\":{\"x\":{\"mean\":null,\"sd\":0.5}},"
        "\"count\":3}\n");
  CHECK(format_record(record, ResultFormat::csv, true) ==
        "file,part.x.mean,part.x.sd,count\n\"'=a,\"\"b\"\"\xff\",,0.5,3\n");
  CHECK(contains(format_record(record, ResultFormat::table, true),
                 "part\n  x                         null ± 0.5\n"));
}

TEST_CASE("the plot of a model has a disc for each block up to a bound, and escapes its title") {
  const auto discs = [](const std::string& svg) {
    std::size_t count = 0;
    for (auto place = svg.find("<circle"); place != std::string_view::npos;
         place = svg.find("<circle", place + 1))
      ++count;
    return count;
  };
  for (const BlockId blocks : {1, 4, 900}) {
    const std::string svg = plot_model(model_of(square_grid(30), blocks), "<b>&\x01\xff");
    CHECK(discs(svg) == std::min(blocks, 300U));
    CHECK(contains(svg, R"(>&lt;b&gt;&amp;\x01\xFF: 900 nodes)"));
    CHECK(svg.find("nan") == std::string_view::npos);
  }
}

}  // namespace topoforge::test
