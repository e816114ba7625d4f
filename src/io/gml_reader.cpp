#include <tsl/robin_set.h>

#include <algorithm>
#include <utility>

#include "topoforge/base/error.hpp"
#include "topoforge/base/text.hpp"
#include "topoforge/graph/label_index.hpp"
#include "topoforge/io/lines.hpp"
#include "topoforge/io/readers.hpp"

namespace topoforge {
namespace {

/// GML is nested lists of `key value` pairs. Lists that do not matter are skipped by counting
/// brackets, so no depth of nesting can exhaust the stack.
class GmlParser {
 public:
  GmlParser(std::string_view text, const std::string& file)
      : text_(text), rest_(text), file_(file) {}

  LoadedGraph parse() {
    bool has_graph = false;
    for (auto key = next_token(); !key.empty(); key = next_token()) {
      const std::string_view value = value_of(key);
      if (value != "[") continue;
      if (lower_case(key) != "graph") {
        skip_list();
      } else if (std::exchange(has_graph, true)) {
        fail(key, "a second graph begins; give each its own file");
      } else {
        parse_graph();
      }
    }
    if (!has_graph) fail(rest_, "there is no 'graph [' list");
    return resolve();
  }

 private:
  [[noreturn]] void fail(std::string_view place, const std::string& cause) const {
    std::string_view before(text_.data(), place.data() + (place.empty() ? 0 : 1));
    std::size_t line = 0;
    for (; !before.empty(); ++line) take_line(before);
    throw DataError(file_, std::max<std::size_t>(line, 1), cause);
  }

  /// A bracket, a string with its quotes, or a word. Empty at the end.
  std::string_view next_token() {
    const auto is_space = [](char byte) { return static_cast<unsigned char>(byte) <= ' '; };
    while (!rest_.empty() && (is_space(rest_.front()) || rest_.front() == '#')) {
      if (rest_.front() == '#') {
        take_line(rest_);
      } else {
        rest_.remove_prefix(1);
      }
    }
    std::size_t size = std::min<std::size_t>(1, rest_.size());
    if (rest_.starts_with('"')) {
      size = rest_.find('"', 1) + 1;
      if (size == 0) fail(rest_, "the string that starts here is not closed");
    } else if (!rest_.starts_with('[') && !rest_.starts_with(']')) {
      const auto ends_word = [&](char byte) {
        return is_space(byte) || byte == '[' || byte == ']' || byte == '"';
      };
      size = static_cast<std::size_t>(std::ranges::find_if(rest_, ends_word) - rest_.begin());
    }
    const std::string_view token = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return token;
  }

  std::string_view token_in_list() {
    const std::string_view token = next_token();
    if (token.empty()) fail(rest_, "the file ends before a closing ]");
    return token;
  }

  std::string_view value_of(std::string_view key) {
    if (key == "[" || key == "]" || key.starts_with('"')) {
      fail(key, "found " + excerpt(key) + " where a key belongs");
    }
    const std::string_view value = token_in_list();
    if (value == "]") fail(key, "the key " + excerpt(key) + " has no value");
    return value;
  }

  void skip_list() {
    for (std::size_t depth = 1; depth > 0;) {
      const std::string_view token = token_in_list();
      if (token == "[") ++depth;
      if (token == "]") --depth;
    }
  }

  /// Reads to the end of the list, and returns the values of two of its keys without quotes.
  std::pair<std::string_view, std::string_view> parse_item(std::string_view first,
                                                           std::string_view second) {
    std::pair<std::string_view, std::string_view> values;
    for (auto key = token_in_list(); key != "]"; key = token_in_list()) {
      std::string_view value = value_of(key);
      if (value == "[") {
        skip_list();
        continue;
      }
      if (value.starts_with('"')) value = value.substr(1, value.size() - 2);
      if (key == first) values.first = value;
      if (key == second) values.second = value;
    }
    return values;
  }

  void parse_graph() {
    for (auto key = token_in_list(); key != "]"; key = token_in_list()) {
      const std::string_view value = value_of(key);
      if (value != "[") {
        if (key == "directed") directed_ = value != "0";
      } else if (key == "node") {
        const auto [id, label] = parse_item("id", "label");
        if (id.empty()) fail(key, "the node has no id");
        if (ids_.resolve(id) < names_.size())
          fail(id, "node " + excerpt(id) + " is declared twice");
        names_.push_back(label);
      } else if (key == "edge") {
        const auto [source, target] = parse_item("source", "target");
        if (source.empty() || target.empty()) fail(key, "the edge lacks a source or a target");
        ends_.emplace_back(source, target);
      } else {
        skip_list();
      }
    }
  }

  LoadedGraph resolve() {
    LoadedGraph loaded;
    loaded.graph.directed = directed_;
    const auto node_of = [&](std::string_view id) {
      const NodeId node = ids_.resolve(id);
      if (node >= names_.size()) fail(id, "node " + excerpt(id) + " is not declared");
      return node;
    };
    for (const auto& [source, target] : ends_) {
      loaded.graph.edges.push_back({node_of(source), node_of(target)});
    }

    tsl::robin_set<std::string_view> seen;
    const auto is_own_name = [&](std::string_view name) {
      return !name.empty() && name.find_first_of("\r\n") == std::string_view::npos &&
             seen.insert(name).second;
    };
    if (std::ranges::all_of(names_, is_own_name)) {
      for (const std::string_view name : names_) loaded.labels.add(name);
    } else {
      loaded.labels = std::move(ids_).take_labels();
    }
    return loaded;
  }

  std::string_view text_;
  std::string_view rest_;
  const std::string& file_;
  bool directed_ = false;
  LabelIndex ids_;
  std::vector<std::string_view> names_;
  std::vector<std::pair<std::string_view, std::string_view>> ends_;
};

}  // namespace

LoadedGraph read_gml(Input& input) {
  const std::string text = input.read_all();
  return GmlParser(text, input.name()).parse();
}

}  // namespace topoforge
