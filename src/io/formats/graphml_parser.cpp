#include "io/formats/graphml_parser.hpp"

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

constexpr Names<Element, 7> elements{{{"edge", Element::edge},
                                      {"data", Element::data},
                                      {"node", Element::node},
                                      {"key", Element::key},
                                      {"graph", Element::graph},
                                      {"hyperedge", Element::hyperedge},
                                      {"graphml", Element::graphml}}};

}  // namespace

struct GraphmlParser::Attributes {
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

GraphmlParser::GraphmlParser(bool had_mark)
    : expat_(XML_ParserCreate(had_mark ? "UTF-8" : nullptr), XML_ParserFree) {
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
  if (parent.kind == Element::other || parent.kind == Element::data) kind = Element::other;
  if ((kind == Element::node || kind == Element::edge) && parent.kind != Element::graph) {
    throw LineError(fmt::format("the <{}> is not directly inside a <graph>", name));
  }
  open_.push_back({kind, parent.has_arcs_by_default});

  const Attributes attributes{pairs};
  if (kind == Element::edge) add_edge(attributes);
  if (kind == Element::node) nodes_.push_back({line(), std::string(id_in(attributes, "id", 0))});
  if (kind == Element::key && head_size_ == 0) add_key(attributes);
  if (kind == Element::graph) open_graph(attributes, parent.kind);
  if (kind == Element::data && parent.kind == Element::node) open_data(attributes["key"]);
  if (kind == Element::hyperedge) throw LineError("a hyperedge has no place in a graph of pairs");
}

void GraphmlParser::close(const char* /*tag*/) {
  if (open_.back().kind == Element::node) {
    const OpenNode& node = nodes_.back();
    found_->add_node(node.line, node.id, trim(on_one_line(node.name)), trim(node.block));
    nodes_.pop_back();
  } else if (open_.back().kind == Element::data && std::exchange(text_, nullptr) != nullptr) {
    XML_SetCharacterDataHandler(expat_.get(), nullptr);
  }
  open_.pop_back();
  if (open_.size() < 2) item_end_ = SIZE_MAX;
  if (open_.size() == 2 && open_.back().kind == Element::graph) item_end_ = end_of_tag();
}

void GraphmlParser::add_text(const char* text, int size) {
  if (text_->append(text, size).size() > max_line_length) {
    throw LineError("the label is longer than the limit of " + counted(max_line_length, "byte"));
  }
}

/// The id lasts until `slot` is used again.
std::string_view GraphmlParser::id_in(const Attributes& attributes, const char* name,
                                      std::size_t slot) {
  std::string_view id = attributes[name];
  if (std::ranges::any_of(id, [](char byte) { return byte == '\n' || byte == '\r'; })) {
    id = joined_ids_[slot] = on_one_line(id);
  }
  if (id.empty()) throw LineError(fmt::format("the element has no {}", name));
  return id;
}

void GraphmlParser::add_edge(const Attributes& attributes) {
  const std::string_view directed = attributes["directed"];
  found_->add_edge(line(), id_in(attributes, "source", 0), id_in(attributes, "target", 1),
                   directed.empty() ? open_.back().has_arcs_by_default
                                    : lower_case(directed) == "true" || directed == "1");
}

void GraphmlParser::add_key(const Attributes& attributes) {
  if (attributes["for"] == "edge" || attributes["for"] == "graph") return;
  const std::string name = lower_case(attributes["attr.name"]);
  if (name == "label" || (name == "name" && name_key_.empty())) name_key_ = attributes["id"];
  if (name == "block") block_key_ = attributes["id"];
}

void GraphmlParser::open_graph(const Attributes& attributes, Element parent) {
  open_.back().has_arcs_by_default = lower_case(attributes["edgedefault"]) == "directed";
  if (parent != Element::graphml) return;  // A group, whose members join the one graph.
  if (head_size_ > 0) throw LineError("a second graph begins; give each its own file");
  head_size_ = item_end_ = end_of_tag();
  is_numbered_ = attributes["id"] == "numbered";
  is_directed_by_default_ = open_.back().has_arcs_by_default;
}

void GraphmlParser::open_data(std::string_view key) {
  if (key.empty() || (key != name_key_ && key != block_key_)) return;
  text_ = key == name_key_ ? &nodes_.back().name : &nodes_.back().block;
  XML_SetCharacterDataHandler(expat_.get(), handler<&GraphmlParser::add_text, const char*, int>);
}

}  // namespace topoforge
