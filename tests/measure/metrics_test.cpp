#include "topoforge/metrics.hpp"

#include <Eigen/Eigenvalues>
#include <numbers>

#include "measure/centrality/eigenvalue.hpp"
#include "measure/local/bit_matrix.hpp"
#include "measure/local/cores.hpp"
#include "measure/local/degrees.hpp"
#include "measure/local/triangles.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "topoforge/classic.hpp"

namespace topoforge::test {
namespace {

Eigen::MatrixXd matrix_of(const EdgeList& graph) {
  Eigen::MatrixXd matrix = Eigen::MatrixXd::Zero(graph.node_count, graph.node_count);
  for (const auto [source, target] : graph.edges) {
    matrix(source, target) = 1;
    if (!graph.directed) matrix(target, source) = 1;
  }
  return matrix;
}

Buffer<Count> coreness_by_definition(Eigen::MatrixXd matrix) {
  Buffer<Count> coreness(matrix.rows(), 0);
  for (Count level = 1; matrix.any(); ++level) {
    for (double before = -1; before != matrix.sum();) {
      before = matrix.sum();
      for (Eigen::Index node = 0; node < matrix.rows(); ++node) {
        if (matrix.col(node).sum() >= level) continue;
        matrix.row(node).setZero();
        matrix.col(node).setZero();
      }
    }
    for (Eigen::Index node = 0; node < matrix.rows(); ++node) {
      if (matrix.col(node).any()) coreness[node] = level;
    }
  }
  return coreness;
}

}  // namespace

TEST_CASE("triangles, cores and the eigenvalue agree with dense matrices") {
  Random random(1);
  for (int round = 0; round < 150; ++round) {
    EdgeList list = any_graph(50, false, random);
    if (round % 3 == 0) {  // Bipartite, where the least eigenvalue mirrors the largest.
      std::erase_if(list.edges, [](Edge edge) { return edge.source % 2 == edge.target % 2; });
    }
    const Graph graph(list);
    const Eigen::MatrixXd matrix = matrix_of(list);
    const Eigen::VectorXd closed_walks =
        matrix.lazyProduct(matrix).cwiseProduct(matrix).rowwise().sum();
    CHECK(std::ranges::equal(triangles_per_node(graph), closed_walks, [](auto count, double walks) {
      return 2 * static_cast<double>(count) == walks;
    }));
    CHECK(dense_triangles_per_node(graph) == triangles_per_node(graph));
    CHECK(peel_onion(graph).coreness == coreness_by_definition(matrix));
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(matrix, Eigen::EigenvaluesOnly);
    CHECK(largest_eigenvalue(graph) == Approx(solver.eigenvalues().maxCoeff()).epsilon(1e-8));
  }
}

TEST_CASE("onion layers peel a triangle's tail from its tip") {
  const Onion onion = peel_onion(Graph(graph_of({{0, 1}, {0, 2}, {1, 2}, {2, 3}, {3, 4}, {0, 5}})));
  CHECK(onion.layer == Buffer<Count>{3, 3, 3, 2, 1, 1});
}

TEST_CASE("triangles by a bit matrix are right in wide rows, on every instruction set") {
  Random random(5);
  const Graph sparse(random_graph(1100, 15'000, false, random, 2));
  for_each_instruction_set(
      [&] { CHECK(dense_triangles_per_node(sparse) == triangles_per_node(sparse)); });
  CHECK(triangles_per_node(Graph(complete_graph(300))) ==
        std::vector<std::uint64_t>(300, 299 * 298 / 2));
}

TEST_CASE("the eigenvalue is right where the spectral gap is tiny") {
  const auto of_path = [](double nodes) { return 2 * std::cos(std::numbers::pi / (nodes + 1)); };
  CHECK(largest_eigenvalue(Graph(path_graph(3000))) == Approx(of_path(3000)).epsilon(1e-8));
  CHECK(largest_eigenvalue(Graph(path_graph(200'000))) == Approx(of_path(200'000)).epsilon(1e-8));
  CHECK(largest_eigenvalue(Graph(square_grid(150))) == Approx(2 * of_path(150)).epsilon(1e-8));
}

TEST_CASE("assortativity is the correlation of out- and in-degree over the arcs") {
  Random random(2);
  for (const bool directed : {false, true}) {
    const EdgeList graph = random_graph(60, 200, directed, random, 2);
    const Eigen::MatrixXd share = matrix_of(graph) / matrix_of(graph).sum();
    Eigen::VectorXd out = share.rowwise().sum();
    Eigen::VectorXd in = share.colwise().sum();
    const Eigen::VectorXd tails = out.array() - out.dot(out);
    const Eigen::VectorXd heads = in.array() - in.dot(in);
    const double expected = tails.dot(share.lazyProduct(heads)) /
                            std::sqrt(out.dot(tails.cwiseAbs2()) * in.dot(heads.cwiseAbs2()));
    CHECK(degree_correlations(Graph(graph)).assortativity == Approx(expected));
  }
  CHECK(std::isnan(degree_correlations(Graph(complete_graph(7))).assortativity));
}

TEST_CASE("the distributions of a small graph have their values by hand, and can be pooled") {
  Distributions found =
      measure_graph(graph_of({{0, 1}, {0, 2}, {1, 2}, {2, 3}}, true), {.wants_distributions = true})
          .distributions;
  found.add(Distributions(found));
  CHECK(found.out_degrees == std::map<Count, double>{{0, 2}, {1, 4}, {2, 2}});
  CHECK(found.distances.pairs_at == std::vector<double>{0, 8, 4});
  CHECK(found.classes.at(2).nodes == 4);
  CHECK(found.classes.at(2).neighbour_degree_sum == 4 * 2.5);
  CHECK(found.classes.at(3).clustering_sum == Approx(2.0 / 3));
}

TEST_CASE("every metric of a small graph has its value by hand") {
  // A triangle with a tail, and an edge apart from it.
  const GraphMetrics metrics =
      measure_graph(graph_of({{0, 1}, {0, 2}, {1, 2}, {2, 3}, {4, 5}}), {});
  CHECK(metrics.components == 2);
  const std::map<std::string_view, double> expected{{"nodes", 4},
                                                    {"edges", 4},
                                                    {"mean_degree", 2},
                                                    {"max_degree", 3},
                                                    {"reciprocity", 1},
                                                    {"assortativity", -5.0 / 7},
                                                    {"clustering", 7.0 / 12},
                                                    {"transitivity", 0.6},
                                                    {"triangles", 1},
                                                    {"mean_path_length", 4.0 / 3},
                                                    {"closeness", 0.775},
                                                    {"effective_diameter", 1.7},
                                                    {"effective_diameter_hops", 2},
                                                    {"diameter", 2},
                                                    {"coreness", 1.75},
                                                    {"max_coreness", 2},
                                                    {"knn", 43.0 / 18},
                                                    {"neighbour_degree", 29.0 / 12},
                                                    {"eigenvalue", 2.1700865}};
  REQUIRE(metrics.figures.size() == expected.size());
  for (const auto& [metric, value] : expected) CHECK(metrics.value(metric) == Approx(value));
}

TEST_CASE("directed metrics follow arcs for distances, and ignore direction for triangles") {
  const auto metrics = measure_graph(graph_of({{0, 1}, {1, 0}, {1, 2}, {0, 2}, {2, 3}}, true), {});
  CHECK(metrics.value("reciprocity") == Approx(0.4));
  CHECK(metrics.value("mean_degree") == 2.5);
  CHECK(metrics.value("triangles") == 1);
  CHECK(metrics.value("mean_path_length") == Approx(9.0 / 7));
  CHECK(metrics.value("closeness") == Approx((0.75 + 0.75 + 1 + 0) / 4));
}

TEST_CASE("a star too large for 32-bit products is measured rightly") {
  const auto metrics = measure_graph(
      star_graph(100'000), {.wanted = {"assortativity", "transitivity", "eigenvalue", "knn"}});
  CHECK(metrics.value("assortativity") == Approx(-1));
  CHECK(metrics.value("transitivity") == 0);
  CHECK(metrics.value("eigenvalue") == Approx(std::sqrt(100'000)));
  CHECK(metrics.value("knn") == Approx(50'000.5));
}

}  // namespace topoforge::test
