#include <fmt/format.h>

#include <utility>

#include "base/text.hpp"
#include "io/formats/readers.hpp"
#include "io/number_rows.hpp"
#include "io/reader_parts.hpp"
#include "io/table/fields.hpp"

namespace topoforge {
namespace {

enum class Section { none, vertices, arcs, edges, arc_lists, edge_lists, matrix, skipped };

constexpr Names<Section, 5> edge_sections{{{"*arcs", Section::arcs},
                                           {"*edges", Section::edges},
                                           {"*arcslist", Section::arc_lists},
                                           {"*edgeslist", Section::edge_lists},
                                           {"*matrix", Section::matrix}}};

/// The second word of `1 "New York" 0.5 0.2`. Pajek knows no escapes.
std::string_view name_in(std::string_view line) {
  line = trim(line);
  line = trim(line.substr(std::min(line.find_first_of(" \t"), line.size())));
  if (!line.starts_with('"')) return line.substr(0, line.find_first_of(" \t"));
  const std::size_t close = line.find('"', 1);
  if (close == std::string_view::npos) {
    throw LineError("the quote at " + excerpt(line) + " is not closed");
  }
  return line.substr(1, close - 1);
}

class PajekParser {
 public:
  void add(const NumberRow& row) {
    if (row.is_blank_or_comment()) return;
    if (row.numbers[0] == no_number && trim(row.text).starts_with('*')) return start_section(row);
    switch (section_) {
      case Section::none:
        throw LineError(excerpt(row.text) + " comes before *Vertices");
      case Section::vertices:
        named_nodes_.push_back(row.node_at(0, nodes_));
        names_.add(name_in(row.text));
        return;
      case Section::arcs:
        return add_edges(arcs_, row, 2);
      case Section::edges:
        return add_edges(edges_, row, 2);
      case Section::arc_lists:
        return add_edges(arcs_, row, row.numbers.size());
      case Section::edge_lists:
        return add_edges(edges_, row, row.numbers.size());
      case Section::matrix:
        return add_matrix_cells(row);
      case Section::skipped:
        return;
    }
  }

  LoadedGraph finish(const Input& input, std::size_t last_line, const ReadOptions& options) {
    if (!has_edge_section_) {
      throw DataError(input.name(), last_line, "ends before any *Edges or *Arcs");
    }
    if (section_ == Section::matrix && cells_ < matrix_cells()) {
      throw ends_early(input, last_line, cells_, matrix_cells(), "cells");
    }
    check_isolated_nodes(input, vertices_line_, nodes_, arcs_.size() + edges_.size(), options);
    LoadedGraph loaded{.graph = mixed_graph(std::move(arcs_), std::move(edges_), options),
                       .labels = names_in_order()};
    if (loaded.labels.size() < nodes_) add_numbered_labels(loaded.labels, 1, nodes_);
    return loaded;
  }

 private:
  void start_section(const NumberRow& row) {
    if (section_ == Section::matrix && cells_ < matrix_cells()) {
      throw LineError(fmt::format("the matrix above has {} of {} cells", cells_, matrix_cells()));
    }
    const std::string_view line = trim(row.text);
    const std::string word = lower_case(line.substr(0, line.find_first_of(" \t:")));
    if (const auto section = value_named(edge_sections, word)) {
      if (vertices_line_ == 0) throw LineError(excerpt(line) + " comes before *Vertices");
      section_ = *section;
      has_edge_section_ = true;
      cells_ = 0;
    } else if (word != "*network" && word != "*vertices") {
      section_ = Section::skipped;  // A project's partitions and vectors, each with *Vertices.
    } else if (word == "*vertices" && vertices_line_ == 0) {
      start_vertices(row);
    } else if (vertices_line_ != 0 && (word == "*network" || section_ != Section::skipped)) {
      throw LineError("a second network begins; give each its own file");
    }
  }

  void start_vertices(const NumberRow& row) {
    FieldSplitter splitter(blanks, false);
    const auto words = splitter.split(row.text, 2);
    const auto count = words.size() == 2 ? parse_unsigned(words[1]) : std::nullopt;
    if (!count) throw LineError("*Vertices must be followed by their number");
    check_size(*count, 0);
    nodes_ = *count;
    first_mode_ = row.has_node_at(2, nodes_) ? row.numbers[2] : 0;
    vertices_line_ = row.line;
    section_ = Section::vertices;
  }

  void add_edges(Buffer<Edge>& list, const NumberRow& row, std::size_t words) const {
    const NodeId source = row.node_at(0, nodes_);
    for (std::size_t word = 1; word < words; ++word) {
      list.push_back({source, row.node_at(word, nodes_)});
    }
  }

  /// A two-mode matrix has the first mode as rows, and the second as columns.
  [[nodiscard]] std::size_t matrix_columns() const { return nodes_ - first_mode_; }
  [[nodiscard]] std::size_t matrix_cells() const {
    return (first_mode_ > 0 ? first_mode_ : nodes_) * matrix_columns();
  }

  void add_matrix_cells(const NumberRow& row) {
    FieldSplitter splitter(blanks, false);
    for (const std::string_view cell : splitter.split(row.text)) {
      if (cells_ == matrix_cells()) throw LineError("the matrix has more cells than fit its nodes");
      if (cell.find_first_not_of("+-.,0123456789eE") != std::string_view::npos) {
        throw LineError(excerpt(cell) + " is not a number");
      }
      if (cell.find_first_of("123456789") < cell.find_first_of("eE")) {
        (first_mode_ > 0 ? edges_ : arcs_)
            .push_back({static_cast<NodeId>(cells_ / matrix_columns()),
                        static_cast<NodeId>(first_mode_ + cells_ % matrix_columns())});
      }
      ++cells_;
    }
  }

  /// Empty unless each node has a name of its own.
  [[nodiscard]] Labels names_in_order() const {
    if (named_nodes_.size() != nodes_ || !can_name_nodes(names_)) return {};
    std::vector<NodeId> place_of(nodes_, no_node);
    for (NodeId place = 0; place < nodes_; ++place) {
      if (std::exchange(place_of[named_nodes_[place]], place) != no_node) return {};
    }
    return names_.select(place_of);
  }

  Section section_ = Section::none;
  std::size_t vertices_line_ = 0;
  std::size_t nodes_ = 0;
  std::size_t first_mode_ = 0;
  std::size_t cells_ = 0;
  bool has_edge_section_ = false;
  std::vector<NodeId> named_nodes_;
  Labels names_;
  Buffer<Edge> arcs_;
  Buffer<Edge> edges_;
};

}  // namespace

LoadedGraph read_pajek(Input& input, const ReadOptions& options) {
  PajekParser parser;
  const std::size_t last_line =
      for_each_number_row(input, [&](const NumberRow& row) { parser.add(row); });
  return parser.finish(input, last_line, options);
}

}  // namespace topoforge
