// The nine patterns that Appel et al. found at the shattering point. The paper gives no margins, so
// those here are ours; docs/shatter.md lists them.

#include "topoforge/shatter.hpp"

#include <fmt/format.h>

#include <cmath>

namespace topoforge {
namespace {

constexpr double few_triangles_per_edge = 0.01;

double triangles_per_edge(const ShatterResult& result) {
  return result
      .over_peaks(
          [](const ShatteringPoint& point) { return ratio(point.triangles, point.stage.edges); })
      .mean();
}

double node_ratio(const ShatterResult& result) {
  return result
      .over_peaks(
          [&](const ShatteringPoint& point) { return ratio(point.stage.nodes, result.nodes); })
      .mean();
}

}  // namespace

std::vector<Pattern> find_patterns(const ShatterResult& result) {
  using Point = ShatteringPoint;
  std::vector<Pattern> patterns;
  const auto add = [&](std::string name, double value, std::string expected, double least,
                       double most) {
    patterns.push_back(
        {std::move(name), value, std::move(expected), value >= least && value <= most});
  };
  const auto mean = [&](const auto& measure) { return result.over_peaks(measure).mean(); };

  add("same_point",
      mean([](const Point& point) { return ratio(point.giant_leap_edges, point.stage.edges); }),
      "edges at the giant's largest leap / Es = 1 (0.5 to 2)", 0.5, 2);
  add("has_peak",
      ratio(result.over_peaks([](const Point&) { return 0.0; }).count(), result.runs.size()),
      "share of runs whose diameter peaks = 1 (over 0.5)", std::nextafter(0.5, 1), 1);
  add("thirty_per_cent",
      mean([](const Point& point) { return ratio(point.stage.nodes, point.stage.edges); }),
      "Ns / Es = 1.3 (1.1 to 1.5)", usual_nodes_per_edge - 0.2, usual_nodes_per_edge + 0.2);
  add("eigenvalue", mean([&](const Point& point) {
        return result.eigenvalue * ratio(point.stage.edges, result.edges);
      }),
      "eigenvalue * Es / Et = 1 or a little more (0.5 to 2)", 0.5, 2);
  add("node_shattering_ratio", node_ratio(result),
      "Ns / Nt below 0.37 if real, near 0.63 if synthetic", 0, real_node_ratio);
  add("root_degree",
      mean([](const Point& point) { return point.eigenvalue / std::sqrt(point.max_degree); }),
      "eigenvalue / sqrt(max degree) at the point = 1 or more", 1 - 1e-6, INFINITY);
  add("random_eigenvalue", mean([](const Point& point) { return point.eigenvalue; }),
      "eigenvalue at the point = 2.8 if Erdos-Renyi (2.3 to 3.3)", 2.3, 3.3);
  add("tree_gcc", mean([](const Point& point) {
        return ratio(point.stage.giant_edges, point.stage.giant_nodes);
      }),
      "the giant's edges / nodes = 1 (0.95 to 1.05)", 0.95, 1.05);
  add("triangles", triangles_per_edge(result), "triangles / Es = 0 (below 0.01)", 0,
      few_triangles_per_edge);
  return patterns;
}

std::string describe_resemblance(const ShatterResult& result) {
  const double share = node_ratio(result);
  if (std::isnan(share))
    return "It has no shattering point: as in a path or a star, the whole graph has the largest "
           "diameter.";
  const std::string start = fmt::format(
      "With {:.0f}% of its nodes left at the shattering point, it resembles ", 100 * share);
  if (share <= real_node_ratio)
    return start +
           "real Internet, social and citation graphs, which have many nodes of low degree.";
  const char* kind = "a sparse or engineered network, a grid or a masked graph";
  if (share < 0.55) {
    kind = "a preferential-attachment, hierarchical or masked graph";
  } else if (triangles_per_edge(result) > few_triangles_per_edge) {
    kind = "a locally meshed network such as the real power grid";
  } else if (share < 0.75) {
    kind = "a random or small-world graph";
  }
  return start + kind +
         "; real graphs can lie above 37% too, so that alone does not make it synthetic.";
}

}  // namespace topoforge
