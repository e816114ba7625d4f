#include "io/table/opening.hpp"

#include "base/text.hpp"
#include "io/stream/lines.hpp"
#include "topoforge/error.hpp"

namespace topoforge {
namespace {

constexpr std::size_t kept_comments = 8;
constexpr std::size_t largest_sample = 8 * max_line_length;

/// Notes what the comments of KONECT, SNAP, Zeek and our own files declare.
void read_comment(NumberedLine line, TableOpening& opening) {
  TableDeclarations& declared = opening.declared;
  if (const auto header = parse_header(line.text)) {
    declared = {.own_header = header,
                .headings = {"source", "target"},
                .header_line = line.number,
                .directed = header->directed,
                .edges = header->edges};
  }
  if (declared.own_header) {
    parse_headings(line.text, edge_columns_mark, declared.headings);
    return parse_headings(line.text, node_columns_mark, declared.node_headings);
  }
  std::string_view text = trim(line.text);
  const bool is_zeek = text.starts_with("#fields") && text.find_first_of("\t,;|") == 7;
  if (is_zeek) declared.delimiter = text[7];
  declared.is_zeek_log |= is_zeek;
  text = trim(text.substr(is_zeek ? 8 : 1));
  if (opening.comments.size() == kept_comments) opening.comments.erase(opening.comments.begin());
  opening.comments.push_back({line.number, text});

  FieldSplitter splitter(blanks, false);
  const auto words = splitter.split(without_padding(text), 5);
  const std::string_view first = words.empty() ? "" : words[0];
  declared.claims_direction |= text.starts_with("Directed graph");
  // KONECT has `% sym|asym|bip WEIGHTS`, and perhaps `% EDGES SOURCES TARGETS` below it.
  if (line.text.starts_with('%') && (first == "sym" || first == "asym" || first == "bip")) {
    const std::string_view weights = words.back();
    const bool has_weights = weights.ends_with("signed") || weights.ends_with("weighted");
    declared = {.headings = {"", "", has_weights && weights != "unweighted" ? "weight" : ""},
                .header_line = line.number,
                .directed = first == "asym",
                .is_bipartite = first == "bip",
                .is_dynamic = weights == "dynamic"};
  } else if (declared.header_line > 0 && line.number == declared.header_line + 1 &&
             words.size() == 3) {
    declared.edges = parse_unsigned(first).value_or(0);
  } else if (words.size() >= 3 && first.starts_with("Nodes:") &&
             words[words.size() - 2] == "Edges:") {
    declared.edges = parse_unsigned(words.back()).value_or(0);
  }
}

/// Our own file has its layout already, which a few rows confirm.
bool is_enough(const TableOpening& opening) {
  return opening.lines.size() == (opening.declared.own_header ? 20 : sample_lines);
}

TableOpening opening_in(std::string_view text, bool is_all, const std::string& file) {
  TableOpening opening;
  for (std::size_t number = 1; !text.empty() && !is_enough(opening); ++number) {
    const std::string_view line = take_record(text, opening.declared.is_zeek_log ? "" : ",;|\t");
    try {
      check_line(line);
      if (text.empty() && !is_all) break;
      if (!holds_no_data(line)) {
        opening.lines.push_back({number, without_mark(line)});
      } else if (is_comment(line) &&
                 opening.lines.size() <= (opening.declared.own_header ? 0 : 1)) {
        read_comment({number, line}, opening);  // One line above it may be a title.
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
    if (is_all || is_enough(opening) || size >= largest_sample) return opening;
  }
}

}  // namespace topoforge
