// Attributes are columns beside the edge list. Simplifying takes each column through the edges' own
// sort. Any other change works out once which former rows the new ones come from, and moves every
// column by that mapping. A graph without attributes pays for neither.

#include "topoforge/attributes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>
#include <numeric>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "graph/components.hpp"
#include "graph/edge_list.hpp"

namespace topoforge {
namespace {

/// A relationship reads from source to target, so it changes when an edge is turned round.
void turn_round(Attributes& attributes, std::size_t edge) {
  for (Attribute& attribute : attributes) {
    if (attribute.type == AttributeType::relationship && std::abs(attribute.numbers[edge]) == 1) {
      attribute.numbers[edge] = -attribute.numbers[edge];
    }
  }
}

/// Moves an attribute along, and merges the values of repeats. Returns the first edge whose values
/// differ under a rule that cannot combine them, or no_node.
Count move_and_merge(Attribute& attribute, SortedEdges& sorted) {
  std::atomic<Count> first_disagreement = no_node;
  const auto disagree = [&](std::size_t edge) {
    Count first = first_disagreement;
    while (edge < first &&
           !first_disagreement.compare_exchange_weak(first, static_cast<Count>(edge))) {
    }
  };
  if (attribute.is_understood()) {
    sorted.move_column(attribute.numbers,
                       [&, rule = attribute.merge](double& kept, double repeat, std::size_t edge) {
                         if (std::isnan(kept) || std::isnan(repeat) || rule == MergeRule::least) {
                           kept = std::fmin(kept, repeat);
                         } else if (rule == MergeRule::sum) {
                           kept += repeat;
                         } else if (kept != repeat) {
                           disagree(edge);
                         }
                       });
  } else {
    TextColumn& texts = attribute.texts;
    sorted.move_column(texts.cells,
                       [&](TextColumn::Cell& kept, TextColumn::Cell repeat, std::size_t edge) {
                         if (kept.size == 0) kept = repeat;
                         if (repeat.size != 0 && texts.text_of(kept) != texts.text_of(repeat))
                           disagree(edge);
                       });
  }
  return first_disagreement;
}

template <class Cell>
void select_cells(Buffer<Cell>& cells, std::span<const Count> former_rows, Cell missing) {
  Buffer<Cell> selected(former_rows.size());
  parallel_chunks(former_rows.size(), 1 << 16, [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin; row < end; ++row) {
      selected[row] = former_rows[row] == no_node ? missing : cells[former_rows[row]];
    }
  });
  cells = std::move(selected);
}

}  // namespace

void TextColumn::add_long(std::string_view text) {
  const std::size_t start = pool_.size();
  const auto size = static_cast<std::uint32_t>(text.size());
  pool_.resize(start + sizeof size + size);
  std::memcpy(pool_.data() + start, &size, sizeof size);
  text.copy(pool_.data() + start + sizeof size, size);
  cells.push_back(std::bit_cast<Cell>(start | pooled_mark));
}

std::string_view TextColumn::long_text_of(const Cell& cell) const {
  const char* const start = pool_.data() + (std::bit_cast<std::uint64_t>(cell) - pooled_mark);
  std::uint32_t size = 0;
  std::memcpy(&size, start, sizeof size);
  return {start + sizeof size, size};
}

void TextColumn::append(const TextColumn& others) {
  const std::size_t first_row = cells.size();
  const std::size_t first_byte = pool_.size();
  cells.resize(first_row + others.cells.size());
  std::ranges::transform(others.cells, cells.data() + first_row, [&](Cell cell) {
    const auto word = std::bit_cast<std::uint64_t>(cell);
    return std::bit_cast<Cell>(word + (word >= pooled_mark ? first_byte : 0));
  });
  pool_.resize(first_byte + others.pool_.size());
  std::ranges::copy(others.pool_, pool_.data() + first_byte);
}

void Attribute::select(std::span<const Count> former_rows) {
  is_understood() ? select_cells(numbers, former_rows, undefined)
                  : select_cells(texts.cells, former_rows, {});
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
  if (is_simplified(graph)) return;
  SortedEdges sorted(graph, !attributes.empty());
  std::vector<Count> disagreements;
  for (Attribute& attribute : attributes)
    disagreements.push_back(move_and_merge(attribute, sorted));
  const auto [loops, repeats] = std::move(sorted).write_back();
  if (loops + repeats == 0) return;
  loaded.notes.push_back(
      fmt::format("dropped {} and {}", counted(loops, "loop"), counted(repeats, "repeated edge")));

  std::string shortened;
  for (std::size_t place = 0; place < attributes.size(); ++place) {
    Attribute& attribute = attributes[place];
    const Count edge = disagreements[place];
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
  const bool has_attributes = !loaded.edge_attributes.empty();
  Buffer<Count> rows(has_attributes ? former_size : 0);
  std::iota(rows.begin(), rows.end(), 0);
  list.reserve(former_size + edges.size());
  for (const Count index : edges) {
    const auto [source, target] = list[index];
    if (source == target) continue;
    list.push_back({target, source});
    if (has_attributes) rows.push_back(index);
  }
  for (Attribute& attribute : loaded.edge_attributes) attribute.select(rows);
  for (std::size_t edge = former_size; edge < list.size(); ++edge) {
    turn_round(loaded.edge_attributes, edge);
  }
}

}  // namespace topoforge
