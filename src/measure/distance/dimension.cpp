#include "measure/distance/dimension.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

/// The radii at which the ball around a node holds each of two rising numbers of nodes. Between
/// whole hops it is taken to grow by a steady factor.
std::array<double, 2> radii_of(const Adjacency& graph, NodeId root, std::array<double, 2> sizes) {
  std::array<double, 2> radii{};
  std::vector<NodeId> ball{root};
  std::vector<bool> is_in_ball(graph.size());
  is_in_ball[root] = true;
  for (std::size_t head = 0, hops = 0; head < ball.size() && radii[1] == 0; ++hops) {
    const auto inner = static_cast<double>(ball.size());
    for (const std::size_t end = ball.size(); head < end; ++head) {
      for (const NodeId next : graph[ball[head]]) {
        if (!is_in_ball[next]) ball.push_back(next);
        is_in_ball[next] = true;
      }
    }
    const auto outer = static_cast<double>(ball.size());
    for (std::size_t index = 0; index < sizes.size(); ++index) {
      if (sizes[index] < inner || sizes[index] >= outer) continue;
      // A node alone fills half a hop.
      radii[index] = static_cast<double>(hops) + 0.5 +
                     std::log(sizes[index] / inner) / std::log(outer / inner);
    }
  }
  return radii;
}

}  // namespace

double growth_dimension(const Graph& graph) {
  const std::array sizes{graph.node_count() / 32.0, graph.node_count() / 4.0};
  if (sizes[0] < 1) return undefined;
  std::vector<std::array<double, 2>> radii(
      std::clamp<std::size_t>(2'000'000 / graph.arc_count(), 4, 128));
  parallel_for(radii.size(), [&](std::size_t index) {
    radii[index] = radii_of(graph.out(), Random(index).below(graph.node_count()), sizes);
  });
  double inner = 0;
  double outer = 0;
  for (const auto [near, far] : radii) {
    inner += near;
    outer += far;
  }
  return std::log(sizes[1] / sizes[0]) / std::log(outer / inner);
}

}  // namespace topoforge
