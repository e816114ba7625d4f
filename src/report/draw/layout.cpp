#include "report/draw/layout.hpp"

#include <algorithm>
#include <cmath>

namespace topoforge {
namespace {

/// The forces of Fruchterman and Reingold (1991), with a pull to the centre that holds the
/// components together. The ideal link has length 1.
std::vector<Point> settle_forces(std::size_t count, std::span<const CountedEdge> links) {
  constexpr int steps = 300;
  constexpr double golden_angle = 2.399963229728653;
  std::vector<Point> places;
  for (std::size_t index = 0; index < count; ++index) {
    const double turn = static_cast<double>(index) + 0.5;
    places.push_back(Point{std::cos(golden_angle * turn), std::sin(golden_angle * turn)} *
                     std::sqrt(turn));
  }
  for (int step = steps; step > 0; --step) {
    std::vector<Point> forces(count);
    for (std::size_t first = 0; first < count; ++first) {
      forces[first] = places[first] * -0.8;
      for (const Point other : places) {
        const Point away = places[first] - other;
        forces[first] = forces[first] + away * (1 / (away.x * away.x + away.y * away.y + 1e-6));
      }
    }
    for (const auto [source, target, edges] : links) {
      const Point along = places[target] - places[source];
      forces[source] = forces[source] + along * (0.25 * along.length());
      forces[target] = forces[target] - along * (0.25 * along.length());
    }
    const double longest_step = 0.15 * std::sqrt(count) * step / steps;
    for (std::size_t index = 0; index < count; ++index) {
      const double force = forces[index].length() + 1e-9;
      places[index] = places[index] + forces[index] * (std::min(0.3 * force, longest_step) / force);
    }
  }
  return places;
}

}  // namespace

std::vector<Point> lay_out_discs(std::span<const double> radii, std::span<const CountedEdge> links,
                                 double size) {
  std::vector<Point> places = settle_forces(radii.size(), links);
  const double margin = std::ranges::max(radii) + 2;
  for (const auto axis : {&Point::x, &Point::y}) {
    const auto [low, high] = std::ranges::minmax(places, {}, axis);
    const double scale = (size - 2 * margin) / std::max(high.*axis - low.*axis, 1.0);
    for (Point& place : places)
      place.*axis = size / 2 + (place.*axis - (low.*axis + high.*axis) / 2) * scale;
  }

  constexpr int separating_rounds = 60;
  constexpr double gap = 4;
  for (int round = 0; round < separating_rounds; ++round) {
    for (std::size_t first = 0; first < places.size(); ++first) {
      for (std::size_t second = 0; second < places.size(); ++second) {
        const Point away = places[first] - places[second];
        const double overlap = radii[first] + radii[second] + gap - away.length();
        if (overlap > 0)
          places[first] = places[first] + away * (overlap / 2 / (away.length() + 1e-9));
      }
      places[first] = {std::clamp(places[first].x, radii[first], size - radii[first]),
                       std::clamp(places[first].y, radii[first], size - radii[first])};
    }
  }
  return places;
}

}  // namespace topoforge
