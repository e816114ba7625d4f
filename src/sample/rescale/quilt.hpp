#pragma once

#include "sample/rescale/map.hpp"
#include "sample/rescale/network.hpp"

namespace topoforge {

/// Connected networks that lie side by side on a map, and can be sewn into one.
class Quilt {
 public:
  /// `drawing` has a position for each node's origin, and `map` a place for each node of the tiles.
  /// Seams have a dimension less than `dimension`.
  Quilt(std::span<const Network* const> tiles, std::span<const Place> drawing,
        std::span<const Place> map, int dimension, Random& random);

  /// The tighter, the shorter the paths. From 0 to 1 the seams get more stitches, from there to 2
  /// some reach ever further inland, and from there ever more of those are added.
  static constexpr double most_tightness = 3;
  [[nodiscard]] Network sewn(double tightness, Random random) const;

 private:
  struct Seam {
    MapCut cut;
    /// The links of either side that are nearest to the cut, in order along it.
    std::array<std::vector<Count>, 2> borders;
  };
  class Needle;

  [[nodiscard]] std::span<const Count> links_beside(const MapCut& cut, int side) const;
  /// Twice that of the link's middle.
  [[nodiscard]] double coordinate(Count link, int axis) const;
  /// It grows with the link's distance from the cut.
  [[nodiscard]] double depth(Count link, const MapCut& cut, int side) const;
  [[nodiscard]] Seam seam_at(const MapCut& cut) const;

  Network all_;
  Layout layout_;
  bool is_forest_;
  int dimension_;
  /// For each tile, the links that a stitch may take.
  Groups<Count> stitchable_;
  /// Of those links, by their numbers in `all_`.
  std::vector<Count> detours_;
  std::vector<Seam> seams_;
};

}  // namespace topoforge
