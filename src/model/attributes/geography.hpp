#pragma once

#include <optional>

#include "graph/places.hpp"
#include "topoforge/geography.hpp"

namespace topoforge {

constexpr Surface surface_of(Space space) {
  return space == Space::earth ? Surface::earth : Surface::plane;
}

/// Counts the links of a city as much as those across an ocean, and is 0 for no length.
inline double log_length(double length, double mean_length) {
  return std::log1p(10 * length / mean_length);
}

std::vector<double> lengths_of(std::span<const Edge> links, const Places& places);

/// Divides the places into new areas, and moves the nodes with these numbers there.
void add_areas(const Places& places, std::span<const NodeId> id_of, Geography& geography);

/// None if the graph has neither places nor differing latencies. `id_of` has each node's number in
/// the model. O(m + n log n).
std::optional<Geography> learn_geography(const LoadedGraph& loaded, std::span<const NodeId> id_of);

/// Places in three dimensions whose distances are like those along the shortest paths.
Places embed(NodeId node_count, std::span<const Edge> links, std::span<const double> lengths);

}  // namespace topoforge
