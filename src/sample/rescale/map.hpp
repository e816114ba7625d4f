#pragma once

#include <span>
#include <vector>

#include "base/random.hpp"
#include "graph/places.hpp"

namespace topoforge {

/// Points that are spread evenly over a line, a square or a cube.
std::vector<Place> even_map(NodeId points, int dimension, Random& random);

/// Where a map was cut in two. Pieces `first` to `middle` lie on the low side of the axis `across`,
/// and those from there to `end` on the high side.
struct MapCut {
  Count first;
  Count middle;
  Count end;
  int across;
  int along;
};

/// Some drawings, laid side by side over a map so that each of their points is on one of its own.
struct Layout {
  /// For the points of the drawings, one drawing after the other.
  std::vector<Place> places;
  /// The same, as the axes of the cuts have them.
  std::vector<Place> turned;
  /// Those within a side come before the cut itself.
  std::vector<MapCut> cuts;
};

/// The map must have as many points as the drawings together. O(n log n).
Layout lay_over(std::span<const Place> map, std::span<const std::span<const Place>> drawings,
                Random& random);

}  // namespace topoforge
