// Force-directed layout (Fruchterman and Reingold 1991). All discs repel each other, links pull
// their ends together, and gravity towards the centre keeps the components from drifting apart. A
// falling temperature caps each move, so the layout settles. It is then scaled to the panel, and
// discs that overlap are pushed apart. Nothing is random, so a model always gives the same picture.

#include "report/draw/layout.hpp"

#include <algorithm>
#include <cmath>

namespace topoforge {
namespace {

/// Positions in units of about one link, from a start on a sunflower spiral.
std::vector<Point> force_directed_layout(std::size_t count, std::span<const CountedEdge> links) {
  constexpr int steps = 300;
  constexpr double golden_angle = 2.399963229728653;
  std::vector<Point> positions;
  for (std::size_t index = 0; index < count; ++index) {
    const double turn = static_cast<double>(index) + 0.5;
    positions.push_back(Point{std::cos(golden_angle * turn), std::sin(golden_angle * turn)} *
                        std::sqrt(turn));
  }
  for (int step = steps; step > 0; --step) {
    std::vector<Point> forces(count);
    for (std::size_t first = 0; first < count; ++first) {
      forces[first] = positions[first] * -0.8;
      for (const Point other : positions) {
        const Point away = positions[first] - other;
        forces[first] = forces[first] + away * (1 / (away.x * away.x + away.y * away.y + 1e-6));
      }
    }
    for (const auto [source, target, edges] : links) {
      const Point along = positions[target] - positions[source];
      forces[source] = forces[source] + along * (0.25 * along.length());
      forces[target] = forces[target] - along * (0.25 * along.length());
    }
    const double temperature = 0.15 * std::sqrt(count) * step / steps;
    for (std::size_t index = 0; index < count; ++index) {
      const double force = forces[index].length() + 1e-9;
      positions[index] =
          positions[index] + forces[index] * (std::min(0.3 * force, temperature) / force);
    }
  }
  return positions;
}

}  // namespace

std::vector<Point> lay_out_discs(std::span<const double> radii, std::span<const CountedEdge> links,
                                 Point size) {
  std::vector<Point> positions = force_directed_layout(radii.size(), links);
  const double margin = std::ranges::max(radii) + 2;
  for (const auto axis : {&Point::x, &Point::y}) {
    const auto [low, high] = std::ranges::minmax(positions, {}, axis);
    const double scale = (size.*axis - 2 * margin) / std::max(high.*axis - low.*axis, 1.0);
    for (Point& position : positions)
      position.*axis = size.*axis / 2 + (position.*axis - (low.*axis + high.*axis) / 2) * scale;
  }

  constexpr int overlap_rounds = 60;
  constexpr double gap = 4;
  for (int round = 0; round < overlap_rounds; ++round) {
    for (std::size_t first = 0; first < positions.size(); ++first) {
      for (std::size_t second = 0; second < positions.size(); ++second) {
        const Point away = positions[first] - positions[second];
        const double overlap = radii[first] + radii[second] + gap - away.length();
        if (overlap > 0)
          positions[first] = positions[first] + away * (overlap / 2 / (away.length() + 1e-9));
      }
      positions[first] = {std::clamp(positions[first].x, radii[first], size.x - radii[first]),
                          std::clamp(positions[first].y, radii[first], size.y - radii[first])};
    }
  }
  return positions;
}

}  // namespace topoforge
