#include "sample/attributes/locations.hpp"

namespace topoforge {

Locations::Locations(const Geography& geography, std::span<const NodeId> ids, Seed seed)
    : geography_(geography), places_{surface_of(geography.space)} {
  for (const NodeId id : ids) area_of_.push_back(geography.area_of[id]);
  by_area_ = group_indices(area_of_, geography.areas.size());
  Random random(seed);
  for (NodeId node = 0; node < ids.size(); ++node)
    places_.of_node.push_back(draw_place(node, random));
}

Place Locations::draw_place(NodeId node, Random& random) const {
  // Uniform in a ball with a variance of 1 along each axis. A normal distribution would now and
  // then put a node far out at sea.
  Place unit{1, 1, 1};
  while (squared_chord(unit, {}) > 1)
    std::ranges::generate(unit, [&] { return 2 * random.unit() - 1; });
  const double radius = std::sqrt(5.0);
  const auto [a, b, c] = unit;
  const Area& area = geography_.areas[area_of_[node]];
  const Place point{area.x + radius * area.xx * a, area.y + radius * (area.yx * a + area.yy * b),
                    area.z + radius * (area.zx * a + area.zy * b + area.zz * c)};
  return geography_.space == Space::latency ? point : onto_surface(point, places_.surface);
}

NodeId Locations::draw_nearby(NodeId node, Random& random) const {
  constexpr unsigned scales = 6;
  const Count area = area_of_[node];
  const std::size_t reach = std::size_t{by_area_.size_of(area)} << random.below(scales) >> 1;
  const std::size_t first =
      by_area_.starts[area] - std::min<std::size_t>(reach, by_area_.starts[area]);
  const std::size_t end = std::min(by_area_.starts[area + 1] + reach, by_area_.values.size());
  return by_area_.values[first + random.below(end - first)];
}

}  // namespace topoforge
