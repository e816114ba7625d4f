#include "io/attributes/attribute_names.hpp"

#include <algorithm>
#include <optional>

#include "base/text.hpp"
#include "graph/label_index.hpp"

namespace topoforge {
namespace {

bool is_escaped_key(std::string_view name) {
  constexpr std::array<std::string_view, 6> taken_keys{"id",     "label", "source",
                                                       "target", "type",  "block"};
  const std::string stem = lower_case(name.substr(0, name.find_last_not_of('_') + 1));
  return name.ends_with('_') && std::ranges::count(taken_keys, stem) > 0;
}

Attributes::iterator find_in_any_case(Attributes& attributes, std::string_view key) {
  return std::ranges::find(attributes, key,
                           [](const Attribute& attribute) { return lower_case(attribute.name); });
}

/// The two columns as one attribute of the nodes, unless a node has two values.
std::optional<Attribute> as_node_attribute(const Attribute& sources, const Attribute& targets,
                                           const EdgeList& graph) {
  if (sources.is_understood() != targets.is_understood()) return std::nullopt;
  Attribute ends = sources;
  ends.name.erase(0, end_prefixes[0].size());
  ends.numbers.insert(ends.numbers.end(), targets.numbers.begin(), targets.numbers.end());
  ends.texts.append(targets.texts);
  ends.type = std::max(sources.type, targets.type);
  if (sources.type != targets.type && ends.type == AttributeType::boolean) {
    ends.type = AttributeType::text;
  }
  if (ends.fault.empty()) ends.fault = targets.fault;

  const auto edges = static_cast<Count>(graph.edges.size());
  std::vector<Count> row_of(graph.node_count, no_node);
  for (Count row = 0; row < 2 * edges; ++row) {
    Count& kept = row_of[row < edges ? graph.edges[row].source : graph.edges[row - edges].target];
    if (kept == no_node || !ends.has_value(kept)) kept = row;
    if (ends.has_value(row) && !ends.are_equal(kept, row)) return std::nullopt;
  }
  if (std::ranges::count(row_of, no_node) > 0) return std::nullopt;
  ends.select(row_of);
  return ends;
}

}  // namespace

std::string_view end_prefix_of(std::string_view heading) {
  for (const std::string_view prefix : end_prefixes) {
    if (heading.starts_with(prefix) && heading != prefix) return prefix;
  }
  return {};
}

void move_end_columns_to_nodes(LoadedGraph& loaded) {
  Attributes& columns = loaded.edge_attributes;
  std::vector<std::string> moved;
  for (const Attribute& sources : columns) {
    if (end_prefix_of(sources.name) != end_prefixes[0]) continue;
    const std::string partner =
        std::string(end_prefixes[1]) + sources.name.substr(end_prefixes[0].size());
    const Attribute* targets = find_attribute(columns, partner);
    auto attribute =
        targets != nullptr ? as_node_attribute(sources, *targets, loaded.graph) : std::nullopt;
    if (!attribute) continue;
    loaded.node_attributes.push_back(std::move(*attribute));
    moved.insert(moved.end(), {sources.name, partner});
  }
  std::erase_if(
      columns, [&](const Attribute& column) { return std::ranges::count(moved, column.name) > 0; });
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

void take_names(LoadedGraph& loaded, std::span<const std::string_view> keys) {
  for (const std::string_view key : keys) {
    const auto names = find_in_any_case(loaded.node_attributes, key);
    if (names == loaded.node_attributes.end() || names->is_understood()) continue;
    Labels labels;
    for (std::size_t node = 0; node < names->rows(); ++node) labels.add(names->texts[node]);
    if (!can_name_nodes(labels)) continue;
    loaded.labels = std::move(labels);
    loaded.node_attributes.erase(names);
    return;
  }
}

void take_blocks(LoadedGraph& loaded) {
  const auto column = find_in_any_case(loaded.node_attributes, "block");
  if (column == loaded.node_attributes.end()) return;
  std::vector<BlockId> blocks;
  for (NodeId node = 0; node < column->texts.size(); ++node) {
    const std::uint64_t block = parse_unsigned(column->texts[node]).value_or(no_node);
    if (block >= no_node) return;
    blocks.push_back(static_cast<BlockId>(block));
  }
  loaded.blocks = std::move(blocks);
  loaded.node_attributes.erase(column);
}

std::string written_name(std::string_view name, bool is_taken) {
  return std::string(name).append(is_taken || is_escaped_key(name) ? "_" : "");
}

void restore_names(Attributes& attributes) {
  for (Attribute& attribute : attributes) {
    const std::string_view shorter =
        std::string_view(attribute.name).substr(0, attribute.name.size() - 1);
    if (is_escaped_key(attribute.name) && find_attribute(attributes, shorter) == nullptr) {
      attribute.name.pop_back();
    }
  }
}

}  // namespace topoforge
