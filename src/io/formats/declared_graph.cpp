#include "io/formats/declared_graph.hpp"

#include <array>
#include <utility>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "io/formats/reader_parts.hpp"
#include "io/stream/lines.hpp"
#include "io/table/fields.hpp"

namespace topoforge {
namespace {

/// Names and blocks are read even where no attributes are.
constexpr std::array<std::string_view, 3> needed_node_keys{"label", "name", "block"};

/// Whole lines on their way to declarations. Its lines count from its start.
struct Piece {
  void parse(const LineParser& parse_line) {
    found.clear();
    try {
      for (lines = 0; !text.empty();) {
        const std::string_view line = without_mark(take_line(text));
        ++lines;
        check_line(line);
        if (!holds_no_data(line)) parse_line(line, lines, found);
      }
    } catch (const LineError& error) {
      failure = error.what();
    }
    found.prepare();
  }

  Declarations found;
  Buffer<char> storage;
  std::string_view text;
  std::size_t lines = 0;
  std::string failure;
};

}  // namespace

Declarations::Declarations(const ReadOptions& options, bool is_flow_log)
    : node_values_(options, {.owner = Owner::node, .needed_keys = needed_node_keys}),
      edge_values_(options, {Owner::edge, is_flow_log}) {}

void Declarations::set(Owner owner, std::string_view key, std::string_view text, std::size_t line,
                       Declared declared) {
  AttributeReader& values = values_of(owner);
  values.set(values.column(key), owner == Owner::node ? nodes_ : items_.size() - nodes_, text, line,
             declared);
}

void Declarations::add_node(std::size_t line, std::string_view id) {
  items_.push_back({line, Kind::node});
  ++nodes_;
  ids_.add(id);
}

void Declarations::add_edge(std::size_t line, std::string_view source, std::string_view target,
                            bool is_arc) {
  items_.push_back({line, is_arc ? Kind::arc : Kind::edge});
  ids_.add(source);
  ids_.add(target);
}

void Declarations::clear() {
  items_.clear();
  nodes_ = 0;
  ids_.clear();
  node_values_.clear();
  edge_values_.clear();
}

LineParser on_words(WordParser parse) {
  return [parse = std::move(parse)](std::string_view text, std::size_t line, Declarations& found) {
    thread_local FieldSplitter splitter(blanks, false);
    parse(splitter.split(text), line, found);
  };
}

void DeclaredGraph::add(Declarations& stretch, std::size_t line_offset) {
  try {
    whole_.node_values_.take(stretch.node_values_, whole_.nodes_, line_offset);
    whole_.edge_values_.take(stretch.edge_values_, edges_.size(), line_offset);
    check_size(nodes_.size(), edges_.size());
  } catch (const LineError& error) {
    throw DataError(file_, error.what());
  }
  const NodeId* next = index_.resolve(stretch.hashed_ids_).data();
  for (const auto [own_line, kind] : stretch.items_) {
    const std::size_t line = own_line + line_offset;
    const auto take_node = [&] {
      if (*next == nodes_.size()) nodes_.push_back({.first_line = line});
      return *next++;
    };
    const NodeId node = take_node();
    if (kind != Declarations::Kind::node) {
      edges_.push_back({node, take_node()});
      is_arc_.push_back(static_cast<char>(kind == Declarations::Kind::arc));
      continue;
    }
    if (nodes_[node].row != no_node) fail(line, node, " is declared twice");
    nodes_[node].row = static_cast<Count>(whole_.nodes_++);
  }
}

std::size_t DeclaredGraph::read_lines(Input& input, LineOrder order, const LineParser& parse) {
  std::vector<Piece> pieces(pipeline_slots(input), Piece{whole_});
  LineChunks chunks(input);
  std::size_t lines = 0;
  const auto load = [&](std::size_t slot) {
    Piece& piece = pieces[slot];
    piece.text = chunks.next(piece.storage);
    if (piece.text.empty()) return false;
    if (order == LineOrder::as_written) piece.parse(parse);
    return true;
  };
  const auto work = [&](std::size_t slot) {
    if (order == LineOrder::any) pieces[slot].parse(parse);
  };
  const auto join = [&](std::size_t slot) {
    Piece& piece = pieces[slot];
    if (!piece.failure.empty()) throw DataError(file_, lines + piece.lines, piece.failure);
    add(piece.found, std::exchange(lines, lines + piece.lines));
  };
  run_pipeline({.slots = pieces.size(), .start = load, .work = work, .finish = join});
  return std::max<std::size_t>(lines, 1);
}

LoadedGraph DeclaredGraph::finish(Nodes nodes) && {
  std::vector<Count> row_of;
  for (NodeId node = 0; node < nodes_.size(); ++node) {
    if (nodes_[node].row == no_node && nodes == Nodes::must_be_declared) {
      fail(nodes_[node].first_line, node, " is not declared");
    }
    row_of.push_back(nodes_[node].row);
  }
  LoadedGraph loaded{
      .labels = std::move(index_).take_labels(),
      .node_attributes = std::move(whole_.node_values_).finish(whole_.nodes_, file_),
      .edge_attributes = std::move(whole_.edge_values_).finish(edges_.size(), file_)};
  loaded.graph = {.node_count = loaded.labels.size(), .edges = std::move(edges_)};
  for (Attribute& attribute : loaded.node_attributes) attribute.select(row_of);
  set_direction(loaded, is_arc_, options_);
  return loaded;
}

void DeclaredGraph::fail(std::size_t line, NodeId node, const char* cause) const {
  throw DataError(file_, line, "node " + excerpt(index_.labels()[node]) + cause);
}

}  // namespace topoforge
