#include <expat.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <exception>
#include <memory>
#include <utility>

#include "topoforge/base/error.hpp"
#include "topoforge/base/text.hpp"
#include "topoforge/io/declared_graph.hpp"
#include "topoforge/io/lines.hpp"
#include "topoforge/io/readers.hpp"

namespace topoforge {
namespace {

/// expat holds a tag or comment whole, and scans it again with each piece that is added.
constexpr std::size_t max_tag_length = 16 << 20;

enum class Element { other, graphml, key, graph, node, edge, hyperedge, data };

constexpr Names<Element, 7> elements{{{"edge", Element::edge},
                                      {"data", Element::data},
                                      {"node", Element::node},
                                      {"key", Element::key},
                                      {"graph", Element::graph},
                                      {"hyperedge", Element::hyperedge},
                                      {"graphml", Element::graphml}}};

struct Attributes {
  const char** pairs;

  /// Empty if there is none.
  std::string_view operator[](const char* name) const {
    for (const char** pair = pairs; *pair != nullptr; pair += 2) {
      if (**pair == *name && std::strcmp(*pair, name) == 0) return pair[1];
    }
    return {};
  }
};

class GraphmlParser {
 public:
  /// A byte-order mark outranks the declared encoding, which an editor leaves as it was.
  explicit GraphmlParser(Input& input)
      : input_(input),
        chunk_size_(static_cast<int>(chunk_size(input))),
        expat_(XML_ParserCreate(input.had_mark() ? "UTF-8" : nullptr), XML_ParserFree) {
    if (!expat_) throw std::bad_alloc();
    XML_SetUserData(expat_.get(), this);
    XML_SetElementHandler(expat_.get(), handler<&GraphmlParser::open, const char*, const char**>,
                          handler<&GraphmlParser::close, const char*>);
    // XML allows nothing before its declaration, but pasted text often has empty lines there.
    const std::string_view start = input.peek(1 << 12);
    std::string margin(start.substr(0, start.find_first_not_of(" \t\r\n")));
    margin_lines_ = count_line_ends(margin);
    input.read(margin);
  }

  /// False once the file has ended.
  bool parse_more(Declarations& found) {
    found_ = &found;
    char* buffer = static_cast<char*>(XML_GetBuffer(expat_.get(), chunk_size_));
    if (buffer == nullptr) throw std::bad_alloc();
    const auto count = static_cast<int>(input_.read({buffer, buffer + chunk_size_}));
    const bool is_last = count < chunk_size_;
    bytes_given_ += count;
    if (XML_ParseBuffer(expat_.get(), count, is_last) != XML_STATUS_OK) fail_as_expat_did();
    bytes_parsed_ = std::max(bytes_parsed_, XML_GetCurrentByteIndex(expat_.get()));
    if (bytes_given_ - bytes_parsed_ > XML_Index{max_tag_length}) {
      fail("a tag or comment is longer than the limit of " + counted(max_tag_length, "byte"));
    }
    if (is_last && !has_graph_) fail("there is no <graph> element");
    return !is_last;
  }

  bool is_directed_by_default = false;

 private:
  struct OpenNode {
    std::size_t line;
    std::string id;
    std::string name;
    std::string block;
  };
  struct OpenElement {
    Element kind;
    /// That of the innermost graph.
    bool has_arcs_by_default = false;
  };

  /// An exception must not pass through expat, which is C.
  template <auto Method, class... Arguments>
  static void handler(void* parser, Arguments... arguments) {
    auto& self = *static_cast<GraphmlParser*>(parser);
    try {
      if (!self.failure_) (self.*Method)(arguments...);
    } catch (...) {
      self.failure_ = std::current_exception();
      XML_StopParser(self.expat_.get(), XML_FALSE);
    }
  }

  [[nodiscard]] std::size_t line() const {
    return margin_lines_ + XML_GetCurrentLineNumber(expat_.get());
  }

  [[noreturn]] void fail(const std::string& cause) const {
    throw DataError(input_.name(), line(), cause);
  }

  [[noreturn]] void fail_as_expat_did() const {
    if (failure_) std::rethrow_exception(failure_);
    switch (const XML_Error error = XML_GetErrorCode(expat_.get())) {
      case XML_ERROR_NO_ELEMENTS:
      case XML_ERROR_UNCLOSED_TOKEN:
      case XML_ERROR_UNCLOSED_CDATA_SECTION:
      case XML_ERROR_PARTIAL_CHAR:
        fail("the file ends before </graphml>");
      case XML_ERROR_INVALID_TOKEN:
        fail(
            "this is not well-formed XML: a stray < or &, or a byte that is not in the declared "
            "encoding (UTF-8 unless it says otherwise)");
      default:
        fail(std::string("this is not well-formed XML: ") + XML_ErrorString(error));
    }
  }

  void open(const char* tag, const char** pairs) {
    if (open_.size() == max_nesting) {
      fail(fmt::format("elements are nested past the limit of {}", max_nesting));
    }
    std::string_view name = tag;
    name.remove_prefix(name.find(':') + 1);
    Element kind = value_named(elements, name).value_or(Element::other);
    if (open_.empty()) {
      if (kind != Element::graphml) fail("this is XML, but no GraphML: it holds " + excerpt(name));
      return open_.push_back({kind});
    }
    const OpenElement parent = open_.back();
    if (parent.kind == Element::other || parent.kind == Element::data) kind = Element::other;
    open_.push_back({kind, parent.has_arcs_by_default});

    const Attributes attributes{pairs};
    if (kind == Element::edge) add_edge(attributes);
    if (kind == Element::node) nodes_.push_back({line(), std::string(id_in(attributes, "id", 0))});
    if (kind == Element::key) add_key(attributes);
    if (kind == Element::graph) open_graph(attributes, parent.kind);
    if (kind == Element::data && parent.kind == Element::node) open_data(attributes["key"]);
    if (kind == Element::hyperedge) fail("a hyperedge has no place in a graph of pairs");
  }

  void close(const char* /*tag*/) {
    if (open_.back().kind == Element::node) {
      const OpenNode& node = nodes_.back();
      found_->add_node(node.line, node.id, trim(on_one_line(node.name)), trim(node.block));
      nodes_.pop_back();
    } else if (std::exchange(text_, nullptr) != nullptr) {
      XML_SetCharacterDataHandler(expat_.get(), nullptr);
    }
    open_.pop_back();
  }

  /// The id lasts until `slot` is used again.
  std::string_view id_in(const Attributes& attributes, const char* name, std::size_t slot) {
    const std::string_view id = attributes[name];
    if (id.empty()) fail(fmt::format("the element has no {}", name));
    const auto is_line_end = [](char byte) { return byte == '\n' || byte == '\r'; };
    return std::ranges::none_of(id, is_line_end) ? id : joined_ids_[slot] = on_one_line(id);
  }

  void add_edge(const Attributes& attributes) {
    const std::string_view directed = attributes["directed"];
    found_->add_edge(line(), id_in(attributes, "source", 0), id_in(attributes, "target", 1),
                     directed.empty() ? open_.back().has_arcs_by_default
                                      : lower_case(directed) == "true" || directed == "1");
  }

  void add_key(const Attributes& attributes) {
    if (attributes["for"] == "edge" || attributes["for"] == "graph") return;
    const std::string name = lower_case(attributes["attr.name"]);
    if (name == "label" || (name == "name" && name_key_.empty())) name_key_ = attributes["id"];
    if (name == "block") block_key_ = attributes["id"];
  }

  void open_graph(const Attributes& attributes, Element parent) {
    open_.back().has_arcs_by_default = lower_case(attributes["edgedefault"]) == "directed";
    if (parent != Element::graphml) return;  // A group, whose members join the one graph.
    if (std::exchange(has_graph_, true)) fail("a second graph begins; give each its own file");
    is_directed_by_default = open_.back().has_arcs_by_default;
  }

  void open_data(std::string_view key) {
    if (key.empty() || (key != name_key_ && key != block_key_)) return;
    text_ = key == name_key_ ? &nodes_.back().name : &nodes_.back().block;
    XML_SetCharacterDataHandler(expat_.get(), handler<&GraphmlParser::add_text, const char*, int>);
  }

  void add_text(const char* text, int size) {
    if (text_->append(text, size).size() > max_line_length) {
      fail("the label is longer than the limit of " + counted(max_line_length, "byte"));
    }
  }

  Input& input_;
  int chunk_size_;
  std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> expat_;
  std::size_t margin_lines_ = 0;
  XML_Index bytes_given_ = 0;
  XML_Index bytes_parsed_ = 0;
  std::exception_ptr failure_;
  Declarations* found_ = nullptr;
  std::vector<OpenElement> open_;
  std::vector<OpenNode> nodes_;
  std::array<std::string, 2> joined_ids_;
  std::string name_key_;
  std::string block_key_;
  /// Where the text of the open element goes, if it is wanted.
  std::string* text_ = nullptr;
  bool has_graph_ = false;
};

}  // namespace

LoadedGraph read_graphml(Input& input, const ReadOptions& options) {
  GraphmlParser parser(input);
  LoadedGraph loaded = read_declared_graph(
      input, options, [&](Declarations& found) { return parser.parse_more(found); });
  if (loaded.graph.edges.empty()) loaded.graph.directed = parser.is_directed_by_default;
  return loaded;
}

}  // namespace topoforge
