#include <fmt/format.h>

#include <bit>
#include <cstring>

#include "topoforge/base/error.hpp"
#include "topoforge/base/parallel.hpp"
#include "topoforge/base/text.hpp"
#include "topoforge/graph/label_index.hpp"
#include "topoforge/io/lines.hpp"
#include "topoforge/io/readers.hpp"
#include "topoforge/io/table_layout.hpp"

namespace topoforge {
namespace {

static_assert(std::endian::native == std::endian::little, "take_number() reads bytes as a word");

/// Takes up to eight digits without a leading zero, all at once. False if there are none.
bool take_number(const char*& cursor, std::uint32_t& number) {
  std::uint64_t word = 0;
  std::memcpy(&word, cursor, sizeof word);
  word ^= 0x3030303030303030;
  const std::uint64_t non_digits = ((word + 0x7676767676767676) | word) & 0x8080808080808080;
  const int length = std::countr_zero(non_digits) / 8;
  if (length == 0 || (*cursor == '0' && length > 1)) return false;
  word <<= 64 - 8 * length;
  word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ff;
  word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffff;
  number = static_cast<std::uint32_t>(word * 10000 + (word >> 32));
  cursor += length;
  return true;
}

/// Such a row would pass for a comment.
bool starts_with_spreadsheet_error(std::string_view line) {
  constexpr std::array values{"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"};
  return line.starts_with('#') &&
         std::ranges::any_of(values, [&](const char* value) { return line.starts_with(value); });
}

/// One piece of the text on its way from bytes to labels.
class Piece {
 public:
  explicit Piece(const TableLayout& layout) : layout_(layout), splitter_(layout.delimiter) {}

  bool load(LineChunks& chunks) {
    text_ = chunks.next(storage_);
    ends.clear();
    isolated.clear();
    splitter_ = FieldSplitter(layout_.delimiter);
    lines = 0;
    return !text_.empty();
  }

  /// Returns how many of the lines are left for the next piece to skip.
  std::size_t skip_lines(std::size_t count) {
    for (; lines < count && !text_.empty(); ++lines) take_line(text_);
    return count - lines;
  }

  void parse() {
    const bool edge_comes_first = layout_.columns.source == 0 && layout_.columns.target == 1;
    try {
      while (!text_.empty()) {
        if (edge_comes_first) parse_numeric_lines();
        if (text_.empty()) break;
        ++lines;
        parse_line(take_line(text_));
      }
    } catch (const LineError& error) {
      failure = error.what();
    }
  }

  LabelBatch ends;
  LabelBatch isolated;
  /// Lines passed, which ends at the line of any failure.
  std::size_t lines = 0;
  std::string failure;

 private:
  /// The fast path for the usual line. It stops before any line that is not plainly two numbers.
  void parse_numeric_lines() {
    const char delimiter = layout_.delimiter;
    const char alternative = delimiter == blanks ? '\t' : delimiter;
    const auto separates = [=](char byte) { return byte == delimiter || byte == alternative; };
    const char* line = text_.data();
    const std::size_t labels_before = ends.size();
    while (true) {
      const char* cursor = line;
      std::uint32_t source = 0;
      std::uint32_t target = 0;
      if (!take_number(cursor, source) || !separates(*cursor++) || !take_number(cursor, target)) {
        break;
      }
      if (*cursor != '\n') {
        if (separates(*cursor)) cursor += std::strcspn(cursor, "\r\n\"");
        if (*cursor == '\r') ++cursor;
        if (*cursor != '\n') break;
      }
      line = cursor + 1;
      ends.add_number(source);
      ends.add_number(target);
    }
    lines += (ends.size() - labels_before) / 2;
    text_.remove_prefix(static_cast<std::size_t>(line - text_.data()));
  }

  void parse_line(std::string_view line) {
    check_line(line);
    if (line.starts_with(isolated_node_mark)) {
      for (const auto label : splitter_.split(line.substr(isolated_node_mark.size()), 1)) {
        isolated.add(label);
      }
    }
    if (starts_with_spreadsheet_error(line)) {
      throw LineError(excerpt(line) + " starts with a spreadsheet's error value, not with a node");
    }
    if (holds_no_data(line) || line == layout_.header_row) return;

    const auto [source, target] = layout_.columns;
    const std::size_t needed = std::max(source, target) + 1;
    // A quote left open in a later column would pass the rest of its text off as edges.
    const bool checks_quotes =
        layout_.delimiter != blanks && line.find('"') != std::string_view::npos;
    auto fields = checks_quotes ? splitter_.split(line) : splitter_.split(line, needed);
    if (fields.size() < needed && layout_.delimiter == '\t' && needed == 2) {
      fields = typed_with_spaces(line);
    }
    if (fields.size() < needed) {
      throw LineError(fmt::format("{} has {}, but an edge needs {}", excerpt(line),
                                  counted(fields.size(), "field"), needed));
    }
    for (const std::size_t column : {source, target}) {
      if (fields[column].empty()) throw LineError(fmt::format("column {} is empty", column + 1));
    }
    ends.add(fields[source]);
    ends.add(fields[target]);
  }

  /// The fields of a line of two numbers that someone added to a tab-separated file by hand.
  std::span<const std::string_view> typed_with_spaces(std::string_view line) {
    const auto fields = blank_splitter_.split(line, 2);
    const bool are_numbers =
        fields.size() == 2 && parse_unsigned(fields[0]) && parse_unsigned(fields[1]);
    return are_numbers ? fields : fields.first(1);
  }

  const TableLayout& layout_;
  FieldSplitter splitter_;
  FieldSplitter blank_splitter_{blanks};
  Buffer<char> storage_;
  std::string_view text_;
};

/// Holds the graph to its header: all edges must have come, and nodes without any are added.
void apply_header(const EdgeListHeader& header, std::size_t edges, LabelIndex& index,
                  const std::string& file, std::size_t last_line) {
  if (edges < header.edges) {
    throw DataError(file, last_line,
                    fmt::format("ends after {} of the {} edges that its header declares; if edges "
                                "were removed on purpose, correct or remove the header",
                                edges, header.edges));
  }
  for (std::size_t number = 0; index.labels().size() < header.nodes; ++number) {
    index.resolve(fmt::format_int(number).c_str());
  }
}

}  // namespace

LoadedGraph read_edge_list(Input& input, const ReadOptions& options) {
  TableLayout layout = detect_layout(input, options);
  LoadedGraph loaded;
  Buffer<Edge>& edges = loaded.graph.edges;
  edges.reserve(input.size_hint() / std::max<std::size_t>(layout.line_length, 8) / 8 * 9);

  const bool is_small = input.peek(LineChunks::usual_size).size() < LineChunks::usual_size;
  std::vector<Piece> pieces(is_small ? 1 : 2 * thread_count(), Piece(layout));
  LineChunks chunks(input);
  LabelIndex index;
  std::size_t lines_to_skip = layout.lines_to_skip;
  std::size_t lines = 0;
  const auto load = [&](std::size_t slot) {
    if (!pieces[slot].load(chunks)) return false;
    lines_to_skip = pieces[slot].skip_lines(lines_to_skip);
    return true;
  };
  const auto number_nodes = [&](std::size_t slot) {
    Piece& piece = pieces[slot];
    lines += piece.lines;
    if (!piece.failure.empty()) throw DataError(input.name(), lines, piece.failure);
    const std::span<const NodeId> ends = index.resolve(piece.ends);
    edges.resize(edges.size() + ends.size() / 2);
    std::ranges::copy(std::as_bytes(ends),
                      std::as_writable_bytes(std::span(edges).last(ends.size() / 2)).begin());
    index.resolve(piece.isolated);
    if (edges.size() > max_edges || index.labels().size() > max_nodes) {
      throw DataError(
          input.name(), lines,
          fmt::format("is past the limit of {} nodes or {} edges", max_nodes, max_edges));
    }
  };
  run_pipeline({.slots = pieces.size(),
                .start = load,
                .work = [&](std::size_t slot) { pieces[slot].parse(); },
                .finish = number_nodes});

  if (layout.declared) apply_header(*layout.declared, edges.size(), index, input.name(), lines);
  loaded.graph.directed = layout.directed;
  loaded.is_numbered = layout.declared && layout.declared->is_numbered;
  loaded.labels = std::move(index).take_labels();
  loaded.notes = std::move(layout.notes);
  return loaded;
}

}  // namespace topoforge
