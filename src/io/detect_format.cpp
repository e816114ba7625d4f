#include <algorithm>
#include <initializer_list>

#include "base/text.hpp"
#include "io/formats/readers.hpp"
#include "io/stream/lines.hpp"
#include "topoforge/error.hpp"

namespace topoforge {
namespace {

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](auto start) { return text.starts_with(start); });
}

/// The first lines that are no comments, in lower case and without blanks or line ends.
std::string opening_of(std::string_view text) {
  constexpr std::size_t enough = 1024;
  std::string opening;
  while (!text.empty() && opening.size() < enough) {
    const std::string_view line = take_line(text);
    const bool is_dot_comment = line.starts_with("//") || line.starts_with("/*");
    if (!holds_no_data(line) && !is_dot_comment) opening += lower_case(line.substr(0, enough));
  }
  std::erase_if(opening, [](char byte) { return byte == ' ' || byte == '\t'; });
  return opening;
}

bool is_gml(std::string_view opening) {
  return opening.starts_with("graph[") ||
         (starts_with_any(opening, {"creator\"", "version", "comment\""}) &&
          opening.find("graph[") != std::string_view::npos);
}

bool is_capture(std::string_view start) {
  return starts_with_any(start, {"\xd4\xc3\xb2\xa1", "\xa1\xb2\xc3\xd4", "\x4d\x3c\xb2\xa1",
                                 "\xa1\xb2\x3c\x4d", "\x34\xcd\xb2\xa1", "\xa1\xb2\xcd\x34"}) ||
         (start.starts_with("\n\r\r\n") && start.find('\0') != std::string_view::npos);
}

bool is_rocketfuel(std::string_view opening) {
  const std::size_t after_id = opening.find_first_not_of("-0123456789");
  if (after_id == 0 || after_id == std::string_view::npos) return false;
  return opening[after_id] == (opening.starts_with('-') ? '=' : '@') &&
         (opening.starts_with('-') || opening.find("->") != std::string_view::npos);
}

/// What the file is, if it is of a known kind that no reader takes.
std::string_view unreadable_kind(std::string_view start, std::string_view opening) {
  if (starts_with_any(start, {"PK\3\4", "\xd0\xcf\x11\xe0"})) {
    return "a zip archive or a spreadsheet; unpack it, or save it as CSV";
  }
  if (start.size() > 262 && start.substr(257).starts_with("ustar") && start[99] == '\0') {
    return "a tar archive; unpack it";
  }
  if (start.starts_with("\x28\xb5\x2f\xfd")) return "compressed with zstd; pipe it through zstdcat";
  if (starts_with_any(opening, {"<!doctypehtml", "<html", "<head>", "<body", "<title>", "<h1>",
                                "<meta", "<script", "<div"})) {
    return "an HTML page, perhaps from a failed download";
  }
  if (starts_with_any(opening, {"404:notfound", "404notfound", "403forbidden", "notfound"}) &&
      count_line_ends(start) <= 1) {
    return "a server's error message, from a failed download";
  }
  if (start.starts_with("version https://git-lfs")) return "a Git LFS pointer; run git lfs pull";
  if (starts_with_any(opening, {"{\"", "[{", "[[", "[("})) {
    return "JSON or a printed list; write its edges as two columns, for example with jq";
  }
  if (starts_with_any(opening, {"graph", "digraph", "strict"}) &&
      opening.find('{') != std::string_view::npos) {
    return "a DOT graph, which is only written; Graphviz's gv2gml turns it into GML";
  }
  return {};
}

}  // namespace

InputFormat detect_format(Input& input) {
  const std::string_view start = input.peek(1 << 14);
  if (start.starts_with("# topoforge:")) return InputFormat::edge_list;
  if (is_capture(start)) return InputFormat::pcap;
  if (starts_with_any(lower_case(start.substr(0, 16)), {"%%matrixmarket", "%matrixmarket"})) {
    return InputFormat::matrix_market;
  }
  const std::string opening = opening_of(start);
  if (is_gml(opening)) return InputFormat::gml;
  if (const auto kind = unreadable_kind(start, opening); !kind.empty()) {
    throw DataError(input.name(),
                    "this is " + std::string(kind) + " (--input-format overrides the detection)");
  }
  if (starts_with_any(opening, {"<?xml", "<graphml", "<gexf", "<!--", "<!doctype"})) {
    return InputFormat::graphml;
  }
  if (starts_with_any(opening, {"*vertices", "*network"})) return InputFormat::pajek;
  if (is_rocketfuel(opening)) return InputFormat::rocketfuel;
  if (looks_like_inet(input)) return InputFormat::inet;
  if (looks_like_metis(input)) return InputFormat::metis;
  return InputFormat::edge_list;
}

}  // namespace topoforge
