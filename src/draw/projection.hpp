#pragma once

#include <span>

#include "draw/geometry.hpp"
#include "graph/places.hpp"

namespace topoforge {

/// Flattens places, with north or a rising y upwards. The Earth's projection is equirectangular,
/// true to scale at the middle latitude of the places, and cut open where none of them lies.
class Projection {
 public:
  /// There must be a place, and none that is `nowhere`.
  Projection(Surface surface, std::span<const Place> places);

  [[nodiscard]] Position of(const Place& place) const;
  /// On the Earth a unit is a degree of latitude.
  [[nodiscard]] Position of(Coordinates coordinates) const;
  /// The width of 360 degrees of longitude.
  [[nodiscard]] double world_width() const { return 360 * squeeze_; }

 private:
  Surface surface_;
  /// The longitude at the left edge of the world.
  double seam_ = -180;
  double squeeze_ = 1;
};

}  // namespace topoforge
