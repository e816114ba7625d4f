// Attributes are columns beside the edge list. Each change to the graph works out once which former
// rows the new ones come from, and then moves every column by that mapping. A graph without
// attributes never pays for the mapping.

#include "topoforge/attributes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "graph/components.hpp"
#include "graph/edge_list.hpp"

namespace topoforge {
namespace {

constexpr std::size_t rows_per_chunk = 1 << 16;

/// A relationship reads from source to target, so it changes when an edge is turned round.
void turn_round(Attributes& attributes, std::size_t edge) {
  for (Attribute& attribute : attributes) {
    if (attribute.type == AttributeType::relationship && std::abs(attribute.numbers[edge]) == 1) {
      attribute.numbers[edge] = -attribute.numbers[edge];
    }
  }
}

/// Merges the values of each edge's repeats. Returns the first edge whose values differ under a
/// rule that cannot combine them, or no_node.
Count merge_repeats(Attribute& attribute, const EdgeOrigins& origins) {
  Buffer<Count> kept_rows = origins.first;
  std::vector<Count> disagreements(divide_up(kept_rows.size(), rows_per_chunk), no_node);
  parallel_chunks(kept_rows.size(), rows_per_chunk, [&](std::size_t begin, std::size_t end) {
    for (auto edge = static_cast<Count>(begin); edge < end; ++edge) {
      Count& kept = kept_rows[edge];
      for (Count row = origins.next[kept]; row != no_node; row = origins.next[row]) {
        if (!attribute.has_value(row)) continue;
        if (!attribute.has_value(kept)) {
          kept = row;
        } else if (attribute.merge == MergeRule::sum) {
          attribute.numbers[kept] += attribute.numbers[row];
        } else if (attribute.merge == MergeRule::least) {
          attribute.numbers[kept] = std::min(attribute.numbers[kept], attribute.numbers[row]);
        } else if (!attribute.are_equal(kept, row)) {
          Count& first = disagreements[begin / rows_per_chunk];
          first = std::min(first, edge);
        }
      }
    }
  });
  attribute.select(kept_rows);
  return disagreements.empty() ? no_node : std::ranges::min(disagreements);
}

}  // namespace

void Attribute::select(std::span<const Count> former_rows) {
  if (!is_understood()) {
    texts = texts.select(former_rows);
    return;
  }
  Buffer<double> selected(former_rows.size());
  parallel_chunks(former_rows.size(), rows_per_chunk, [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin; row < end; ++row) selected[row] = numbers[former_rows[row]];
  });
  numbers = std::move(selected);
}

const Attribute* find_attribute(std::span<const Attribute> attributes, std::string_view name) {
  const auto found = std::ranges::find(attributes, name, &Attribute::name);
  return found == attributes.end() ? nullptr : &*found;
}

void simplify(LoadedGraph& loaded) {
  EdgeList& graph = loaded.graph;
  Attributes& attributes = loaded.edge_attributes;
  if (std::ranges::count(attributes, AttributeType::relationship, &Attribute::type) > 0) {
    for (std::size_t index = 0; index < graph.edges.size(); ++index) {
      const Edge edge = canonical(graph.edges[index], graph.directed);
      if (std::exchange(graph.edges[index], edge) != edge) turn_round(attributes, index);
    }
  }
  EdgeOrigins origins;
  const auto [loops, repeats] = attributes.empty() ? simplify(graph) : simplify(graph, origins);
  if (loops + repeats > 0) {
    loaded.notes.push_back(fmt::format("dropped {} and {}", counted(loops, "loop"),
                                       counted(repeats, "repeated edge")));
  }
  if (origins.next.empty()) return;

  std::string shortened;
  for (Attribute& attribute : attributes) {
    const Count edge = merge_repeats(attribute, origins);
    if (edge == no_node) continue;
    if (attribute.merge == MergeRule::first) {
      shortened += (shortened.empty() ? "" : ", ") + excerpt(attribute.name);
    } else if (attribute.fault.empty()) {
      attribute.fault =
          fmt::format("the edge between {} and {} is repeated with another {}",
                      excerpt(loaded.labels[graph.edges[edge].source]),
                      excerpt(loaded.labels[graph.edges[edge].target]), attribute.name);
    }
  }
  if (!shortened.empty()) {
    loaded.notes.push_back("repeated edges keep only their first value of " + shortened);
  }
}

void keep_nodes(LoadedGraph& loaded, std::span<const NodeId> nodes) {
  EdgeList& graph = loaded.graph;
  if (nodes.size() == graph.node_count) return;
  if (!loaded.edge_attributes.empty()) {
    std::vector<char> is_kept(graph.node_count);
    for (const NodeId node : nodes) is_kept[node] = 1;
    Buffer<Count> edges;
    for (Count index = 0; index < graph.edges.size(); ++index) {
      const auto [source, target] = graph.edges[index];
      if (is_kept[source] != 0 && is_kept[target] != 0) edges.push_back(index);
    }
    for (Attribute& attribute : loaded.edge_attributes) attribute.select(edges);
  }
  keep_nodes(graph, nodes);
  loaded.labels = loaded.labels.select(nodes);
  for (Attribute& attribute : loaded.node_attributes) attribute.select(nodes);
  if (loaded.blocks.empty()) return;
  for (std::size_t place = 0; place < nodes.size(); ++place) {
    loaded.blocks[place] = loaded.blocks[nodes[place]];
  }
  loaded.blocks.resize(nodes.size());
}

void keep_min_degree(LoadedGraph& loaded, Count min_degree) {
  const Degrees degrees = count_degrees(loaded.graph);
  std::vector<NodeId> nodes;
  for (NodeId node = 0; node < loaded.graph.node_count; ++node) {
    const Count ends = degrees.out[node] + (loaded.graph.directed ? degrees.in[node] : 0);
    if (ends >= min_degree) nodes.push_back(node);
  }
  keep_nodes(loaded, nodes);
}

void keep_largest_component(LoadedGraph& loaded) {
  keep_nodes(loaded,
             find_components(loaded.graph.node_count, loaded.graph.edges).nodes_of_largest());
}

void add_opposites(LoadedGraph& loaded, std::span<const Count> edges) {
  Buffer<Edge>& list = loaded.graph.edges;
  const std::size_t former_size = list.size();
  Buffer<Count> rows(former_size);
  std::iota(rows.begin(), rows.end(), 0);
  for (const Count index : edges) {
    const auto [source, target] = list[index];
    if (source == target) continue;
    list.push_back({target, source});
    rows.push_back(index);
  }
  for (Attribute& attribute : loaded.edge_attributes) attribute.select(rows);
  for (std::size_t edge = former_size; edge < list.size(); ++edge) {
    turn_round(loaded.edge_attributes, edge);
  }
}

}  // namespace topoforge
