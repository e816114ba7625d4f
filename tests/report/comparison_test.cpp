#include "report/comparison_page.hpp"
#include "report/comparison_verdict.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/shell.hpp"

namespace topoforge::test {
namespace {

ComparedFigure compared(Estimate original, std::initializer_list<Estimate> samples) {
  ComparedFigure figure{&figure_named("detour"), original};
  for (const Estimate sample : samples) figure.add(sample);
  return figure;
}

}  // namespace

TEST_CASE("17 figures are steered, nine scored, and nine tell behaviour") {
  const auto count = [](const auto& counts) {
    return std::ranges::count_if(figure_table(), counts);
  };
  CHECK(count([](const Figure& figure) { return figure.is(Figure::steered); }) == 17);
  CHECK(count([](const Figure& figure) { return figure.is(Figure::scored); }) == 9);
  CHECK(count([](const Figure& figure) { return figure.group == FigureGroup::behaviour; }) == 9);
  for (const Figure& figure : figure_table())
    CHECK(!(figure.is(Figure::steered) && figure.group == FigureGroup::unsteered));
}

TEST_CASE("the option --metrics takes each figure by its name, and groups by theirs") {
  const Shell shell;
  const auto columns = [&](std::string_view names) {
    return shell.output_of("graph-metrics --format csv $DATA/karate.txt --metrics " +
                           std::string(names) +
                           " | sed -n 1p | tr , '\\n' | sed -n 's/^largest_component.//p' | xargs");
  };
  std::string all;
  for (const Figure& figure : figure_table()) {
    const std::string name(figure.name);
    CHECK(contains(columns(name), name));
    all += (all.empty() ? "" : " ") + name;
  }
  CHECK(columns("all") == all + " capacity_shares\n");
  CHECK(columns("size,components") == "nodes edges\n");
  CHECK(columns("behaviour,knn") ==
        "nodes edges knn bridges cut_nodes links_to_halve hubs_to_halve detour equal_cost_paths "
        "top_link_load eccentricity squares\n");
}

TEST_CASE("an outlier lies beyond both the samples' spread and the measuring error") {
  CHECK(compared({10}, {{12}, {12.5}, {13}}).is_outlier());
  CHECK(compared({10}, {{12}}).is_outlier());
  CHECK(!compared({10}, {{10.5}, {12}, {15}}).is_outlier());
  CHECK(!compared({10}, {{9.9}, {12}, {12}, {12}, {12}, {12}, {12}, {12}}).is_outlier());
  CHECK(!compared({10, 0.6}, {{12, 0.6}, {12.5, 0.6}, {13, 0.6}}).is_outlier());
  CHECK(!compared({10}, {{10.000001}, {10.000001}}).is_outlier());
  CHECK(compared({10}, {{undefined}}).is_outlier());
  CHECK(!compared({undefined}, {{undefined}}).is_outlier());
  CHECK(compared({10, 0.3}, {{12, 0.4}}).measuring_error() == Approx(0.05));
}

TEST_CASE("the behaviour error has floors and a cap, and the verdict names what is missed") {
  const Reference ring(read_text("a b\nb c\nc d\nd a\n"), {.wants_distributions = true});
  Ensemble stars("<stars>", ring);
  for (int count = 0; count < 2; ++count) stars.add(ring.compare(read_text("a b\na c\na d\n")));
  // Bridges 3/10, cut nodes 1/10, links to halve 0, hubs to halve 1/4 against 2/3, no detour,
  // equal-cost paths 1 against 2^(1/3), top link load 1/3 against 1/4, eccentricity 7/4 against 2.
  const double ring_hubs = ring.figure("hubs_to_halve").value;
  CHECK(ring_hubs == Approx(2.0 / 3).epsilon(0.02));
  CHECK(stars.behaviour_error().error == Approx((0.3 + 0.1 + 0 + (1 - 0.25 / ring_hubs) + 1 +
                                                 (1 - 1 / std::cbrt(2)) + 1.0 / 3 + 0.125 + 0.1) /
                                                9));
  const std::string sentence = verdict(stars);
  CHECK(sentence.starts_with("The 2 samples miss the original"));
  CHECK(contains(sentence, "detour (null against 3)"));
  CHECK(contains(sentence, "bridges (+30%)"));
  CHECK(sentence.find("links_to_halve") == std::string::npos);

  const std::string page = comparison_page("ring", ring, {stars});
  CHECK(contains(page, "<strong>&lt;stars&gt;</strong>: The 2 samples miss"));
  for (const char* panel : {"Random link failure", "Attack on", "Link load"})
    CHECK(contains(page, panel));
  CHECK(page.find("nan") == std::string::npos);
}

TEST_CASE("a graph does not differ from its own reordered lines") {
  LoadedGraph graph = read_file("data/as-22july06.txt");
  const Reference reference(graph, {});
  std::vector<NodeId> number = Partition::singletons(graph.graph.node_count).block_of;
  Random(1).shuffle(number);
  for (Edge& edge : graph.graph.edges) edge = {number[edge.source], number[edge.target]};
  simplify(graph.graph);
  Ensemble reordered("reordered", reference);
  reordered.add(reference.compare(graph));
  CHECK(verdict(reordered).starts_with("The sample equals the original"));
  for (const MeanError mean : {reordered.unsteered_error(), reordered.behaviour_error()}) {
    CHECK(mean.error < 0.002);
    CHECK(mean.error <= 2 * mean.measuring_error);
  }
}

}  // namespace topoforge::test
