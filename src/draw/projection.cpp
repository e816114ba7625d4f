#include "draw/projection.hpp"

#include <numbers>

namespace topoforge {

Projection::Projection(Surface surface, std::span<const Place> places) : surface_(surface) {
  if (surface == Surface::plane) return;
  std::vector<double> longitudes;
  double south = 90;
  double north = -90;
  for (const Place& place : places) {
    const auto [latitude, longitude] = coordinates_of(place);
    longitudes.push_back(longitude);
    south = std::min(south, latitude);
    north = std::max(north, latitude);
  }
  squeeze_ = std::max(std::cos((south + north) / 2 * std::numbers::pi / 180), 0.1);

  // The gap across the date line counts for more, since world maps are usually cut there.
  std::ranges::sort(longitudes);
  const double outer_gap = longitudes.front() + 360 - longitudes.back();
  double widest = std::min(2 * outer_gap, std::max(outer_gap, 180.0));
  seam_ = longitudes.front() - outer_gap / 2;
  for (std::size_t index = 1; index < longitudes.size(); ++index) {
    const double gap = longitudes[index] - longitudes[index - 1];
    if (gap <= widest) continue;
    widest = gap;
    seam_ = longitudes[index] - gap / 2;
  }
}

Position Projection::of(const Place& place) const {
  return surface_ == Surface::plane ? Position(place[0], -place[1]) : of(coordinates_of(place));
}

Position Projection::of(Coordinates coordinates) const {
  return {std::fmod(coordinates.longitude - seam_ + 720, 360) * squeeze_, -coordinates.latitude};
}

}  // namespace topoforge
