#include "draw/drawing.hpp"

#include "base/parallel.hpp"
#include "draw/discs.hpp"
#include "draw/projection.hpp"
#include "draw/stress_layout.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/shell.hpp"
#include "topoforge/classic.hpp"

namespace topoforge::test {

TEST_CASE("a grid is laid out flat, with all nodes or only some as pivots") {
  for (const NodeId side : {10, 50}) {
    const EdgeList grid = square_grid(side);
    const std::vector<Position> at = stress_layout(grid, 1);
    double area = 0;
    double signed_area = 0;
    for (NodeId node = 0; node + side < grid.node_count; ++node) {
      if (node % side == side - 1) continue;
      const double cell =
          (std::conj(at[node + 1] - at[node]) * (at[node + side] - at[node])).imag();
      area += std::abs(cell);
      signed_area += cell;
    }
    CHECK(std::abs(signed_area) > 0.95 * area);
  }
}

TEST_CASE("components are laid out apart") {
  const auto at = stress_layout(graph_of({{0, 1}, {1, 2}, {0, 2}, {4, 5}, {5, 6}}), 1);
  const auto box = [&](std::size_t first, std::size_t count) {
    return Box::around(std::span(at).subspan(first, count));
  };
  CHECK(!box(0, 3).meets(box(4, 3)));
  CHECK(!box(3, 1).meets(box(0, 3)));
  CHECK(!box(3, 1).meets(box(4, 3)));
}

TEST_CASE("a map is not cut at the date line if its places lie across it") {
  const std::vector places{place_at({0, 170}), place_at({0, -170}), place_at({0, 179})};
  const Projection projection(Surface::earth, places);
  CHECK((projection.of(places[1]) - projection.of(places[0])).real() == Approx(20));
}

TEST_CASE("discs in one corner become a heap that hides none") {
  const Box frame{{0, 0}, {400, 400}};
  std::vector<Position> centres(300, {1, 1});
  separate_discs(centres, std::vector(centres.size(), 2.0), Partition::singletons(300).block_of,
                 frame);
  double nearest = 400;
  for (const Position& centre : centres) {
    CHECK((frame.holds(centre) && std::abs(centre) < 130));
    for (const Position* other = centres.data(); other < &centre; ++other)
      nearest = std::min(nearest, std::abs(centre - *other));
  }
  CHECK(nearest > 3.2);
}

TEST_CASE("any graph is drawn, and the same at any thread count") {
  Random random(1);
  for (NodeId nodes = 0; nodes < 90; nodes += 1 + nodes / 3) {
    const EdgeList graph = random_multigraph(nodes, nodes, nodes % 2 == 0, random);
    const std::string svg = draw_graph(graph, {});
    CHECK(!contains(svg, "nan"));
    CHECK(!contains(svg, "cx=\"-"));
    run_with_threads(1, [&] { CHECK(draw_graph(graph, {}) == svg); });
  }
}

TEST_CASE("a drawing keeps labels as text, and has a limit") {
  const Shell shell;
  CHECK(shell.output_of(R"(
    echo 'b <script>&x' | graph-convert -o a.svg; grep -c '>&lt;script&gt;&amp;x<' a.svg
    graph-convert $DATA/geant2012.gml --to svg >b.svg; grep -c '<circle' b.svg; grep -c '>50°N<' b.svg
    graph-classic grid --side 3 -n 2 --out-dir d --to svg; ls d)") ==
        "2\n40\n1\nsample-000000.svg\nsample-000001.svg\n");
  const Outcome large = shell.run("graph-classic grid --side 317 --to svg");
  CHECK(large.status == 1);
  CHECK(contains(large.err, "at most 100000 nodes"));
}

}  // namespace topoforge::test
