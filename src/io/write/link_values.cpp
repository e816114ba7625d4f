#include "io/write/link_values.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "graph/components.hpp"
#include "graph/places.hpp"
#include "io/formats/reader_parts.hpp"

namespace topoforge {
namespace {

/// Fills in the places that a node's neighbours can tell, and returns how many those were.
std::size_t place_among_neighbours(Places& places, const EdgeList& graph) {
  const auto given = std::ranges::count_if(places.of_node, is_somewhere);
  if (given == graph.node_count) return 0;
  const Components components = find_components(graph.node_count, graph.edges);
  std::vector<char> has_place(components.count());
  for (NodeId node = 0; node < graph.node_count; ++node) {
    if (is_somewhere(places.of_node[node])) has_place[components.component_of[node]] = 1;
  }
  place_the_rest(places, graph.edges);
  for (NodeId node = 0; node < graph.node_count; ++node) {
    if (has_place[components.component_of[node]] == 0) places.of_node[node] = nowhere;
  }
  return std::ranges::count_if(places.of_node, is_somewhere) - given;
}

}  // namespace

Attribute latency_column(const EdgeList& graph, const WriteOptions& options,
                         std::vector<std::string>& losses) {
  const auto is_missing = [](double value) { return std::isnan(value); };
  const std::span<const double> own = numbers_of(options.edge_attributes, "latency_ms");
  std::optional<Places> places;
  if (own.empty() || std::ranges::any_of(own, is_missing))
    places = given_places(options.node_attributes);
  if (places && places->surface == Surface::earth) {
    if (const std::size_t guessed = place_among_neighbours(*places, graph); guessed > 0) {
      losses.push_back(fmt::format("put {} without a place among the neighbours, to find latencies",
                                   counted(guessed, "node")));
    }
  }
  const std::vector<double> latencies =
      link_latencies(graph.edges, options.edge_attributes, places);
  Attribute column{"latency_ms", AttributeType::quantity, MergeRule::least};
  column.numbers.assign(latencies.begin(), latencies.end());
  for (std::size_t edge = 0; edge < latencies.size(); ++edge) {
    double& latency = column.numbers[edge];
    if (is_missing(latency)) {
      latency = options.latency_ms;
    } else if (own.empty() || is_missing(own[edge])) {
      latency = std::round(latency * 1e3) / 1e3;  // A microsecond is 200 m.
    }
  }
  return column;
}

Attribute capacity_column(const EdgeList& graph, const WriteOptions& options) {
  // Two opposite arcs are one duplex link, while repeated edges are parallel cables.
  Attribute column{"capacity_mbps", AttributeType::quantity,
                   graph.directed ? MergeRule::least : MergeRule::sum};
  column.numbers.assign(graph.edges.size(), undefined);
  std::ranges::copy(numbers_of(options.edge_attributes, column.name), column.numbers.begin());
  std::ranges::replace_if(
      column.numbers, [](double capacity) { return !(capacity > 0); }, options.capacity_mbps);
  return column;
}

std::size_t count_missing(const Attribute& column) {
  return std::ranges::count_if(column.numbers, [](double value) { return std::isnan(value); });
}

LoadedGraph simple_links(const EdgeList& graph, const WriteOptions& options, Attributes columns,
                         std::vector<std::string>& losses) {
  LoadedGraph links{.graph = graph, .edge_attributes = std::move(columns)};
  if (options.labels != nullptr) {  // They name the ends of repeats that disagree.
    links.labels = *options.labels;
  } else {
    add_numbered_labels(links.labels, 0, graph.node_count);
  }
  links.graph.directed = false;
  simplify(links);
  if (graph.directed || links.graph.edges.size() < graph.edges.size()) {
    losses.push_back(fmt::format("{} has no direction, loops or repeats, so {} became {}",
                                 options.format,
                                 counted(graph.edges.size(), graph.directed ? "arc" : "edge"),
                                 counted(links.graph.edges.size(), "link")));
  }
  return links;
}

}  // namespace topoforge
