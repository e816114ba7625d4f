#include "io/reader_parts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "graph/label_index.hpp"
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

void add_opposites(Buffer<Edge>& edges) {
  const std::size_t count = edges.size();
  edges.reserve(2 * count);
  for (std::size_t index = 0; index < count; ++index) {
    const auto [source, target] = edges[index];
    if (source != target) edges.push_back({target, source});
  }
}

EdgeList mixed_graph(Buffer<Edge> arcs, Buffer<Edge> edges, const ReadOptions& options) {
  if (arcs.empty()) return {.edges = std::move(edges)};
  if (options.directed != false) add_opposites(edges);
  arcs.insert(arcs.end(), edges.begin(), edges.end());
  return {.directed = true, .edges = std::move(arcs)};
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

bool can_name_nodes(const Labels& labels) {
  LabelBatch batch;
  for (NodeId node = 0; node < labels.size(); ++node) {
    if (labels[node].empty()) return false;
    batch.add(labels[node]);
  }
  LabelIndex index;
  index.resolve(batch);
  return index.labels().size() == labels.size();
}

}  // namespace topoforge
