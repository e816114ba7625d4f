// GML is nested lists of `key value` pairs, of which three levels matter: the graph, its nodes and
// edges, and their keys. One thread parses while another numbers the nodes of the stretch before.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "io/attributes/attribute_names.hpp"
#include "io/formats/declared_graph.hpp"
#include "io/formats/keyed/gml_tokens.hpp"
#include "io/formats/readers.hpp"
#include "io/stream/lines.hpp"
#include "io/stream/markup.hpp"
#include "topoforge/error.hpp"

namespace topoforge {
namespace {

enum class Key { other, graph, directed, numbered, node, edge, id, source, target };

constexpr Names<Key, 7> keys{{{"source", Key::source},
                              {"target", Key::target},
                              {"edge", Key::edge},
                              {"node", Key::node},
                              {"id", Key::id},
                              {"numbered", Key::numbered},
                              {"directed", Key::directed}}};

class GmlParser {
 public:
  explicit GmlParser(Input& input) : input_(input), tokens_(input) {}

  /// False once the file has ended.
  bool parse_more(Declarations& found) {
    try {
      while (!found.is_full()) {
        if (!parse_pair(found)) return false;
      }
      return true;
    } catch (const LineError& error) {
      throw DataError(input_.name(), tokens_.line(), error.what());
    }
  }

  bool directed = false;
  bool is_numbered = false;

 private:
  bool parse_pair(Declarations& found) {
    const std::string_view word = tokens_.next();
    if (word.empty()) {
      if (!open_lists_.empty()) throw LineError("the file ends before a closing ]");
      if (!has_graph_) throw LineError("there is no 'graph [' list");
      return false;
    }
    if (word == "]" && !open_lists_.empty()) {
      close_list(found);
      return true;
    }
    if (word == "[" || word == "]" || word.starts_with('"')) {
      throw LineError("found " + excerpt(word) + " where a key belongs");
    }
    const Key key = open_lists_.empty() && lower_case(word) == "graph"
                        ? Key::graph
                        : value_named(keys, word).value_or(Key::other);
    // Reading the value may move the text of its key.
    if (!open_lists_.empty() && !is_id(key)) key_ = word;
    const std::string_view value = tokens_.next();
    if (value.empty()) throw LineError("the file ends before a closing ]");
    if (value == "]") throw LineError("a key has no value");
    if (value == "[") {
      open_list(key);
    } else if (!open_lists_.empty()) {
      set(key, value, found);
    }
    return true;
  }

  void open_list(Key key) {
    if (open_lists_.size() == max_nesting) {
      throw LineError(fmt::format("lists are nested past the limit of {}", max_nesting));
    }
    const bool is_graph = open_lists_.empty() && key == Key::graph;
    const bool is_item = !open_lists_.empty() && open_lists_.back() == Key::graph &&
                         (key == Key::node || key == Key::edge);
    if (is_graph && std::exchange(has_graph_, true)) {
      throw LineError("a second graph begins; give each its own file");
    }
    if (is_item) {
      item_line_ = tokens_.line();
      for (std::string& id : ids_) id.clear();
    }
    open_lists_.push_back(is_graph || is_item ? key : Key::other);
  }

  /// Whether the key gives the open node its id, or the open edge an end.
  [[nodiscard]] bool is_id(Key key) const {
    if (open_lists_.back() == Key::node) return key == Key::id;
    return open_lists_.back() == Key::edge && (key == Key::source || key == Key::target);
  }

  void set(Key key, std::string_view value, Declarations& found) {
    const bool is_string = value.starts_with('"');
    if (is_string) value = value.substr(1, value.size() - 2);
    const auto decoded = [&]() -> std::string_view {
      return is_string ? decoded_ = on_one_line(unescaped(value)) : value;
    };
    const Key list = open_lists_.back();
    if (list == Key::graph) {
      if (key == Key::numbered) is_numbered = true;
      if (key == Key::directed) directed = value != "0" && lower_case(value) != "false";
    } else if (is_id(key)) {
      ids_[key == Key::target ? 1 : 0] = decoded();
    } else if (list != Key::other) {
      const Owner owner = list == Key::node ? Owner::node : Owner::edge;
      if (!found.wants(owner, key_)) return;
      found.set(owner, key_, decoded(), tokens_.line(),
                is_string ? Declared::text : Declared::nothing);
    }
  }

  void close_list(Declarations& found) {
    if (open_lists_.back() == Key::node) {
      if (ids_[0].empty()) throw LineError("the node has no id");
      found.add_node(item_line_, ids_[0]);
    } else if (open_lists_.back() == Key::edge) {
      if (ids_[0].empty() || ids_[1].empty())
        throw LineError("the edge lacks a source or a target");
      found.add_edge(item_line_, ids_[0], ids_[1]);
    }
    open_lists_.pop_back();
  }

  const Input& input_;
  GmlTokens tokens_;
  /// Key::other stands for a list that does not matter.
  std::vector<Key> open_lists_;
  bool has_graph_ = false;
  std::size_t item_line_ = 0;
  /// The id of the node that is open, or the ends of the edge.
  std::array<std::string, 2> ids_;
  std::string key_;
  std::string decoded_;
};

}  // namespace

bool is_gml(Input& /*input*/, const FileStart& start) {
  return start.words.starts_with("graph[") ||
         (starts_with_any(start.words, {"creator\"", "version", "comment\""}) &&
          start.words.find("graph[") != std::string::npos);
}

LoadedGraph read_gml(Input& input, const ReadOptions& options) {
  GmlParser parser(input);
  DeclaredGraph graph(input.name(), options);
  std::vector<Declarations> stretches(pipeline_slots(input), Declarations(options));
  bool has_more = true;
  const auto parse = [&](std::size_t slot) {
    if (!has_more) return false;
    stretches[slot].clear();
    has_more = parser.parse_more(stretches[slot]);
    return true;
  };
  run_pipeline({.slots = stretches.size(),
                .start = parse,
                .work = [&](std::size_t slot) { stretches[slot].prepare(); },
                .finish = [&](std::size_t slot) { graph.add(stretches[slot]); }});
  LoadedGraph loaded = std::move(graph).finish();
  take_names(loaded, std::span(naming_keys).first(1));
  loaded.graph.directed = parser.directed;
  loaded.is_numbered = parser.is_numbered;
  return loaded;
}

}  // namespace topoforge
