// Lays drawings over a map. The map is halved across its longest side, again and again, until each
// drawing has a region with as many points as its own. A drawing and its region are then halved
// together, until one point faces one place. So neighbours stay near each other, while the density
// becomes the map's.

#include "sample/rescale/map.hpp"

#include <Eigen/Dense>
#include <algorithm>
#include <numeric>

#include "base/parallel.hpp"

namespace topoforge {
namespace {

struct Spot {
  Eigen::Vector3d at;
  Count number;
};

/// Turned so that their widest direction is the first axis, and their narrowest the last.
std::vector<Spot> aligned(std::span<const Place> places) {
  const Eigen::Map<const Eigen::Matrix3Xd> points(places.front().data(), 3, std::ssize(places));
  const Eigen::Vector3d centre = points.rowwise().mean();
  Eigen::Matrix3d scatter = Eigen::Matrix3d::Zero();
  for (const auto& point : points.colwise())
    scatter -= (point - centre) * (point - centre).transpose();
  Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> axes;
  axes.computeDirect(scatter);
  std::vector<Spot> spots;
  spots.reserve(places.size());
  for (Count index = 0; index < places.size(); ++index)
    spots.push_back({axes.eigenvectors().transpose() * points.col(index), index});
  return spots;
}

std::array<int, 3> axes_by_falling_width(std::span<const Spot> spots) {
  Eigen::AlignedBox3d box;
  for (const Spot& spot : spots) box.extend(spot.at);
  std::array axes{0, 1, 2};
  std::ranges::stable_sort(axes, std::greater(), [&](int axis) { return box.sizes()[axis]; });
  return axes;
}

/// Puts the lowest `size` along the axis first.
void split(std::span<Spot> spots, std::size_t size, int axis) {
  std::ranges::nth_element(spots, spots.begin() + static_cast<std::ptrdiff_t>(size), {},
                           [&](const Spot& spot) { return std::pair(spot.at[axis], spot.number); });
}

/// Reorders both so that each point comes to stand at the index of its place.
void match(std::span<Spot> points, std::span<Spot> places) {
  for (std::vector<std::pair<std::size_t, std::size_t>> open{{0, points.size()}}; !open.empty();) {
    const auto [first, size] = open.back();
    open.pop_back();
    if (size < 2) continue;
    const int axis = axes_by_falling_width(places.subspan(first, size))[0];
    for (const std::span<Spot> spots : {points, places})
      split(spots.subspan(first, size), size / 2, axis);
    open.insert(open.end(), {{first, size / 2}, {first + size / 2, size - size / 2}});
  }
}

/// Turns an aligned drawing to lie along the region, and mirrors it at random.
void turn_to(std::span<const Spot> region, std::span<Spot> drawing, Random random) {
  const std::array axes = axes_by_falling_width(region);
  Eigen::Matrix3d turn = Eigen::Matrix3d::Zero();
  for (int axis = 0; axis < 3; ++axis) turn(axes[axis], axis) = random.below(2) == 0 ? 1 : -1;
  for (Spot& spot : drawing) spot.at = turn * spot.at;
}

}  // namespace

std::vector<Place> even_map(NodeId points, int dimension, Random& random) {
  std::vector<Place> map(points);
  for (Place& place : map) std::generate_n(place.begin(), dimension, [&] { return random.unit(); });
  return map;
}

Layout lay_over(std::span<const Place> map, std::span<const std::span<const Place>> drawings,
                Random& random) {
  std::vector<std::size_t> starts{0};
  for (const auto drawing : drawings) starts.push_back(starts.back() + drawing.size());
  std::vector<Spot> spots = aligned(map);
  const auto region = [&](std::size_t first, std::size_t end) {
    return std::span(spots).subspan(starts[first], starts[end] - starts[first]);
  };

  Layout layout{std::vector<Place>(map.size()), std::vector<Place>(map.size()), {}};
  for (std::vector<std::pair<Count, Count>> open{{0, drawings.size()}}; !open.empty();) {
    const auto [first, end] = open.back();
    open.pop_back();
    if (end - first < 2) continue;
    const Count middle = std::midpoint(first, end);
    const std::array axes = axes_by_falling_width(region(first, end));
    split(region(first, end), starts[middle] - starts[first], axes[0]);
    layout.cuts.push_back({first, middle, end, axes[0], axes[1]});
    open.insert(open.end(), {{first, middle}, {middle, end}});
  }
  std::ranges::reverse(layout.cuts);

  const Seed seed = random();
  parallel_for(drawings.size(), [&](std::size_t piece) {
    const std::span<Spot> places = region(piece, piece + 1);
    std::vector<Spot> points = aligned(drawings[piece]);
    turn_to(places, points, Random(derive_seed(seed, piece)));
    match(points, places);
    for (std::size_t index = 0; index < points.size(); ++index) {
      const std::size_t point = starts[piece] + points[index].number;
      layout.places[point] = map[places[index].number];
      std::ranges::copy(places[index].at, layout.turned[point].begin());
    }
  });
  return layout;
}

}  // namespace topoforge
