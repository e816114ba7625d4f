#include "io/formats/reader_parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "io/stream/lines.hpp"

namespace topoforge {

void check_size(std::size_t nodes, std::size_t edges) {
  if (nodes <= max_nodes && edges <= max_edges) return;
  throw LineError(fmt::format("is past the limit of {} nodes or {} edges", max_nodes, max_edges));
}

void check_isolated_nodes(const Input& input, std::size_t line, std::size_t nodes,
                          std::size_t edges, const ReadOptions& options) {
  if (nodes <= 2 * edges + options.most_isolated_nodes) return;
  throw DataError(input.name(), line,
                  fmt::format("declares {} nodes, which is past the limit of {} without an edge",
                              nodes, options.most_isolated_nodes));
}

DataError ends_early(const Input& input, std::size_t line, std::size_t found, std::size_t declared,
                     std::string_view things) {
  return {input.name(), line,
          fmt::format("ends after {} of the {} {} that it declares; if the rest were removed on "
                      "purpose, correct the count",
                      found, declared, things)};
}

void reserve_edges(Buffer<Edge>& edges, std::size_t declared, const Input& input) {
  constexpr std::size_t shortest_edge = 4;
  edges.reserve(std::min(declared, input.size_hint() / shortest_edge));
}

void append_edges(Buffer<Edge>& edges, std::span<const NodeId> ends) {
  edges.resize(edges.size() + ends.size() / 2);
  std::ranges::copy(std::as_bytes(ends),
                    std::as_writable_bytes(std::span(edges).last(ends.size() / 2)).begin());
}

void direct_both_ways(LoadedGraph& loaded, const ReadOptions& options) {
  if (options.directed != true) return;
  Buffer<Count> edges(loaded.graph.edges.size());
  std::iota(edges.begin(), edges.end(), 0);
  add_opposites(loaded, edges);
}

void set_direction(LoadedGraph& loaded, std::span<const char> is_arc, const ReadOptions& options) {
  const auto arcs = static_cast<std::size_t>(std::ranges::count(is_arc, 1));
  loaded.graph.directed = arcs > 0;
  if (arcs == 0 || arcs == is_arc.size() || options.directed == false) return;
  Buffer<Count> undirected;
  for (Count edge = 0; edge < is_arc.size(); ++edge) {
    if (is_arc[edge] == 0) undirected.push_back(edge);
  }
  add_opposites(loaded, undirected);
}

void drop_placeholders(LoadedGraph& loaded, const ReadOptions& options) {
  const auto is_always = [&](const Attribute& attribute, double value) {
    return std::ranges::count(options.attributes, attribute.name, &AttributeChoice::name) == 0 &&
           std::ranges::all_of(attribute.numbers, [&](double other) { return other == value; });
  };
  const auto is_coordinate = [](const Attribute& attribute) {
    return (attribute.name == "x" || attribute.name == "y") && !attribute.numbers.empty();
  };
  if (std::ranges::all_of(loaded.node_attributes, [&](const Attribute& attribute) {
        return !is_coordinate(attribute) || is_always(attribute, attribute.numbers[0]);
      })) {
    std::erase_if(loaded.node_attributes, is_coordinate);
  }
  std::erase_if(loaded.edge_attributes, [&](const Attribute& attribute) {
    return attribute.name == "weight" && is_always(attribute, 1);
  });
}

void add_numbered_labels(Labels& labels, std::size_t first, std::size_t count,
                         std::string_view prefix) {
  std::string label(prefix);
  for (std::size_t number = first; number < first + count; ++number) {
    const fmt::format_int digits(number);
    label.resize(prefix.size());
    labels.add(label.append(digits.data(), digits.size()));
  }
}

}  // namespace topoforge
