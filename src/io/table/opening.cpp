#include "io/table/opening.hpp"

#include "base/text.hpp"
#include "io/stream/lines.hpp"
#include "io/table/fields.hpp"
#include "topoforge/error.hpp"

namespace topoforge {
namespace {

constexpr std::size_t sample_lines = 400;
constexpr std::size_t kept_comments = 8;
constexpr std::size_t largest_sample = 8 * max_line_length;

/// Notes what the comments of KONECT, SNAP, Zeek and our own files declare.
class CommentReader {
 public:
  explicit CommentReader(TableOpening& opening) : opening_(opening) {}

  void add(NumberedLine line) {
    TableDeclarations& declared = opening_.declared;
    if (const auto header = parse_header(line.text)) {
      declared = {header, line.number, header->directed};
      declared.edges = header->edges;
    }
    if (declared.own_header) return;

    std::string_view text = trim(line.text);
    declared.is_zeek_log |= text.starts_with("#separator ") || text.starts_with("#fields\t");
    text = trim(text.substr(text.starts_with("#fields\t") ? 7 : 1));
    if (opening_.comments.size() == kept_comments) {
      opening_.comments.erase(opening_.comments.begin());
    }
    opening_.comments.push_back({line.number, text});

    // A spreadsheet pads the line with separators.
    const auto words = splitter_.split(text.substr(0, text.find_last_not_of(",;") + 1), 5);
    if (words.empty()) return;
    if (line.text.starts_with('%')) {
      add_konect_line(words, line.number);
    } else if (words.size() >= 3 && words[0].starts_with("Nodes:") &&
               words[words.size() - 2] == "Edges:") {
      declared.edges = parse_unsigned(words.back()).value_or(0);
    }
  }

 private:
  /// `% sym|asym|bip WEIGHTS`, and perhaps `% EDGES SOURCES TARGETS` below it.
  void add_konect_line(std::span<const std::string_view> words, std::size_t number) {
    if (words[0] == "sym" || words[0] == "asym" || words[0] == "bip") {
      opening_.declared.directed = words[0] == "asym";
      opening_.declared.is_bipartite = words[0] == "bip";
      konect_counts_line_ = number + 1;
    } else if (number == konect_counts_line_ && words.size() == 3) {
      opening_.declared.edges = parse_unsigned(words[0]).value_or(0);
    }
  }

  TableOpening& opening_;
  FieldSplitter splitter_{blanks, false};
  std::size_t konect_counts_line_ = 0;
};

TableOpening opening_in(std::string_view text, bool is_all, const std::string& file) {
  TableOpening opening;
  CommentReader comments(opening);
  for (std::size_t number = 1; !text.empty() && opening.lines.size() < sample_lines; ++number) {
    const std::string_view line = take_record(text, opening.declared.is_zeek_log ? "" : ",;|\t");
    try {
      check_line(line);
      if (text.empty() && !is_all) break;
      if (!holds_no_data(line)) {
        opening.lines.push_back({number, without_mark(line)});
      } else if (opening.lines.empty() && is_comment(line)) {
        comments.add({number, line});
      }
    } catch (const LineError& error) {
      throw DataError(file, number, error.what());
    }
    number += count_line_ends(line);
  }
  return opening;
}

}  // namespace

TableOpening read_opening(Input& input) {
  for (std::size_t size = 1 << 14;; size *= 8) {
    const std::string_view text = input.peek(size);
    const bool is_all = text.size() < size;
    TableOpening opening = opening_in(text, is_all, input.name());
    if (is_all || opening.lines.size() == sample_lines || size >= largest_sample) return opening;
  }
}

}  // namespace topoforge
