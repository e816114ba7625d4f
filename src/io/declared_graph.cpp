#include "io/declared_graph.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "io/reader_parts.hpp"
#include "io/stream/lines.hpp"

namespace topoforge {

void Declarations::add_node(std::size_t line, std::string_view id, std::string_view name,
                            std::string_view block) {
  items_.push_back({line, Kind::node});
  ids_.add(id);
  names_.add(name);
  blocks_.push_back(static_cast<BlockId>(
      std::min<std::uint64_t>(parse_unsigned(block).value_or(no_node), no_node)));
}

void Declarations::add_edge(std::size_t line, std::string_view source, std::string_view target,
                            bool is_arc) {
  items_.push_back({line, is_arc ? Kind::arc : Kind::edge});
  ids_.add(source);
  ids_.add(target);
}

void Declarations::clear() {
  items_.clear();
  ids_.clear();
  names_.clear();
  blocks_.clear();
}

void DeclaredGraph::add(Declarations& stretch, std::size_t line_offset) {
  const NodeId* next = index_.resolve(stretch.hashed_ids_).data();
  NodeId declared_here = 0;
  for (const auto [own_line, kind] : stretch.items_) {
    const std::size_t line = own_line + line_offset;
    const auto take_node = [&] {
      if (*next == nodes_.size()) nodes_.push_back({.first_line = line});
      return *next++;
    };
    const NodeId node = take_node();
    if (kind != Declarations::Kind::node) {
      (kind == Declarations::Kind::arc ? arcs_ : edges_).push_back({node, take_node()});
      continue;
    }
    if (nodes_[node].name != no_node) fail(line, node, " is declared twice");
    nodes_[node].name = names_.add(stretch.names_[declared_here]);
    nodes_[node].block = stretch.blocks_[declared_here++];
  }
}

LoadedGraph DeclaredGraph::finish(const ReadOptions& options) && {
  LoadedGraph loaded{.graph = mixed_graph(std::move(arcs_), std::move(edges_), options)};
  std::vector<NodeId> name_of;
  for (NodeId node = 0; node < nodes_.size(); ++node) {
    if (nodes_[node].name == no_node) fail(nodes_[node].first_line, node, " is not declared");
    name_of.push_back(nodes_[node].name);
    if (nodes_[node].block != no_node) loaded.blocks.push_back(nodes_[node].block);
  }
  if (loaded.blocks.size() < nodes_.size()) loaded.blocks.clear();
  loaded.labels = can_name_nodes(names_) ? names_.select(name_of) : std::move(index_).take_labels();
  return loaded;
}

void DeclaredGraph::fail(std::size_t line, NodeId node, const char* cause) const {
  throw DataError(file_, line, "node " + excerpt(index_.labels()[node]) + cause);
}

}  // namespace topoforge
