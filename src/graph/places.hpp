#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "topoforge/attributes.hpp"

namespace topoforge {

/// On the Earth, kilometres from its centre, so that the date line and the poles are places like
/// any other. In a plane, (x, y, 0). A node without a place has `nowhere`.
using Place = std::array<double, 3>;

inline constexpr Place nowhere{undefined, undefined, undefined};
inline constexpr double earth_radius_km = 6371.0088;
/// The speed of light in fibre.
inline constexpr double km_per_ms = 200;

enum class Surface { earth, plane };

inline bool is_somewhere(const Place& place) {
  return !std::isnan(place[0]);
}

/// Of the straight line. It orders pairs of places as distance_between() does, and is cheaper.
inline double squared_chord(const Place& from, const Place& to) {
  const Place gap{from[0] - to[0], from[1] - to[1], from[2] - to[2]};
  return gap[0] * gap[0] + gap[1] * gap[1] + gap[2] * gap[2];
}

/// In kilometres along a great circle, or in the plane's own unit.
inline double distance_between(const Place& from, const Place& to, Surface surface) {
  constexpr double diameter = 2 * earth_radius_km;
  const double chord = std::sqrt(squared_chord(from, to));
  if (surface == Surface::plane) return chord;
  return diameter * std::asin(chord > diameter ? 1 : chord / diameter);
}

/// In degrees. The longitude is from -180 to 180.
struct Coordinates {
  double latitude;
  double longitude;
};

Place place_at(Coordinates coordinates);
/// The point need not lie on the surface.
Coordinates coordinates_of(const Place& point);
/// The nearest place to a point, such as a mean of places, that may have left the surface.
Place onto_surface(const Place& point, Surface surface);

struct Places {
  Surface surface = Surface::earth;
  std::vector<Place> of_node;

  [[nodiscard]] double distance(NodeId from, NodeId to) const {
    return distance_between(of_node[from], of_node[to], surface);
  }
};

/// The places of `latitude` and `longitude`, or else of `x` and `y`; none if no node has one.
/// A node with half a coordinate is `nowhere`. So is one at latitude and longitude 0, which is how
/// geocoders say "unknown", unless another place is within 500 km of it, where there is no land.
/// Throws a DataError if a coordinate has a fault.
std::optional<Places> given_places(std::span<const Attribute> node_attributes);

/// Puts each node that is `nowhere` at the mean of its neighbours, in O(n + m). In a component
/// without any place, all nodes go to the mean of the given places, of which there must be one.
void place_the_rest(Places& places, std::span<const Edge> edges);

/// given_places(), with the rest placed.
std::optional<Places> places_of(const LoadedGraph& loaded);

/// `latitude` and `longitude`, or `x` and `y`.
Attributes attributes_of(const Places& places);

/// Each edge's latency in ms: its `latency_ms` if it has one, else that of the great circle
/// between its ends, else `undefined`. `x` and `y` have no unit, and so give none. Throws a
/// DataError if `latency_ms` has a fault.
std::vector<double> link_latencies(std::span<const Edge> edges,
                                   std::span<const Attribute> edge_attributes,
                                   const std::optional<Places>& places);

/// The values of an understood attribute, or none if there is no such attribute. Throws a
/// DataError if it has a fault.
std::span<const double> numbers_of(std::span<const Attribute> attributes, std::string_view name);

}  // namespace topoforge
