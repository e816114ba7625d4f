// Lays a resized flat network over the original's map. Its nodes get positions from a drawing. The
// drawing and the map are then halved together, again and again along the map's longer side, until
// one node faces one place.

#include "sample/rescale/areas.hpp"

#include <Eigen/Dense>
#include <algorithm>

#include "draw/stress_layout.hpp"

namespace topoforge {
namespace {

struct Spot {
  Eigen::Vector3d at;
  /// A node, or an area.
  Count number;
};

/// Turns the spots so that their widest direction is the last axis.
void align(std::span<Spot> spots) {
  Eigen::Vector3d centre = Eigen::Vector3d::Zero();
  for (const Spot& spot : spots) centre += spot.at / static_cast<double>(spots.size());
  Eigen::Matrix3d scatter = Eigen::Matrix3d::Zero();
  for (const Spot& spot : spots) scatter += (spot.at - centre) * (spot.at - centre).transpose();
  Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> axes;
  axes.computeDirect(scatter);
  for (Spot& spot : spots) spot.at = axes.eigenvectors().transpose() * spot.at;
}

/// Reorders both so that each node comes to stand at the index of its place.
void match(std::span<Spot> nodes, std::span<Spot> places) {
  for (std::vector<std::pair<std::size_t, std::size_t>> open{{0, nodes.size()}}; !open.empty();) {
    const auto [first, size] = open.back();
    open.pop_back();
    if (size < 2) continue;
    Eigen::AlignedBox3d box;
    for (const Spot& place : places.subspan(first, size)) box.extend(place.at);
    const int axis = box.sizes()[2] >= box.sizes()[1] ? 2 : 1;
    for (const std::span<Spot> spots : {nodes.subspan(first, size), places.subspan(first, size)}) {
      std::ranges::nth_element(
          spots, spots.begin() + std::ssize(spots) / 2, {},
          [&](const Spot& spot) { return std::pair(spot.at[axis], spot.number); });
    }
    open.insert(open.end(), {{first, size / 2}, {first + size / 2, size - size / 2}});
  }
}

}  // namespace

void spread_over_areas(const Network& network, std::span<const NodeId> id_of,
                       Geography& geography) {
  const std::vector<Position> drawing = stress_layout(network.without_direction(), 1);
  std::vector<Spot> nodes;
  std::vector<Spot> places;
  for (NodeId node = 0; node < network.size(); ++node) {
    const Area& area = geography.areas[geography.area_of[node]];
    nodes.push_back({{drawing[node].real(), drawing[node].imag(), 0}, id_of[node]});
    places.push_back({{area.x, area.y, area.z}, geography.area_of[node]});
  }
  align(nodes);
  align(places);
  match(nodes, places);
  for (std::size_t index = 0; index < nodes.size(); ++index)
    geography.area_of[nodes[index].number] = places[index].number;
}

}  // namespace topoforge
