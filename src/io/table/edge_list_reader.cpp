// Reads a delimited table once its layout is known. Threads parse pieces of it, and the pieces are
// joined in order, so that nodes are numbered as they first appear whatever the thread count. Then
// come the checks that need the whole file.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <numeric>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "io/attributes/attribute_names.hpp"
#include "io/formats/reader_parts.hpp"
#include "io/formats/readers.hpp"
#include "io/table/lookalike_labels.hpp"
#include "io/table/piece.hpp"
#include "io/table/sample.hpp"

namespace topoforge {
namespace {

/// Makes two nodes of a label that is both a source and a target.
void separate_sides(LoadedGraph& loaded) {
  Labels labels;
  std::vector<NodeId> left_node(loaded.labels.size(), no_node);
  std::vector<NodeId> right_node = left_node;
  const auto rename = [&](NodeId& node, std::vector<NodeId>& side, std::string_view prefix) {
    if (side[node] == no_node)
      side[node] = labels.add(std::string(prefix).append(loaded.labels[node]));
    node = side[node];
  };
  for (Edge& edge : loaded.graph.edges) {
    rename(edge.source, left_node, left_prefix);
    rename(edge.target, right_node, right_prefix);
  }
  loaded.labels = std::move(labels);
  loaded.graph.node_count = loaded.labels.size();
}

/// Each flagged edge takes one like it away, as in KONECT's dynamic graphs.
void apply_removals(LoadedGraph& loaded, std::span<const char> is_removal, bool directed) {
  std::array<std::vector<Edge>, 2> edges;
  for (std::size_t index = 0; index < is_removal.size(); ++index) {
    edges[is_removal[index]].push_back(canonical(loaded.graph.edges[index], directed));
  }
  for (auto& list : edges) std::ranges::sort(list);
  loaded.graph.edges.clear();
  std::ranges::set_difference(edges[0], edges[1], std::back_inserter(loaded.graph.edges));
  loaded.edge_attributes.clear();
  loaded.notes.push_back("took away " + counted(edges[1].size(), "edge") + " for rows with -1");
}

/// Takes back a first row `NODES EDGES`. It is known by being right about the rows below it, while
/// its second number is too high for a node and names none.
void drop_count_row(LoadedGraph& loaded) {
  constexpr std::size_t enough_edges = 10;
  EdgeList& graph = loaded.graph;
  if (graph.edges.size() <= enough_edges || graph.edges[0] != Edge{0, 1}) return;
  const std::span<const Edge> rest = std::span(graph.edges).subspan(1);
  const std::uint64_t nodes = parse_unsigned(loaded.labels[0]).value_or(0);
  const auto is_used = [&](NodeId node) {
    return std::ranges::any_of(
        rest, [&](Edge edge) { return edge.source == node || edge.target == node; });
  };
  if (parse_unsigned(loaded.labels[1]) != rest.size() || nodes >= rest.size() ||
      nodes + 2 < loaded.labels.size() || is_used(1)) {
    return;
  }
  loaded.notes.push_back(
      fmt::format("skipped '{} {}' as the counts of nodes and edges", nodes, rest.size()));
  std::vector<NodeId> kept(loaded.labels.size() - 2);
  std::iota(kept.begin(), kept.end(), 2);
  if (is_used(0)) kept.insert(kept.begin(), 0);
  keep_nodes(loaded, kept);
}

/// Only the whole file shows whether the first row was rightly taken for a header or for an edge.
void check_first_row(LoadedGraph& loaded, const TableLayout& layout, const std::string& file) {
  if (layout.is_header_guessed) {
    for (NodeId node = 0; node < loaded.labels.size(); ++node) {
      const std::string_view label = loaded.labels[node];
      for (const std::size_t end : {layout.columns.source, layout.columns.target}) {
        if (end >= layout.headings.size() || label != layout.headings[end]) continue;
        throw DataError(file, layout.header_line,
                        "looks like a header, but " + excerpt(label) +
                            " is also a node; give --header yes or no");
      }
    }
  }
  const std::span<const Edge> edges = loaded.graph.edges;
  if (layout.header_line > 0 || edges.size() < 2 || edges[0] != Edge{0, 1} ||
      is_numeric(loaded.labels[0]) || is_numeric(loaded.labels[1])) {
    return;
  }
  if (std::ranges::none_of(edges.subspan(1),
                           [](Edge edge) { return std::min(edge.source, edge.target) < 2; })) {
    loaded.notes.push_back(
        fmt::format("read the first row as an edge, though {} and {} have no other "
                    "(--header yes skips it)",
                    excerpt(loaded.labels[0]), excerpt(loaded.labels[1])));
  }
}

/// Our own files end in a line end. Without it the last field may have lost its end, unless it is a
/// node's number that no other starts with.
bool may_be_cut(std::string_view last_record, const EdgeListHeader& header, std::size_t columns) {
  const auto number = parse_unsigned(last_record.substr(last_record.find_last_of(" \t,;") + 1));
  const bool is_whole = header.is_numbered && columns == 2 && number &&
                        (*number == 0 || 10 * *number >= header.nodes);
  return !holds_no_data(last_record) && !is_whole;
}

std::string description_of(const TableLayout& layout) {
  if (layout.declared.own_header) return "topoforge edge list";
  constexpr Names<char, 5> tables{{{"edge list", blanks},
                                   {"CSV", ','},
                                   {"CSV with semicolons", ';'},
                                   {"tab-separated table", '\t'},
                                   {"table separated by |", '|'}}};
  const auto column = [&](std::size_t place) {
    const bool is_named = layout.header_line > 0 && place < layout.headings.size();
    return std::to_string(place + 1) + (is_named ? " " + excerpt(layout.headings[place]) : "");
  };
  return fmt::format(
      "{}, columns {} and {}, {}",
      layout.is_flow_log ? "flow log" : name_of(tables, layout.delimiter),
      column(layout.columns.source), column(layout.columns.target),
      layout.header_line > 0 ? fmt::format("header on line {}", layout.header_line) : "no header");
}

/// Joins the pieces of a table in order, and numbers their nodes.
class TableReader {
 public:
  TableReader(Input& input, const ReadOptions& options)
      : input_(input),
        options_(options),
        layout_(detect_layout(input, options)),
        whole_(first_piece()) {}

  LoadedGraph read() && {
    loaded_.notes = layout_.notes;
    loaded_.description = description_of(layout_);
    read_pieces();
    const TableDeclarations& declared = layout_.declared;
    if (loaded_.graph.edges.size() < declared.edges) {
      throw ends_early(input_, whole_.lines, loaded_.graph.edges.size(), declared.edges, "edges");
    }
    if (declared.own_header) add_declared_nodes(*declared.own_header);
    loaded_.labels = std::move(index_).take_labels();
    loaded_.graph.node_count = loaded_.labels.size();
    loaded_.graph.directed = declared.directed || layout_.is_flow_log;
    finish_attributes();
    note_rows_left_out();

    if (!declared.own_header)
      check_lookalike_labels(loaded_, !options_.columns.empty(), input_.name());
    if (layout_.direction_column) set_direction(loaded_, whole_.flags, options_);
    if (declared.is_bipartite) separate_sides(loaded_);
    if (declared.is_dynamic) apply_removals(loaded_, whole_.flags, declared.directed);
    if (declared.headings.empty() && !options_.has_header) {
      check_first_row(loaded_, layout_, input_.name());
      if (layout_.header_line == 0 && options_.columns.empty()) drop_count_row(loaded_);
    }
    if (declared.claims_direction && !options_.directed) {
      loaded_.notes.emplace_back(
          "its comment says 'Directed graph', as SNAP's undirected files do too "
          "(--directed keeps the direction)");
    }
    return std::move(loaded_);
  }

 private:
  [[nodiscard]] TablePiece first_piece() const {
    try {
      return {layout_, options_};
    } catch (const LineError& error) {
      throw DataError(input_.name(), std::max<std::size_t>(layout_.header_line, 1), error.what());
    }
  }

  void read_pieces() {
    const auto expected = static_cast<std::size_t>(1.125 * static_cast<double>(input_.size_hint()) /
                                                   std::max(layout_.line_length, 8.0));
    loaded_.graph.edges.reserve(expected);
    std::vector<TablePiece> pieces(pipeline_slots(input_), whole_);
    whole_.edge_attributes.values.reserve(expected);
    LineChunks chunks(input_, max_line_length, layout_.record_delimiters());
    std::size_t lines_to_skip = layout_.lines_to_skip;
    const auto load = [&](std::size_t slot) {
      if (!pieces[slot].load(chunks)) return false;
      lines_to_skip = pieces[slot].skip_lines(lines_to_skip);
      return true;
    };
    try {
      run_pipeline({.slots = pieces.size(),
                    .start = load,
                    .work = [&](std::size_t slot) { pieces[slot].parse(); },
                    .finish = [&](std::size_t slot) { join(pieces[slot]); }});
    } catch (const LineError& error) {
      throw DataError(input_.name(), whole_.lines, error.what());
    }
  }

  void join(TablePiece& piece) {
    const std::size_t line_offset = whole_.lines;
    whole_.lines += piece.lines;
    if (!piece.failure.empty()) throw LineError(piece.failure);
    const auto& header = layout_.declared.own_header;
    if (header && may_be_cut(piece.unended_record, *header, layout_.headings.size())) {
      throw LineError(
          "the file seems to be cut inside its last line; if that is whole, end it with a line "
          "end");
    }
    for (const auto tally :
         {&TablePiece::other_records, &TablePiece::wide_comments, &TablePiece::overfull_rows}) {
      (whole_.*tally).add(line_offset + (piece.*tally).first_line, (piece.*tally).rows);
    }
    whole_.node_attributes.values.take(piece.node_attributes.values, described_.size(),
                                       line_offset);
    std::ranges::copy(index_.resolve(piece.described), std::back_inserter(described_));
    Buffer<Edge>& edges = loaded_.graph.edges;
    whole_.edge_attributes.values.take(piece.edge_attributes.values, edges.size(), line_offset);
    whole_.flags.insert(whole_.flags.end(), piece.flags.begin(), piece.flags.end());
    append_edges(edges, index_.resolve(piece.ends));
    index_.resolve(piece.isolated);
    check_size(index_.labels().size(), edges.size());
  }

  void add_declared_nodes(const EdgeListHeader& header) {
    check_isolated_nodes(input_, layout_.declared.header_line, header.nodes,
                         loaded_.graph.edges.size(), options_);
    for (std::size_t number = 0; index_.labels().size() < header.nodes; ++number) {
      index_.resolve(fmt::format_int(number).c_str());
    }
    loaded_.is_numbered = header.is_numbered;
  }

  void finish_attributes() {
    loaded_.edge_attributes =
        std::move(whole_.edge_attributes.values).finish(loaded_.graph.edges.size(), input_.name());
    loaded_.node_attributes =
        std::move(whole_.node_attributes.values).finish(described_.size(), input_.name());
    if (!loaded_.node_attributes.empty()) {
      std::vector<Count> row_of(loaded_.labels.size(), no_node);
      for (Count row = 0; row < described_.size(); ++row) row_of[described_[row]] = row;
      for (Attribute& attribute : loaded_.node_attributes) attribute.select(row_of);
    }
    if (!layout_.declared.own_header) move_end_columns_to_nodes(loaded_);
  }

  void note_rows_left_out() {
    const auto note = [&](const RowTally& tally, std::string_view verb, std::string_view noun,
                          std::string_view cause) {
      if (tally.rows == 0) return;
      loaded_.notes.push_back(fmt::format("{} {} {} (first on line {})", verb,
                                          counted(tally.rows, noun), cause, tally.first_line));
    };
    note(whole_.other_records, "passed over", "record", "without a flow between hosts");
    note(whole_.wide_comments, "passed over", "comment", "as wide as the data");
    note(whole_.overfull_rows, "left out the attributes of", "row",
         "with more fields than headings");
  }

  Input& input_;
  const ReadOptions& options_;
  TableLayout layout_;
  /// The sum of the pieces so far, but for their labels.
  TablePiece whole_;
  LabelIndex index_;
  std::vector<NodeId> described_;
  LoadedGraph loaded_;
};

}  // namespace

LoadedGraph read_edge_list(Input& input, const ReadOptions& options) {
  return TableReader(input, options).read();
}

}  // namespace topoforge
