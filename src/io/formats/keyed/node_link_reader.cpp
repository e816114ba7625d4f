// A node-link graph, as networkx, D3, NetJSON and TopoHub write it: one object with a list of nodes
// and a list of links, in either order. simdjson needs the whole text at once.

#include <array>
#include <charconv>
#include <utility>

#include "io/attributes/attribute_names.hpp"
#include "io/formats/declared_graph.hpp"
#include "io/formats/keyed/json_members.hpp"
#include "io/formats/readers.hpp"
#include "topoforge/error.hpp"

namespace topoforge {
namespace {

class NodeLinkReader {
 public:
  NodeLinkReader(Input& input, const ReadOptions& options)
      : file_(input.name()), graph_(file_, options), found_(options) {
    for (std::size_t step = std::max<std::size_t>(input.size_hint() + 1, 1 << 16), count = step;
         count == step;) {
      step = std::max(step, size_);
      if (size_ > simdjson::SIMDJSON_MAXSIZE_BYTES ||
          input.size_hint() > simdjson::SIMDJSON_MAXSIZE_BYTES) {
        throw DataError(file_, "is past the limit of 4 GiB for node-link JSON");
      }
      text_.resize(size_ + step + simdjson::SIMDJSON_PADDING);
      size_ += count = input.read({text_.data() + size_, step});
    }
    std::fill_n(text_.data() + size_, simdjson::SIMDJSON_PADDING, ' ');
    counted_to_ = text_.data();
  }

  LoadedGraph read() && {
    try {
      parse();
    } catch (const simdjson::simdjson_error& error) {
      // A fault in the structure as a whole is found before any line is reached.
      throw counted_to_ == text_.data() ? DataError(file_, cause_of(error))
                                        : DataError(file_, line_, cause_of(error));
    } catch (const LineError& error) {
      throw DataError(file_, line_, error.what());
    }
    if (!has_edges_)
      throw DataError(file_,
                      "this is JSON, but no node-link graph: it has no list of links or edges");
    hand_on();
    // Drawings have a `pos` too, mostly in the unit square or in pixels.
    const bool are_places = 2 * places_ > positions_;
    for (const std::string_view key : {"pos", "pos.longitude", "pos.latitude"}) {
      if (are_places == (key == "pos")) graph_.forget(key);
    }
    using Nodes = DeclaredGraph::Nodes;
    LoadedGraph loaded =
        std::move(graph_).finish(nodes_ > 0 ? Nodes::must_be_declared : Nodes::are_implied);
    loaded.graph.directed = is_directed_;
    loaded.is_numbered = is_numbered_;
    if (!is_numbered_ && !is_named_) take_names(loaded, naming_keys);
    return loaded;
  }

 private:
  void parse() {
    // simdjson does not look inside the values that are passed on as they stand.
    const std::string_view text(text_.data(), size_);
    if (const std::size_t nul = text.find('\0'); nul != std::string_view::npos) {
      line_at(&text[nul]);
      check_line(text.substr(nul, 1));
    }
    ondemand::parser parser;
    ondemand::document document = parser.iterate(text_.data(), size_, text_.size());
    for (auto result : document.get_object()) {
      ondemand::field field = std::move(result);
      const std::string_view key = field.unescaped_key();
      ondemand::value value = field.value();
      const std::string_view token = value.raw_json_token();
      line_at(token.data());
      if (key == "directed") is_directed_ = token.starts_with("true") || token.starts_with('1');
      if (key == "graph" && token.starts_with('{')) parse_marks(value);
      if ((key != "nodes" && key != "links" && key != "edges") || !token.starts_with('[')) continue;
      if (key != "nodes" && std::exchange(has_edges_, true))
        throw LineError("a second list of edges begins");
      for (ondemand::value item : value.get_array()) {
        key == "nodes" ? add_node(item) : add_edge(item);
        if (found_.is_full()) hand_on();
      }
    }
    if (has_more(document)) throw LineError("a second graph begins; give each its own file");
  }

  void parse_marks(ondemand::object graph) {
    for (auto field : graph) {
      const std::string_view key = field.unescaped_key();
      is_numbered_ = is_numbered_ || key == "numbered";
      is_named_ = is_named_ || key == "named";
    }
  }

  /// A node without an id is known by its place in the list, as in D3.
  void add_node(ondemand::value node) {
    const std::string_view token = node.raw_json_token();
    const std::size_t line = line_at(token.data());
    ids_[0] = std::to_string(nodes_++);
    if (!token.starts_with('{')) {
      ids_[0] = member_of("id", node, ids_[1]).text;
    } else {
      for_each_member(node, [&](const JsonMember& member) {
        if (member.key == "id") return void(ids_[0] = member.text);
        set(Owner::node, member);
        if (member.key == "pos") add_position(member.text);
      });
    }
    if (ids_[0].empty()) throw LineError("the node's id is empty");
    found_.add_node(line, ids_[0]);
  }

  /// TopoHub's `[longitude, latitude]`.
  void add_position(std::string_view pair) {
    ++positions_;
    const std::size_t comma = pair.find(',');
    if (!pair.starts_with('[') || std::ranges::count(pair, ',') != 1) return;
    const std::array texts{pair.substr(1, comma - 1),
                           pair.substr(comma + 1, pair.size() - comma - 2)};
    std::array degrees{undefined, undefined};
    for (const std::size_t axis : {0, 1}) {
      found_.set(Owner::node, axis == 0 ? "pos.longitude" : "pos.latitude", texts[axis], line_);
      std::from_chars(texts[axis].data(), texts[axis].data() + texts[axis].size(), degrees[axis]);
    }
    const auto [east, north] = std::array{std::abs(degrees[0]), std::abs(degrees[1])};
    places_ += east <= 180 && north <= 90 && std::max(east, north) > 1;
  }

  void add_edge(ondemand::value edge) {
    const std::size_t line = line_at(edge.raw_json_token().data());
    for (std::string& id : ids_) id.clear();
    for_each_member(edge, [&](const JsonMember& member) {
      if (member.key != "source" && member.key != "target") return set(Owner::edge, member);
      ids_[member.key == "source" ? 0 : 1] = member.text;
    });
    if (ids_[0].empty() || ids_[1].empty()) throw LineError("the edge lacks a source or a target");
    found_.add_edge(line, ids_[0], ids_[1]);
  }

  void set(Owner owner, const JsonMember& member) {
    found_.set(owner, member.key, member.text, line_at(member.place), member.declared);
  }

  /// Places must rise from call to call.
  std::size_t line_at(const char* place) {
    return line_ += std::count(std::exchange(counted_to_, place), place, '\n');
  }

  void hand_on() {
    found_.prepare();
    graph_.add(found_);
    found_.clear();
  }

  std::string file_;
  DeclaredGraph graph_;
  Declarations found_;
  Buffer<char> text_;
  std::size_t size_ = 0;
  const char* counted_to_ = nullptr;
  std::size_t line_ = 1;
  std::array<std::string, 2> ids_;
  std::size_t nodes_ = 0;
  /// Nodes that have a `pos`, and those where it could be a place on earth.
  std::size_t positions_ = 0;
  std::size_t places_ = 0;
  bool has_edges_ = false;
  bool is_directed_ = false;
  bool is_numbered_ = false;
  bool is_named_ = false;
};

}  // namespace

bool is_node_link(Input& /*input*/, const FileStart& start) {
  return start.words.starts_with("{\"");
}

LoadedGraph read_node_link(Input& input, const ReadOptions& options) {
  return NodeLinkReader(input, options).read();
}

}  // namespace topoforge
