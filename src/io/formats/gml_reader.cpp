#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "io/declared_graph.hpp"
#include "io/formats/gml_tokens.hpp"
#include "io/formats/readers.hpp"
#include "io/stream/lines.hpp"
#include "io/stream/markup.hpp"
#include "topoforge/error.hpp"

namespace topoforge {
namespace {

enum class Key { other, graph, directed, numbered, node, edge, id, label, block, source, target };

constexpr Names<Key, 9> keys{{{"source", Key::source},
                              {"target", Key::target},
                              {"edge", Key::edge},
                              {"node", Key::node},
                              {"id", Key::id},
                              {"label", Key::label},
                              {"block", Key::block},
                              {"numbered", Key::numbered},
                              {"directed", Key::directed}}};

/// GML is nested lists of `key value` pairs, of which only three levels matter.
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
    const std::string_view value = tokens_.next();
    if (value.empty()) throw LineError("the file ends before a closing ]");
    if (value == "]") throw LineError("a key has no value");
    if (value == "[") {
      open_list(key);
    } else if (!open_lists_.empty()) {
      set(key, value);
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
      for (std::string& value : values_) value.clear();
    }
    open_lists_.push_back(is_graph || is_item ? key : Key::other);
  }

  void set(Key key, std::string_view value) {
    const bool is_string = value.starts_with('"');
    if (is_string) value = value.substr(1, value.size() - 2);
    if (open_lists_.back() == Key::graph) {
      if (key == Key::numbered) is_numbered = true;
      if (key == Key::directed) directed = value != "0" && lower_case(value) != "false";
    } else if (open_lists_.back() != Key::other && key >= Key::id) {
      if (is_string) {
        value_of(key) = on_one_line(unescaped(value));
      } else {
        value_of(key) = value;
      }
    }
  }

  void close_list(Declarations& found) {
    if (open_lists_.back() == Key::node) {
      if (value_of(Key::id).empty()) throw LineError("the node has no id");
      found.add_node(item_line_, value_of(Key::id), value_of(Key::label), value_of(Key::block));
    } else if (open_lists_.back() == Key::edge) {
      if (value_of(Key::source).empty() || value_of(Key::target).empty()) {
        throw LineError("the edge lacks a source or a target");
      }
      found.add_edge(item_line_, value_of(Key::source), value_of(Key::target));
    }
    open_lists_.pop_back();
  }

  std::string& value_of(Key key) {
    return values_[static_cast<std::size_t>(key) - static_cast<std::size_t>(Key::id)];
  }

  const Input& input_;
  GmlTokens tokens_;
  /// Key::other stands for a list that does not matter.
  std::vector<Key> open_lists_;
  bool has_graph_ = false;
  std::size_t item_line_ = 0;
  /// Of the node or edge that is open, from Key::id on.
  std::array<std::string, 5> values_;
};

}  // namespace

LoadedGraph read_gml(Input& input, const ReadOptions& options) {
  GmlParser parser(input);
  DeclaredGraph graph(input.name());
  std::vector<Declarations> stretches(pipeline_slots(input));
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
  LoadedGraph loaded = std::move(graph).finish(options);
  loaded.graph.directed = parser.directed;
  loaded.is_numbered = parser.is_numbered;
  return loaded;
}

}  // namespace topoforge
