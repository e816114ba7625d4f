// The table of what is reported about a shattering point.

#include <algorithm>

#include "topoforge/shatter.hpp"

namespace topoforge {
namespace {

using Point = const ShatteringPoint&;
using Whole = const ShatterResult&;

template <auto Member>
double of_stage(Point point, Whole /*whole*/) {
  return static_cast<double>(point.stage.*Member);
}

template <auto Member>
double of_point(Point point, Whole /*whole*/) {
  return static_cast<double>(point.*Member);
}

constexpr std::array<PointMeasure, 12> measures{{
    {"edges", of_stage<&Stage::edges>, false},
    {"nodes", of_stage<&Stage::nodes>, false},
    {"edge_ratio", [](Point point, Whole whole) { return ratio(point.stage.edges, whole.edges); },
     true},
    {"node_ratio", [](Point point, Whole whole) { return ratio(point.stage.nodes, whole.nodes); },
     true},
    {"nodes_per_edge",
     [](Point point, Whole) { return ratio(point.stage.nodes, point.stage.edges); }, true},
    {"effective_diameter", of_stage<&Stage::effective_diameter>, true},
    {"giant_nodes", of_stage<&Stage::giant_nodes>, true},
    {"giant_edges", of_stage<&Stage::giant_edges>, false},
    {"max_degree", of_point<&ShatteringPoint::max_degree>, true},
    {"eigenvalue", of_point<&ShatteringPoint::eigenvalue>, true},
    {"triangles", of_point<&ShatteringPoint::triangles>, true},
    {"reachable_pairs", of_stage<&Stage::reachable_pairs>, false},
}};

}  // namespace

std::span<const PointMeasure> point_measures() {
  return measures;
}

Moments ShatterResult::moments_of(std::string_view name) const {
  const PointMeasure& measure = *std::ranges::find(measures, name, &PointMeasure::name);
  return over_peaks([&](Point point) { return measure.of(point, *this); });
}

}  // namespace topoforge
