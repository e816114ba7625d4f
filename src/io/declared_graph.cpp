#include "topoforge/io/declared_graph.hpp"

#include <algorithm>
#include <utility>

#include "topoforge/base/parallel.hpp"
#include "topoforge/base/text.hpp"
#include "topoforge/io/lines.hpp"
#include "topoforge/io/reader_parts.hpp"

namespace topoforge {

void Declarations::add_node(std::size_t line, std::string_view id, std::string_view name,
                            std::string_view block) {
  items_.push_back({line, Kind::node});
  ids_.add(id);
  names_.add(on_one_line(name));
  blocks_.push_back(static_cast<BlockId>(
      std::min<std::uint64_t>(parse_unsigned(block).value_or(no_node), no_node)));
}

void Declarations::add_edge(std::size_t line, std::string_view source, std::string_view target,
                            bool is_arc) {
  items_.push_back({line, is_arc ? Kind::arc : Kind::edge});
  ids_.add(source);
  ids_.add(target);
}

/// Nodes are numbered as their ids first appear, which may be in an edge.
class DeclaredGraph {
 public:
  explicit DeclaredGraph(const std::string& file) : file_(file) {}

  static void clear(Declarations& stretch) {
    stretch.items_.clear();
    stretch.ids_.clear();
    stretch.names_.clear();
    stretch.blocks_.clear();
  }

  static void hash_ids(Declarations& stretch) { stretch.hashed_ids_.assign(stretch.ids_); }

  void add(Declarations& stretch) {
    const NodeId* next = index_.resolve(stretch.hashed_ids_).data();
    NodeId declared_here = 0;
    for (const auto [line, kind] : stretch.items_) {
      const auto take_node = [&, line = line] {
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

  LoadedGraph finish(const ReadOptions& options) && {
    LoadedGraph loaded{.graph = mixed_graph(std::move(arcs_), std::move(edges_), options)};
    std::vector<NodeId> name_of;
    for (NodeId node = 0; node < nodes_.size(); ++node) {
      if (nodes_[node].name == no_node) fail(nodes_[node].first_line, node, " is not declared");
      name_of.push_back(nodes_[node].name);
      if (nodes_[node].block != no_node) loaded.blocks.push_back(nodes_[node].block);
    }
    if (loaded.blocks.size() < nodes_.size()) loaded.blocks.clear();
    loaded.labels =
        can_name_nodes(names_) ? names_.select(name_of) : std::move(index_).take_labels();
    return loaded;
  }

 private:
  struct Node {
    std::size_t first_line;
    /// Its place in names_, once it is declared.
    NodeId name = no_node;
    BlockId block = no_node;
  };

  [[noreturn]] void fail(std::size_t line, NodeId node, const char* cause) const {
    throw DataError(file_, line, "node " + excerpt(index_.labels()[node]) + cause);
  }

  const std::string& file_;
  LabelIndex index_;
  Buffer<Node> nodes_;
  Labels names_;
  Buffer<Edge> arcs_;
  Buffer<Edge> edges_;
};

LoadedGraph read_declared_graph(Input& input, const ReadOptions& options,
                                const std::function<bool(Declarations&)>& parse_more) {
  DeclaredGraph graph(input.name());
  std::vector<Declarations> stretches(pipeline_slots(input));
  bool has_more = true;
  const auto parse = [&](std::size_t slot) {
    if (!has_more) return false;
    DeclaredGraph::clear(stretches[slot]);
    has_more = parse_more(stretches[slot]);
    return true;
  };
  run_pipeline({.slots = stretches.size(),
                .start = parse,
                .work = [&](std::size_t slot) { DeclaredGraph::hash_ids(stretches[slot]); },
                .finish = [&](std::size_t slot) { graph.add(stretches[slot]); }});
  return std::move(graph).finish(options);
}

}  // namespace topoforge
