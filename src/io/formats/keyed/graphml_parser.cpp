#include "io/formats/keyed/graphml_parser.hpp"

#include <expat.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/text.hpp"
#include "io/stream/lines.hpp"

namespace topoforge {
namespace {

using Element = GraphmlParser::Element;

/// expat holds a tag or comment whole, and scans it again with each piece that is added.
constexpr std::size_t max_tag_length = 16 << 20;

constexpr Names<Element, 9> elements{{{"edge", Element::edge},
                                      {"data", Element::data},
                                      {"node", Element::node},
                                      {"key", Element::key},
                                      {"graph", Element::graph},
                                      {"hyperedge", Element::hyperedge},
                                      {"graphml", Element::graphml},
                                      {"default", Element::default_value},
                                      {"NodeLabel", Element::node_label}}};

bool is_true(std::string_view text) {
  return text == "1" || lower_case(text) == "true";
}

}  // namespace

struct GraphmlParser::TagAttributes {
  const char** pairs;

  /// Empty if there is none.
  std::string_view operator[](const char* name) const {
    for (const char** pair = pairs; *pair != nullptr; pair += 2) {
      if (**pair == *name && std::strcmp(*pair, name) == 0) return pair[1];
    }
    return {};
  }
};

/// An exception must not pass through expat, which is C.
template <auto Method, class... Arguments>
void GraphmlParser::handler(void* parser, Arguments... arguments) {
  auto& self = *static_cast<GraphmlParser*>(parser);
  try {
    if (!self.failure_) (self.*Method)(arguments...);
  } catch (...) {
    self.failure_ = std::current_exception();
    XML_StopParser(self.expat_.get(), XML_FALSE);
  }
}

GraphmlParser::GraphmlParser() : expat_(XML_ParserCreate("UTF-8"), XML_ParserFree) {
  if (!expat_) throw std::bad_alloc();
  XML_SetUserData(expat_.get(), this);
  XML_SetElementHandler(expat_.get(), handler<&GraphmlParser::open, const char*, const char**>,
                        handler<&GraphmlParser::close, const char*>);
}

void GraphmlParser::parse(std::string_view bytes, bool is_last, Declarations& found) {
  found_ = &found;
  bytes_given_ += bytes.size();
  if (XML_Parse(expat_.get(), bytes.data(), static_cast<int>(bytes.size()), is_last) !=
      XML_STATUS_OK) {
    fail_as_expat_did();
  }
  if (const XML_Index place = XML_GetCurrentByteIndex(expat_.get()); place >= 0)
    bytes_parsed_ = place;
  if (bytes_given_ > bytes_parsed_ + max_tag_length) {
    throw LineError("a tag or comment is longer than the limit of " +
                    counted(max_tag_length, "byte"));
  }
  if (is_last && head_size_ == 0) throw LineError("there is no <graph> element");
}

std::size_t GraphmlParser::line() const {
  return XML_GetCurrentLineNumber(expat_.get());
}

std::size_t GraphmlParser::end_of_tag() const {
  return XML_GetCurrentByteIndex(expat_.get()) + XML_GetCurrentByteCount(expat_.get());
}

void GraphmlParser::fail_as_expat_did() const {
  if (failure_) std::rethrow_exception(failure_);
  switch (const XML_Error error = XML_GetErrorCode(expat_.get())) {
    case XML_ERROR_NO_ELEMENTS:
    case XML_ERROR_UNCLOSED_TOKEN:
    case XML_ERROR_UNCLOSED_CDATA_SECTION:
    case XML_ERROR_PARTIAL_CHAR:
      throw LineError("the file ends before </graphml>");
    case XML_ERROR_INVALID_TOKEN:
      throw LineError(
          "this is not well-formed XML: a stray < or &, or a byte that is not in the declared "
          "encoding (UTF-8 unless it says otherwise)");
    default:
      throw LineError(std::string("this is not well-formed XML: ") + XML_ErrorString(error));
  }
}

void GraphmlParser::open(const char* tag, const char** pairs) {
  if (open_.size() == max_nesting) {
    throw LineError(fmt::format("elements are nested past the limit of {}", max_nesting));
  }
  std::string_view name = tag;
  name.remove_prefix(name.find(':') + 1);
  Element kind = value_named(elements, name).value_or(Element::other);
  if (open_.empty()) {
    if (kind != Element::graphml)
      throw LineError("this is XML, but no GraphML: it holds " + excerpt(name));
    return open_.push_back({kind});
  }
  const OpenElement parent = open_.back();
  const bool is_foreign = parent.kind >= Element::data || parent.kind == Element::other;
  if (is_foreign != (kind == Element::node_label)) kind = Element::other;
  const bool is_item = kind == Element::node || kind == Element::edge;
  if (is_item && parent.kind != Element::graph) {
    throw LineError(fmt::format("the <{}> is not directly inside a <graph>", name));
  }
  open_.push_back({kind, parent.has_arcs_by_default});

  const TagAttributes attributes{pairs};
  if (is_item) open_item(attributes, kind);
  if (kind == Element::data && (parent.kind == Element::node || parent.kind == Element::edge)) {
    const auto key = std::ranges::find(keys_, attributes["key"], &Key::id);
    if (key != keys_.end())
      open_value(*key, parent.kind == Element::node ? Owner::node : Owner::edge);
  }
  if (kind == Element::node_label && open_items_ > 0) open_value(drawn_label_, Owner::node);
  if (kind == Element::key && head_size_ == 0) add_key(attributes);
  if (kind == Element::default_value && parent.kind == Element::key && head_size_ == 0) {
    collect_text(&keys_.back().default_value);
  }
  if (kind == Element::graph) open_graph(attributes, parent.kind);
  if (kind == Element::hyperedge) throw LineError("a hyperedge has no place in a graph of pairs");
}

void GraphmlParser::close(const char* /*tag*/) {
  if (text_ != nullptr && open_.size() == text_depth_) {
    text_ = nullptr;
    XML_SetCharacterDataHandler(expat_.get(), nullptr);
  }
  if (open_.back().kind == Element::node) close_item(Owner::node);
  if (open_.back().kind == Element::edge) close_item(Owner::edge);
  open_.pop_back();
  if (open_.size() < 2) item_end_ = SIZE_MAX;
  if (open_.size() == 2 && open_.back().kind == Element::graph) item_end_ = end_of_tag();
}

void GraphmlParser::open_item(const TagAttributes& attributes, Element kind) {
  if (open_items_ == items_.size()) items_.emplace_back();
  OpenItem& item = items_[open_items_++];
  item.line = line();
  item.is_group = false;
  item.values.clear();
  const auto take_id = [&](const char* name, std::string& id) {
    id = attributes[name];
    if (id.empty()) throw LineError(fmt::format("the element has no {}", name));
    if (std::ranges::any_of(id, [](char byte) { return byte == '\n' || byte == '\r'; }))
      id = on_one_line(id);
  };
  if (kind == Element::node) return take_id("id", item.ids[0]);
  take_id("source", item.ids[0]);
  take_id("target", item.ids[1]);
  const std::string_view directed = attributes["directed"];
  item.is_arc = directed.empty() ? open_.back().has_arcs_by_default : is_true(directed);
}

/// The first value for a name counts, so the order is from the best source to the last resort.
void GraphmlParser::close_item(Owner owner) {
  const OpenItem& item = items_[--open_items_];
  for (const bool is_drawn : {false, true}) {
    for (const Value& value : item.values) {
      if ((value.key == &drawn_label_) == is_drawn)
        give_value(owner, *value.key, value.text, value.line);
    }
  }
  for (const Key& key : keys_) {
    if (!key.default_value.empty() &&
        (owner == Owner::node ? key.is_for_nodes : key.is_for_edges)) {
      give_value(owner, key, key.default_value, item.line);
    }
  }
  if (owner == Owner::edge)
    return found_->add_edge(item.line, item.ids[0], item.ids[1], item.is_arc);
  // A group without a name must not cost the nodes inside it theirs.
  if (item.is_group && item.values.empty()) give_value(owner, drawn_label_, item.ids[0], item.line);
  found_->add_node(item.line, item.ids[0]);
}

void GraphmlParser::give_value(Owner owner, const Key& key, std::string_view text,
                               std::size_t at_line) {
  const bool is_text = key.type == "string";
  // Blanks around a text are meant, unless it has been laid out on lines of its own.
  const bool has_lines = text.find_first_of("\r\n") != std::string_view::npos;
  const std::string joined = has_lines ? on_one_line(text) : "";
  if (has_lines || !is_text) text = trim(has_lines ? std::string_view(joined) : text);
  if (key.type == "boolean" && !text.empty()) text = is_true(text) ? "true" : "false";
  found_->set(owner, key.name, text, at_line, is_text ? Declared::text : Declared::nothing);
}

void GraphmlParser::add_key(const TagAttributes& attributes) {
  if (keys_.size() == 4 * max_attributes) {
    throw LineError(fmt::format("is past the limit of {} keys", keys_.size()));
  }
  const std::string_view owner = attributes["for"];
  const bool is_for_all = owner.empty() || owner == "all";
  keys_.push_back({std::string(attributes["id"]), on_one_line(attributes["attr.name"]),
                   std::string(attributes["attr.type"]), is_for_all || owner == "node",
                   is_for_all || owner == "edge"});
}

void GraphmlParser::open_graph(const TagAttributes& attributes, Element parent) {
  open_.back().has_arcs_by_default = lower_case(attributes["edgedefault"]) == "directed";
  if (parent == Element::node) items_[open_items_ - 1].is_group = true;
  if (parent != Element::graphml) return;  // A group's members join the one graph.
  if (head_size_ > 0) throw LineError("a second graph begins; give each its own file");
  head_size_ = item_end_ = end_of_tag();
  graph_id_ = attributes["id"];
  is_directed_by_default_ = open_.back().has_arcs_by_default;
}

void GraphmlParser::open_value(const Key& key, Owner owner) {
  if (text_ != nullptr || !found_->wants(owner, key.name)) return;
  collect_text(&items_[open_items_ - 1].values.emplace_back(Value{&key, line()}).text);
}

void GraphmlParser::collect_text(std::string* text) {
  text_ = text;
  text_depth_ = open_.size();
  XML_SetCharacterDataHandler(expat_.get(), handler<&GraphmlParser::add_text, const char*, int>);
}

void GraphmlParser::add_text(const char* text, int size) {
  if (text_->append(text, size).size() > max_line_length) {
    throw LineError("the text is longer than the limit of " + counted(max_line_length, "byte"));
  }
}

}  // namespace topoforge
