#include <algorithm>
#include <initializer_list>

#include "topoforge/base/error.hpp"
#include "topoforge/base/text.hpp"
#include "topoforge/io/lines.hpp"
#include "topoforge/io/readers.hpp"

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
    if (!holds_no_data(line)) opening += lower_case(line.substr(0, enough));
  }
  std::erase_if(opening, [](char byte) { return byte == ' ' || byte == '\t'; });
  return opening;
}

bool is_gml(std::string_view opening) {
  return opening.starts_with("graph[") || (starts_with_any(opening, {"creator\"", "version"}) &&
                                           opening.find("graph[") != std::string_view::npos);
}

/// What the file is, if it is of a known kind that no reader takes.
std::string_view unreadable_kind(std::string_view start, std::string_view opening,
                                 std::string_view path) {
  if (starts_with_any(start, {"\xd4\xc3\xb2\xa1", "\xa1\xb2\xc3\xd4", "\x4d\x3c\xb2\xa1",
                              "\xa1\xb2\x3c\x4d"}) ||
      (start.starts_with("\n\r\r\n") && start.find('\0') != std::string_view::npos)) {
    return "a packet capture";
  }
  if (start.starts_with("PK\3\4")) return "a zip archive or a spreadsheet";
  if (start.starts_with("\x28\xb5\x2f\xfd")) return "compressed with zstd";
  if (start.starts_with("#separator")) return "a Zeek log";
  if (start.starts_with("% bip")) return "a bipartite KONECT file";
  if (starts_with_any(opening, {"<!doctypehtml", "<html", "<head>"})) {
    return "an HTML page, perhaps from a failed download";
  }
  if (starts_with_any(opening, {"<?xml", "<graphml", "<gexf", "<!--"})) return "XML";
  if (starts_with_any(opening, {"{\"", "[{", "[["})) return "JSON";
  if (starts_with_any(opening, {"*vertices", "*network"})) return "a Pajek network";
  if (starts_with_any(opening, {"graph", "digraph", "strict"}) &&
      opening.find('{') != std::string_view::npos) {
    return "a DOT graph";
  }
  // Nothing in the content of these tells them from an edge list for certain.
  if (path.ends_with(".graph") || path.ends_with(".metis")) return "a METIS graph, by its name";
  if (path.ends_with(".cch")) return "a Rocketfuel map, by its name";
  return {};
}

}  // namespace

InputFormat detect_format(Input& input) {
  const std::string_view start = input.peek(1 << 14);
  if (start.starts_with("# topoforge:")) return InputFormat::edge_list;
  if (starts_with_any(lower_case(start.substr(0, 16)), {"%%matrixmarket", "%matrixmarket"})) {
    return InputFormat::matrix_market;
  }
  const std::string opening = opening_of(start);
  if (is_gml(opening)) return InputFormat::gml;

  const auto kind = unreadable_kind(start, opening, without_compression_suffix(input.name()));
  if (!kind.empty()) {
    throw DataError(input.name(), "this is " + std::string(kind) +
                                      "; graphs are read from edge lists, GML and Matrix Market "
                                      "(--input-format overrides the detection)");
  }
  return InputFormat::edge_list;
}

}  // namespace topoforge
