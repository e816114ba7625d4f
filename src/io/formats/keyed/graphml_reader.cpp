// XML can only be parsed in order, but the children of <graph> do not depend on each other. So the
// text is cut where one seems to end, and each piece goes to a parser that has seen only the head.
// Its result stands if the main parser is between two children, and the piece ended between two.
// Any other piece, and so any fault, is left to the main parser.

#include <memory>

#include "base/parallel.hpp"
#include "io/attributes/attribute_names.hpp"
#include "io/formats/keyed/graphml_parser.hpp"
#include "io/formats/readers.hpp"
#include "io/stream/lines.hpp"
#include "topoforge/error.hpp"

namespace topoforge {
namespace {

struct Piece {
  explicit Piece(const ReadOptions& options) : found(options) {}

  std::string text;
  Declarations found;
  /// Null unless it has parsed the piece.
  std::unique_ptr<GraphmlParser> parser;
  /// Its line at the start of the piece.
  std::size_t first_line = 0;
};

/// The end of the tag before the last node or edge, or else of the text.
std::size_t likely_item_end(std::string_view text) {
  for (std::size_t place = text.rfind('<'); place != std::string_view::npos && place > 0;
       place = text.rfind('<', place - 1)) {
    if (text.substr(place).starts_with("<edge ") || text.substr(place).starts_with("<node ")) {
      const std::size_t end = text.rfind('>', place);
      return end == std::string_view::npos ? text.size() : end + 1;
    }
  }
  return text.size();
}

/// Leaves the input at its first tag and in UTF-8. Returns the lines passed.
std::size_t start_document(Input& input) {
  // XML allows nothing before its declaration, but pasted text often has empty lines there.
  std::string_view start = input.peek(1 << 12);
  std::string margin(start.substr(0, start.find_first_not_of(" \t\r\n")));
  input.read(margin);
  start = input.peek(1 << 8);
  const std::string_view declaration =
      start.starts_with("<?xml") ? start.substr(0, start.find('>')) : "";
  if (const std::size_t open = declaration.find_first_of("\"'", declaration.find("encoding"));
      open != std::string_view::npos) {
    const std::string_view rest = declaration.substr(open + 1);
    input.declare_encoding(std::string(rest.substr(0, rest.find_first_of("\"'/"))));
  }
  return count_line_ends(margin);
}

class GraphmlReader {
 public:
  GraphmlReader(Input& input, const ReadOptions& options)
      : input_(input), other_lines_(start_document(input)), graph_(input.name(), options) {}

  LoadedGraph read(const ReadOptions& options) {
    std::vector<Piece> pieces;
    while (pieces.size() < pipeline_slots(input_)) pieces.emplace_back(options);
    load(pieces[0]);
    join(pieces[0]);
    if (pieces.size() > 2) head_ = pieces[0].text.substr(0, main_parser_.head_size());
    run_pipeline({.slots = pieces.size(),
                  .start = [&](std::size_t slot) { return load(pieces[slot]); },
                  .work = [&](std::size_t slot) { parse_ahead(pieces[slot]); },
                  .finish = [&](std::size_t slot) { join(pieces[slot]); }});
    parse_in_order({}, true, pieces[0].found);
    LoadedGraph loaded = std::move(graph_).finish();
    if (loaded.graph.edges.empty()) loaded.graph.directed = main_parser_.is_directed_by_default();
    loaded.is_numbered = main_parser_.graph_id() == "numbered";
    if (!loaded.is_numbered && main_parser_.graph_id() != "named") take_names(loaded, naming_keys);
    return loaded;
  }

 private:
  bool load(Piece& piece) {
    piece.text = std::move(rest_);
    const std::size_t held = piece.text.size();
    piece.text.resize(held + chunk_size_);
    const std::size_t count = input_.read(std::span(piece.text).subspan(held));
    piece.text.resize(held + count);
    const std::size_t end = count < chunk_size_ ? piece.text.size() : likely_item_end(piece.text);
    rest_ = piece.text.substr(end);
    piece.text.resize(end);
    return !piece.text.empty();
  }

  void parse_ahead(Piece& piece) const {
    if (head_.empty()) return;
    piece.found.clear();
    try {
      if (!piece.parser) {
        piece.parser = std::make_unique<GraphmlParser>();
        piece.parser->parse(head_, false, piece.found);
      }
      piece.first_line = piece.parser->line();
      piece.parser->parse(piece.text, false, piece.found);
      if (piece.parser->is_between_items()) return piece.found.prepare();
    } catch (const LineError&) {
      // Either the cut was wrong, or the main parser will come upon the fault.
    }
    piece.parser.reset();
  }

  void join(Piece& piece) {
    if (!piece.parser || !main_parser_.is_between_items())
      return parse_in_order(piece.text, false, piece.found);
    graph_.add(piece.found, other_lines_ + main_parser_.line() - piece.first_line);
    other_lines_ += piece.parser->line() - piece.first_line;
  }

  void parse_in_order(std::string_view text, bool is_last, Declarations& found) {
    found.clear();
    try {
      main_parser_.parse(text, is_last, found);
    } catch (const LineError& error) {
      throw DataError(input_.name(), other_lines_ + main_parser_.line(), error.what());
    }
    found.prepare();
    graph_.add(found, other_lines_);
  }

  Input& input_;
  /// Those that the main parser has not seen.
  std::size_t other_lines_;
  std::size_t chunk_size_ = chunk_size(input_);
  std::string rest_;
  /// Empty if no pieces are parsed ahead.
  std::string head_;
  GraphmlParser main_parser_;
  DeclaredGraph graph_;
};

}  // namespace

/// Any XML, so that the reader can say what it is. Labels such as `<a>` and `<http://a/>` are none.
bool is_graphml(Input& /*input*/, const FileStart& start) {
  const std::string_view first_word =
      std::string_view(start.words).substr(0, start.words.find_first_of("=>"));
  if (!first_word.starts_with('<') || starts_with_any(first_word, {"<?", "<!"}))
    return first_word.starts_with('<');
  const auto has = [&](std::string_view text) {
    return start.bytes.find(text) != std::string::npos;
  };
  return first_word.find("://") == std::string_view::npos &&
         (has("</") || has("/>") || has("xmlns") || has("graphml"));
}

LoadedGraph read_graphml(Input& input, const ReadOptions& options) {
  return GraphmlReader(input, options).read(options);
}

}  // namespace topoforge
