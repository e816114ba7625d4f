// Two kinds of JSON: a node-link graph, as networkx, D3, NetJSON and TopoHub have it, and one edge
// or flow on each line, as Zeek writes its logs. simdjson finds the structure; values are handed on
// as they were spelt.

#include <fmt/format.h>
#include <simdjson.h>

#include <array>
#include <atomic>
#include <charconv>

#include "base/text.hpp"
#include "io/attributes/attribute_names.hpp"
#include "io/declared_graph.hpp"
#include "io/formats/readers.hpp"
#include "io/stream/lines.hpp"
#include "io/table/column_names.hpp"
#include "topoforge/error.hpp"

namespace topoforge {
namespace {

namespace json = simdjson::ondemand;

struct Member {
  std::string_view key;
  /// A string's content, a list or object without its blanks, or else the token. Empty for null.
  std::string_view text;
  Declared declared;
  /// Where it stands in the file.
  const char* place;
};

/// The text lasts until `storage` or the parser is used again.
Member member_of(std::string_view key, json::value value, std::string& storage) {
  std::string_view text = value.raw_json_token();
  const char* const place = text.data();
  if (text.starts_with('"')) {
    text = value.get_string();
    if (std::ranges::any_of(
            text, [](char byte) { return byte == '\n' || byte == '\r' || byte == '\0'; })) {
      check_line(text);
      text = storage = on_one_line(text);
    }
  } else if (text.starts_with('[') || text.starts_with('{')) {
    text = simdjson::to_json_string(value);
    storage.resize(text.size() + simdjson::SIMDJSON_PADDING);
    std::size_t size = 0;
    if (const auto error = simdjson::minify(text.data(), text.size(), storage.data(), size)) {
      throw simdjson::simdjson_error(error);
    }
    text = std::string_view(storage).substr(0, size);
  } else {
    text = text.substr(0, text.find_first_of(" \t\r\n"));
    return {key, text == "null" ? "" : text, Declared::nothing, place};
  }
  if (text.size() > max_line_length) check_line(text);
  return {key, text, Declared::text, place};
}

template <class Visit>
void for_each_member(json::object object, const Visit& visit) {
  std::string storage;
  for (auto result : object) {
    json::field field = std::move(result);
    const std::string_view key = field.unescaped_key();
    const bool is_plain = std::ranges::none_of(key, [](unsigned char byte) { return byte < ' '; });
    const std::string shown = is_plain ? "" : printable(key);
    visit(member_of(is_plain ? key : shown, field.value(), storage));
  }
}

std::string cause_of(const simdjson::simdjson_error& error) {
  const bool is_cut = error.error() == simdjson::INCOMPLETE_ARRAY_OR_OBJECT ||
                      error.error() == simdjson::UNCLOSED_STRING;
  return std::string(is_cut ? "the JSON is cut short, or has text after its end: "
                            : "this is not the JSON of a graph: ") +
         error.what();
}

/// Whether more follows the value that has been read.
bool has_more(json::document& document) {
  return document.current_location().error() != simdjson::OUT_OF_BOUNDS;
}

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
      throw DataError(file_, line_, cause_of(error));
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
    json::parser parser;
    json::document document = parser.iterate(text_.data(), size_, text_.size());
    for (auto result : document.get_object()) {
      json::field field = std::move(result);
      const std::string_view key = field.unescaped_key();
      json::value value = field.value();
      const std::string_view token = value.raw_json_token();
      line_at(token.data());
      if (key == "directed") is_directed_ = token.starts_with("true") || token.starts_with('1');
      if (key == "graph" && token.starts_with('{')) parse_marks(value);
      if ((key != "nodes" && key != "links" && key != "edges") || !token.starts_with('[')) continue;
      if (key != "nodes" && std::exchange(has_edges_, true))
        throw LineError("a second list of edges begins");
      for (json::value item : value.get_array()) {
        key == "nodes" ? add_node(item) : add_edge(item);
        if (found_.is_full()) hand_on();
      }
    }
    if (has_more(document)) throw LineError("a second graph begins; give each its own file");
  }

  void parse_marks(json::object graph) {
    for (auto field : graph) {
      const std::string_view key = field.unescaped_key();
      is_numbered_ = is_numbered_ || key == "numbered";
      is_named_ = is_named_ || key == "named";
    }
  }

  /// A node without an id is known by its place in the list, as in D3.
  void add_node(json::value node) {
    const std::string_view token = node.raw_json_token();
    const std::size_t line = line_at(token.data());
    ids_[0] = std::to_string(nodes_++);
    if (!token.starts_with('{')) {
      ids_[0] = member_of("id", node, ids_[1]).text;
    } else {
      for_each_member(node, [&](const Member& member) {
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

  void add_edge(json::value edge) {
    const std::size_t line = line_at(edge.raw_json_token().data());
    for (std::string& id : ids_) id.clear();
    for_each_member(edge, [&](const Member& member) {
      if (member.key != "source" && member.key != "target") return set(Owner::edge, member);
      ids_[member.key == "source" ? 0 : 1] = member.text;
    });
    if (ids_[0].empty() || ids_[1].empty()) throw LineError("the edge lacks a source or a target");
    found_.add_edge(line, ids_[0], ids_[1]);
  }

  void set(Owner owner, const Member& member) {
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

/// Calls `visit` for each member of the object on one line. Throws a LineError.
template <class Visit>
void parse_record(std::string_view line, const Visit& visit) {
  thread_local json::parser parser;
  thread_local std::string padded;
  padded.assign(line).append(simdjson::SIMDJSON_PADDING, ' ');
  try {
    json::document document = parser.iterate(padded.data(), line.size(), padded.size());
    for_each_member(document.get_object(), visit);
    if (has_more(document)) throw LineError("holds more than one JSON object");
  } catch (const simdjson::simdjson_error& error) {
    throw LineError(cause_of(error));
  }
}

struct RecordKeys {
  std::array<std::string, 2> ends;
  bool is_flow_log = false;
};

/// The keys of the edge's ends, by the first record that has any.
RecordKeys find_record_keys(Input& input, const ReadOptions& options) {
  std::string_view text = input.peek(max_line_length);
  for (std::size_t line = 1; !text.empty(); ++line) {
    const std::string_view record = take_line(text);
    std::vector<std::string> keys;
    try {
      if (!holds_no_data(record))
        parse_record(record, [&](const Member& member) { keys.emplace_back(member.key); });
    } catch (const LineError& error) {
      if (!text.empty() || line == 1) throw DataError(input.name(), line, error.what());
    }
    const auto known = find_edge_columns(std::vector<std::string_view>(keys.begin(), keys.end()));
    const auto has = [&](const std::string& key) { return std::ranges::count(keys, key) > 0; };
    if (options.columns.empty() && known) {
      return {{keys[known->columns.source], keys[known->columns.target]}, known->is_flow_log};
    }
    if (!options.columns.empty() && std::ranges::all_of(options.columns, has)) {
      return {{options.columns[0], options.columns[1]}, known && known->is_flow_log};
    }
  }
  throw DataError(input.name(), options.columns.empty()
                                    ? "this is JSON, but no record has keys such as source and "
                                      "target; name them with --columns"
                                    : "no JSON record has the keys that --columns names");
}

}  // namespace

bool is_node_link(Input& /*input*/, const FileStart& start) {
  return start.words.starts_with("{\"");
}

bool is_json_lines(Input& input, const FileStart& start) {
  if (!is_node_link(input, start)) return false;
  std::string_view text = start.bytes;
  std::string_view line;
  while (!text.empty() && holds_no_data(line)) line = trim(take_line(text));
  const auto has = [&](std::string_view key) { return line.find(key) != std::string_view::npos; };
  return line.ends_with('}') && line.size() < FileStart::size && !has("\"nodes\"") &&
         !has("\"links\"") && !has("\"edges\"");
}

LoadedGraph read_node_link(Input& input, const ReadOptions& options) {
  return NodeLinkReader(input, options).read();
}

LoadedGraph read_json_lines(Input& input, const ReadOptions& options) {
  const RecordKeys keys = find_record_keys(input, options);
  DeclaredGraph graph(input.name(), options, keys.is_flow_log);
  std::atomic<std::size_t> other_records = 0;
  graph.read_lines(
      input, LineOrder::any, [&](std::string_view text, std::size_t line, Declarations& found) {
        // The values wait until the record is known to be an edge.
        thread_local Labels members;
        thread_local std::vector<Declared> declared;
        thread_local std::array<std::string, 2> ends;
        members.clear();
        declared.clear();
        for (std::string& end : ends) end.clear();
        parse_record(text, [&](const Member& member) {
          if (member.key == keys.ends[0] || member.key == keys.ends[1]) {
            ends[member.key == keys.ends[0] ? 0 : 1] = member.text;
          } else if (found.wants(Owner::edge, member.key)) {
            members.add(member.key);
            members.add(member.text);
            declared.push_back(member.declared);
          }
        });
        if (ends[0].empty() || ends[1].empty()) {
          if (!keys.is_flow_log)
            throw LineError("the record lacks " + excerpt(keys.ends[ends[0].empty() ? 0 : 1]));
          return void(++other_records);
        }
        for (NodeId place = 0; place < declared.size(); ++place) {
          found.set(Owner::edge, members[2 * place], members[2 * place + 1], line, declared[place]);
        }
        found.add_edge(line, ends[0], ends[1], keys.is_flow_log);
      });
  LoadedGraph loaded = std::move(graph).finish(DeclaredGraph::Nodes::are_implied);
  loaded.description =
      fmt::format("JSON lines, keys {} and {}", excerpt(keys.ends[0]), excerpt(keys.ends[1]));
  if (other_records > 0) {
    loaded.notes.push_back("passed over " + counted(other_records, "record") +
                           " without a flow between hosts");
  }
  return loaded;
}

}  // namespace topoforge
