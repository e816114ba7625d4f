#include "io/format_table.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "io/stream/lines.hpp"
#include "topoforge/error.hpp"

namespace topoforge {
namespace {

/// The first format that recognises a file reads it, and the first of all takes what is left. Those
/// of bare numbers come last, since only their structure gives them away.
constexpr std::array<Format, 24> formats{{
    {"edgelist", "edge list", {"txt", "edgelist"}, nullptr, read_edge_list, edge_list_syntax},
    {"csv", "CSV", {"csv"}, nullptr, read_edge_list, csv_syntax},
    {"pcap", "packet capture", {"pcap", "pcapng"}, is_pcap, read_pcap},
    {"mtx", "Matrix Market", {"mtx"}, is_matrix_market, read_matrix_market},
    {"gml", "GML", {"gml"}, is_gml, read_gml, gml_syntax},
    {"graphml", "GraphML", {"graphml"}, is_graphml, read_graphml, graphml_syntax},
    {"jsonl", "JSON lines", {"jsonl", "ndjson"}, is_json_lines, read_json_lines},
    {"json", "node-link JSON", {"json"}, is_node_link, read_node_link, node_link_syntax},
    {"pajek", "Pajek", {"net", "paj"}, is_pajek, read_pajek},
    {"cch", "Rocketfuel map", {"cch"}, is_rocketfuel, read_rocketfuel},
    {"brite", "BRITE", {"brite"}, is_brite, read_brite},
    {"repetita", "REPETITA", {}, is_repetita, read_repetita},
    {"ark", "Ark AS links", {}, is_ark, read_ark},
    {"itdk", "ITDK links", {}, is_itdk, read_itdk},
    {"inet", "Inet", {"inet"}, is_inet, read_inet, inet_syntax},
    {"metis", "METIS", {"metis"}, is_metis, read_metis},
    {"dot", "DOT", {"dot", "gv"}, nullptr, nullptr, dot_syntax},
    {"orbis", "Orbis", {"orbis"}, nullptr, nullptr, orbis_syntax},
    {"shadow", "Shadow", {"gml"}, nullptr, nullptr, shadow_syntax},
    {"simgrid", "SimGrid", {"xml"}, nullptr, nullptr, simgrid_syntax},
    {"mininet", "Mininet", {"py"}, nullptr, nullptr, mininet_syntax},
    {"as-rel", "AS relationships", {"as-rel"}, nullptr, nullptr, as_rel_syntax},
    {"as-rel2", "AS relationships", {"as-rel2"}, nullptr, nullptr, as_rel2_syntax},
    {"svg", "SVG", {"svg"}, nullptr, nullptr, svg_syntax},
}};

template <class Function>
std::vector<std::string_view> names_with(Function Format::*function) {
  std::vector<std::string_view> names;
  for (const Format& format : formats) {
    if (format.*function != nullptr) names.push_back(format.name);
  }
  return names;
}

template <class Function>
const Format& format_with(Function Format::*function, std::string_view name, const char* use) {
  const auto* const format = std::ranges::find(formats, name, &Format::name);
  if (format != formats.end() && format->*function != nullptr) return *format;
  throw UsageError(excerpt(name) + " is no format that is " + use);
}

/// As FileStart::words.
std::string words_of(std::string_view text) {
  constexpr std::size_t enough = 1024;
  std::string words;
  while (!text.empty() && words.size() < enough) {
    const std::string_view line = take_line(text);
    const bool is_dot_comment = line.starts_with("//") || line.starts_with("/*");
    if (!holds_no_data(line) && !is_dot_comment) words += lower_case(line.substr(0, enough));
  }
  std::erase_if(words, [](char byte) { return byte == ' ' || byte == '\t'; });
  return words;
}

/// What the file is, if it is of a known kind that no reader takes.
std::string_view unreadable_kind(std::string_view start, std::string_view words) {
  if (starts_with_any(start, {"PK\3\4", "\xd0\xcf\x11\xe0"})) {
    return "a zip archive or a spreadsheet; unpack it, or save it as CSV";
  }
  if (start.size() > 262 && start.substr(257).starts_with("ustar") && start[99] == '\0') {
    return "a tar archive; unpack it";
  }
  if (start.starts_with("\x28\xb5\x2f\xfd")) return "compressed with zstd; pipe it through zstdcat";
  if (starts_with_any(words, {"<!doctypehtml", "<html", "<head>", "<body", "<title>", "<h1>",
                              "<meta", "<script", "<div"})) {
    return "an HTML page, perhaps from a failed download";
  }
  if (starts_with_any(words, {"404:notfound", "404notfound", "403forbidden", "notfound"}) &&
      count_line_ends(start) <= 1) {
    return "a server's error message, from a failed download";
  }
  if (start.starts_with("version https://git-lfs")) return "a Git LFS pointer; run git lfs pull";
  if (starts_with_any(words, {"[{", "[[", "[("})) {
    return "a JSON array or a printed list; write its edges as two columns, for example with jq";
  }
  if (starts_with_any(words, {"graph", "digraph", "strict"}) && !words.starts_with("graph[") &&
      words.find('{') != std::string_view::npos) {
    return "a DOT graph, which is only written; Graphviz's gv2gml turns it into GML";
  }
  if (start.starts_with("p edge ") || start.find("\np edge ") != std::string_view::npos ||
      start.find("\np sp ") != std::string_view::npos || start.starts_with("p sp ")) {
    return "a DIMACS graph; cut its edges out with awk '/^[ea] /{print $2, $3}'";
  }
  return {};
}

}  // namespace

std::vector<std::string_view> input_formats() {
  return names_with(&Format::read);
}

std::vector<std::string_view> output_formats() {
  return names_with(&Format::syntax);
}

const Format& input_format(std::string_view name) {
  return format_with(&Format::read, name, "read");
}

const Format& output_format(std::string_view name) {
  return format_with(&Format::syntax, name, "written");
}

std::string_view format_of_suffix(std::string_view suffix) {
  if (suffix.empty() || suffix == "txt" || suffix == "xml") return {};
  for (const Format& format : formats) {
    if (std::ranges::count(format.suffixes, suffix) > 0) return format.name;
  }
  return {};
}

std::string_view suffix_of_format(std::string_view format) {
  return output_format(format).suffixes[0];
}

const Format& detect_format(Input& input) {
  FileStart start{std::string(input.peek(FileStart::size))};
  if (start.bytes.starts_with("# topoforge:")) return formats[0];
  start.words = words_of(start.bytes);
  if (const auto kind = unreadable_kind(start.bytes, start.words); !kind.empty()) {
    throw DataError(input.name(),
                    "this is " + std::string(kind) + " (--input-format overrides the detection)");
  }
  for (const Format& format : formats) {
    if (format.recognise != nullptr && format.recognise(input, start)) return format;
  }
  return formats[0];
}

}  // namespace topoforge
