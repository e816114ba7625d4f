#include <fmt/format.h>

#include <utility>

#include "base/text.hpp"
#include "io/attributes/attribute_names.hpp"
#include "io/formats/indexed/number_rows.hpp"
#include "io/formats/reader_parts.hpp"
#include "io/formats/readers.hpp"
#include "io/table/fields.hpp"

namespace topoforge {
namespace {

enum class Section { none, vertices, arcs, edges, arc_lists, edge_lists, matrix, skipped };

constexpr Names<Section, 5> edge_sections{{{"*arcs", Section::arcs},
                                           {"*edges", Section::edges},
                                           {"*arcslist", Section::arc_lists},
                                           {"*edgeslist", Section::edge_lists},
                                           {"*matrix", Section::matrix}}};

/// What a project holds beside its network. Each has a *Vertices line of its own.
const std::initializer_list<std::string_view> project_parts{"*partition", "*vector", "*permutation",
                                                            "*cluster", "*hierarchy"};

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
  explicit PajekParser(const ReadOptions& options) : options_(options) {}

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
      case Section::edges:
        // Words for drawing may stand in the weight's place.
        if (weight_column_ != AttributeReader::unwanted &&
            row.word(2).find_first_of("+-.0123456789") == 0) {
          row.give_value(2, weights_, weight_column_, edges_.size());
        }
        return add_edge({row.node_at(0, nodes_), row.node_at(1, nodes_)},
                        section_ == Section::arcs);
      case Section::arc_lists:
      case Section::edge_lists:
        return add_list(row);
      case Section::matrix:
        return add_matrix_cells(row);
      case Section::skipped:
        return;
    }
  }

  LoadedGraph finish(const Input& input, std::size_t last_line) {
    if (!has_edge_section_) {
      throw DataError(input.name(), last_line, "ends before any *Edges or *Arcs");
    }
    if (section_ == Section::matrix && cells_ < matrix_cells()) {
      throw ends_early(input, last_line, cells_, matrix_cells(), "cells");
    }
    check_isolated_nodes(input, vertices_line_, nodes_, edges_.size(), options_);
    LoadedGraph loaded{.edge_attributes = std::move(weights_).finish(edges_.size(), input.name())};
    loaded.graph.edges = std::move(edges_);
    drop_placeholders(loaded, options_);
    set_direction(loaded, is_arc_, options_);
    if (!named_nodes_.empty()) {
      loaded.node_attributes.push_back({.name = "label", .texts = std::move(names_)});
      loaded.node_attributes.back().select(name_rows());
    }
    take_names(loaded, naming_keys);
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
      section_ = Section::skipped;
      awaits_own_vertices_ = starts_with_any(word, project_parts);
    } else if (word == "*vertices" && std::exchange(awaits_own_vertices_, false)) {
      return;
    } else if (vertices_line_ != 0) {
      throw LineError("a second network begins; give each its own file");
    } else if (word == "*vertices") {
      start_vertices(row);
    } else {
      awaits_own_vertices_ = false;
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

  void add_edge(Edge edge, bool is_arc) {
    edges_.push_back(edge);
    is_arc_.push_back(static_cast<char>(is_arc));
  }

  /// Pajek ignores a minus sign before a node in a list.
  void add_list(const NumberRow& row) {
    FieldSplitter splitter(blanks, false);
    std::span<const std::string_view> words;
    const auto node_at = [&](std::size_t place) {
      if (row.numbers[place] == no_number && words.empty()) words = splitter.split(row.text);
      const bool is_signed = row.numbers[place] == no_number && words[place].starts_with('-');
      const std::uint64_t number =
          is_signed ? parse_unsigned(words[place].substr(1)).value_or(0) : 0;
      return number - 1 < nodes_ ? static_cast<NodeId>(number - 1) : row.node_at(place, nodes_);
    };
    const NodeId source = node_at(0);
    for (std::size_t place = 1; place < row.numbers.size(); ++place) {
      add_edge({source, node_at(place)}, section_ == Section::arc_lists);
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
        weights_.set(weight_column_, edges_.size(), cell, row.line);
        add_edge({static_cast<NodeId>(cells_ / matrix_columns()),
                  static_cast<NodeId>(first_mode_ + cells_ % matrix_columns())},
                 first_mode_ == 0);
      }
      ++cells_;
    }
  }

  /// Each node's row in names_, if it has a line.
  [[nodiscard]] std::vector<Count> name_rows() const {
    std::vector<Count> row_of(nodes_, no_node);
    for (Count row = 0; row < named_nodes_.size(); ++row) row_of[named_nodes_[row]] = row;
    return row_of;
  }

  const ReadOptions& options_;
  Section section_ = Section::none;
  std::size_t vertices_line_ = 0;
  std::size_t nodes_ = 0;
  std::size_t first_mode_ = 0;
  std::size_t cells_ = 0;
  bool has_edge_section_ = false;
  bool awaits_own_vertices_ = false;
  std::vector<NodeId> named_nodes_;
  TextColumn names_;
  Buffer<Edge> edges_;
  Buffer<char> is_arc_;
  AttributeReader weights_{options_, {Owner::edge}};
  AttributeReader::ColumnId weight_column_ = weights_.column("weight", 3);
};

}  // namespace

bool is_pajek(Input& /*input*/, const FileStart& start) {
  return starts_with_any(start.words, {"*vertices", "*network"}) ||
         starts_with_any(start.words, project_parts);
}

LoadedGraph read_pajek(Input& input, const ReadOptions& options) {
  PajekParser parser(options);
  const std::size_t last_line =
      for_each_number_row(input, [&](const NumberRow& row) { parser.add(row); });
  return parser.finish(input, last_line);
}

}  // namespace topoforge
