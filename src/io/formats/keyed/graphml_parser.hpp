#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <exception>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "io/formats/declared_graph.hpp"

struct XML_ParserStruct;  // NOLINT(readability-identifier-naming)

namespace topoforge {

/// expat, and what its events mean in GraphML. It is fed a document piece by piece.
class GraphmlParser {
 public:
  /// The text must be UTF-8, whatever it declares.
  GraphmlParser();
  GraphmlParser(const GraphmlParser&) = delete;
  GraphmlParser& operator=(const GraphmlParser&) = delete;
  ~GraphmlParser() = default;

  /// Throws a LineError about line(), after which the parser is spent.
  void parse(std::string_view bytes, bool is_last, Declarations& found);

  [[nodiscard]] std::size_t line() const;
  /// The bytes up to the end of the `<graph>` tag, or 0 before that.
  [[nodiscard]] std::size_t head_size() const { return head_size_; }
  /// Whether the bytes so far end with a child of `<graph>`, or with the head.
  [[nodiscard]] bool is_between_items() const { return item_end_ == bytes_given_; }
  [[nodiscard]] bool is_directed_by_default() const { return is_directed_by_default_; }
  /// That of the outermost graph.
  [[nodiscard]] const std::string& graph_id() const { return graph_id_; }

  enum class Element {
    other,
    graphml,
    key,
    graph,
    node,
    edge,
    hyperedge,
    data,
    default_value,
    node_label
  };

 private:
  struct TagAttributes;
  struct Key {
    std::string id;
    std::string name;
    std::string type;
    bool is_for_nodes;
    bool is_for_edges;
    std::string default_value;
  };
  struct Value {
    const Key* key;
    std::size_t line;
    std::string text;
  };
  /// A node or an edge is handed on when it closes, with its values. Others may open inside it.
  struct OpenItem {
    std::size_t line = 0;
    std::array<std::string, 2> ids;
    bool is_arc = false;
    bool is_group = false;
    std::vector<Value> values;
  };
  struct OpenElement {
    Element kind;
    /// That of the innermost graph.
    bool has_arcs_by_default = false;
  };

  template <auto Method, class... Arguments>
  static void handler(void* parser, Arguments... arguments);
  [[noreturn]] void fail_as_expat_did() const;
  [[nodiscard]] std::size_t end_of_tag() const;

  void open(const char* tag, const char** pairs);
  void close(const char* tag);
  void add_text(const char* text, int size);
  void open_item(const TagAttributes& attributes, Element kind);
  void close_item(Owner owner);
  void give_value(Owner owner, const Key& key, std::string_view text, std::size_t at_line);
  void add_key(const TagAttributes& attributes);
  void open_graph(const TagAttributes& attributes, Element parent);
  void open_value(const Key& key, Owner owner);
  void collect_text(std::string* text);

  std::unique_ptr<XML_ParserStruct, void (*)(XML_ParserStruct*)> expat_;
  std::size_t bytes_given_ = 0;
  std::size_t bytes_parsed_ = 0;
  std::size_t head_size_ = 0;
  std::size_t item_end_ = SIZE_MAX;
  std::exception_ptr failure_;
  Declarations* found_ = nullptr;
  std::vector<OpenElement> open_;
  /// The first open_items_ are open. The rest are kept for their memory.
  std::deque<OpenItem> items_;
  std::size_t open_items_ = 0;
  std::deque<Key> keys_;
  /// yEd keeps a node's name inside its drawing.
  Key drawn_label_{.name = "label", .type = "string"};
  /// Where the text of the open element goes, if it is wanted.
  std::string* text_ = nullptr;
  std::size_t text_depth_ = 0;
  bool is_directed_by_default_ = false;
  std::string graph_id_;
};

}  // namespace topoforge
