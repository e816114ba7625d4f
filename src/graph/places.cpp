// Where nodes are. Real maps leave some nodes without coordinates, mostly junctions of cables. To
// put each of those at the mean of its neighbours is to solve a Laplace equation. A breadth-first
// search from the given places makes a first guess, and Gauss-Seidel sweeps refine it. Their number
// is bounded, so a chain of hundreds of such nodes is spread less than evenly.

#include "graph/places.hpp"

#include <algorithm>
#include <numbers>

#include "base/parallel.hpp"
#include "graph/adjacency.hpp"
#include "topoforge/error.hpp"

namespace topoforge {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;
constexpr std::size_t chunk_size = 1 << 14;

void forget_null_island(std::vector<Place>& of_node) {
  constexpr double open_sea_km = 500;
  const Place island = place_at({0, 0});
  const auto is_near = [&](const Place& place) {
    return place != island && squared_chord(place, island) < open_sea_km * open_sea_km;
  };
  if (std::ranges::none_of(of_node, is_near)) std::ranges::replace(of_node, island, nowhere);
}

std::optional<Places> places_on(Surface surface, std::span<const double> first,
                                std::span<const double> second) {
  Places places{surface, std::vector(std::min(first.size(), second.size()), nowhere)};
  parallel_chunks(places.of_node.size(), chunk_size, [&](std::size_t begin, std::size_t end) {
    for (std::size_t node = begin; node < end; ++node) {
      if (std::isnan(first[node]) || std::isnan(second[node])) continue;
      places.of_node[node] = surface == Surface::earth ? place_at({first[node], second[node]})
                                                       : Place{first[node], second[node], 0};
    }
  });
  if (surface == Surface::earth) forget_null_island(places.of_node);
  if (std::ranges::none_of(places.of_node, is_somewhere)) return std::nullopt;
  return places;
}

/// Of those of the nodes that are somewhere.
Place mean_place(std::span<const Place> of_node, std::span<const NodeId> nodes) {
  Place sum{};
  double count = 0;
  for (const NodeId node : nodes) {
    if (!is_somewhere(of_node[node])) continue;
    for (std::size_t axis = 0; axis < sum.size(); ++axis) sum[axis] += of_node[node][axis];
    ++count;
  }
  return {sum[0] / count, sum[1] / count, sum[2] / count};
}

/// Sweeps until the nodes have settled to about nine digits, or the work is used up.
void relax(std::span<Place> of_node, const Adjacency& neighbours, std::span<const NodeId> nodes) {
  constexpr std::size_t free_steps = 20'000'000;
  constexpr std::size_t least_sweeps = 30;
  std::size_t steps = 1;
  for (const NodeId node : nodes) steps += neighbours.size_of(node);
  double first_shift = 0;
  for (std::size_t sweep = 0; sweep < least_sweeps + free_steps / steps; ++sweep) {
    double shift = 0;
    for (const NodeId node : nodes) {
      const Place mean = mean_place(of_node, neighbours[node]);
      shift = std::max(shift, squared_chord(mean, of_node[node]));
      of_node[node] = mean;
    }
    if (sweep == 0) first_shift = shift;
    if (shift <= 1e-18 * first_shift) return;
  }
}

}  // namespace

Place place_at(Coordinates coordinates) {
  const double latitude = coordinates.latitude * radians_per_degree;
  const double longitude = coordinates.longitude * radians_per_degree;
  const double from_axis = earth_radius_km * std::cos(latitude);
  return {from_axis * std::cos(longitude), from_axis * std::sin(longitude),
          earth_radius_km * std::sin(latitude)};
}

Coordinates coordinates_of(const Place& point) {
  return {std::atan2(point[2], std::hypot(point[0], point[1])) / radians_per_degree,
          std::atan2(point[1], point[0]) / radians_per_degree};
}

Place onto_surface(const Place& point, Surface surface) {
  if (surface == Surface::plane) return {point[0], point[1], 0};
  const double length = std::sqrt(squared_chord(point, {}));
  if (length == 0) return {0, 0, earth_radius_km};
  const double scale = earth_radius_km / length;
  return {scale * point[0], scale * point[1], scale * point[2]};
}

std::span<const double> numbers_of(std::span<const Attribute> attributes, std::string_view name) {
  const Attribute* attribute = find_attribute(attributes, name);
  if (attribute == nullptr || !attribute->is_understood()) return {};
  if (!attribute->fault.empty()) throw DataError(attribute->fault);
  return attribute->numbers;
}

std::optional<Places> given_places(std::span<const Attribute> node_attributes) {
  const auto column = [&](std::string_view name) { return numbers_of(node_attributes, name); };
  std::optional<Places> places = places_on(Surface::earth, column("latitude"), column("longitude"));
  return places ? std::move(places) : places_on(Surface::plane, column("x"), column("y"));
}

void place_the_rest(Places& places, std::span<const Edge> edges) {
  std::vector<Place>& of_node = places.of_node;
  if (std::ranges::all_of(of_node, is_somewhere)) return;
  const Graph graph(static_cast<NodeId>(of_node.size()), edges, false);
  std::vector<NodeId> queue;
  for (NodeId node = 0; node < of_node.size(); ++node) {
    if (is_somewhere(of_node[node])) queue.push_back(node);
  }
  const std::size_t given = queue.size();
  const Place centre = onto_surface(mean_place(of_node, queue), places.surface);
  for (std::size_t head = 0; head < queue.size(); ++head) {
    for (const NodeId next : graph.out()[queue[head]]) {
      if (is_somewhere(of_node[next])) continue;
      of_node[next] = mean_place(of_node, graph.out()[next]);
      queue.push_back(next);
    }
  }
  const std::span<const NodeId> guessed = std::span(queue).subspan(given);
  relax(of_node, graph.out(), guessed);
  for (const NodeId node : guessed) of_node[node] = onto_surface(of_node[node], places.surface);
  std::ranges::replace_if(of_node, std::not_fn(is_somewhere), centre);
}

std::optional<Places> places_of(const LoadedGraph& loaded) {
  std::optional<Places> places = given_places(loaded.node_attributes);
  if (places) place_the_rest(*places, loaded.graph.edges);
  return places;
}

Attributes attributes_of(const Places& places) {
  const bool is_earth = places.surface == Surface::earth;
  Attributes columns{{.name = is_earth ? "latitude" : "x", .type = AttributeType::quantity},
                     {.name = is_earth ? "longitude" : "y", .type = AttributeType::quantity}};
  for (const Place& place : places.of_node) {
    const auto [first, second] = is_earth ? coordinates_of(place) : Coordinates{place[0], place[1]};
    columns[0].numbers.push_back(first);
    columns[1].numbers.push_back(second);
  }
  return columns;
}

std::vector<double> link_latencies(std::span<const Edge> edges,
                                   std::span<const Attribute> edge_attributes,
                                   const std::optional<Places>& places) {
  std::vector<double> latencies(edges.size(), undefined);
  std::ranges::copy(numbers_of(edge_attributes, "latency_ms"), latencies.begin());
  if (!places || places->surface != Surface::earth) return latencies;
  parallel_chunks(edges.size(), chunk_size, [&](std::size_t begin, std::size_t end) {
    for (std::size_t edge = begin; edge < end; ++edge) {
      if (std::isnan(latencies[edge]))
        latencies[edge] = places->distance(edges[edge].source, edges[edge].target) / km_per_ms;
    }
  });
  return latencies;
}

}  // namespace topoforge
