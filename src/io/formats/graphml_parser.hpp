#pragma once

#include <array>
#include <cstdint>
#include <exception>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "io/declared_graph.hpp"

struct XML_ParserStruct;  // NOLINT(readability-identifier-naming)

namespace topoforge {

/// expat, and what its events mean in GraphML. It is fed a document piece by piece.
class GraphmlParser {
 public:
  /// A byte-order mark outranks the declared encoding, which an editor leaves as it was.
  explicit GraphmlParser(bool had_mark);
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
  [[nodiscard]] bool is_numbered() const { return is_numbered_; }

  enum class Element { other, graphml, key, graph, node, edge, hyperedge, data };

 private:
  struct Attributes;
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

  template <auto Method, class... Arguments>
  static void handler(void* parser, Arguments... arguments);
  [[noreturn]] void fail_as_expat_did() const;
  [[nodiscard]] std::size_t end_of_tag() const;

  void open(const char* tag, const char** pairs);
  void close(const char* tag);
  void add_text(const char* text, int size);
  std::string_view id_in(const Attributes& attributes, const char* name, std::size_t slot);
  void add_edge(const Attributes& attributes);
  void add_key(const Attributes& attributes);
  void open_graph(const Attributes& attributes, Element parent);
  void open_data(std::string_view key);

  std::unique_ptr<XML_ParserStruct, void (*)(XML_ParserStruct*)> expat_;
  std::size_t bytes_given_ = 0;
  std::size_t bytes_parsed_ = 0;
  std::size_t head_size_ = 0;
  std::size_t item_end_ = SIZE_MAX;
  std::exception_ptr failure_;
  Declarations* found_ = nullptr;
  std::vector<OpenElement> open_;
  std::vector<OpenNode> nodes_;
  std::array<std::string, 2> joined_ids_;
  std::string name_key_;
  std::string block_key_;
  /// Where the text of the open element goes, if it is wanted.
  std::string* text_ = nullptr;
  bool is_directed_by_default_ = false;
  bool is_numbered_ = false;
};

}  // namespace topoforge
