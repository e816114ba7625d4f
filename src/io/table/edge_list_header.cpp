#include "io/table/edge_list_header.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "io/stream/lines.hpp"
#include "io/table/fields.hpp"
#include "topoforge/types.hpp"

namespace topoforge {
namespace {

constexpr std::string_view header_mark = "# topoforge: ";

std::size_t parse_count(std::string_view field, std::string_view key, std::size_t limit) {
  const auto count =
      field.starts_with(key) ? parse_unsigned(field.substr(key.size())) : std::nullopt;
  if (!count || *count > limit) {
    throw LineError(
        fmt::format("the header needs {}N with N up to {}, not {}", key, limit, excerpt(field)));
  }
  return *count;
}

}  // namespace

std::string format_header(const EdgeListHeader& header) {
  return fmt::format("{}{} nodes={} edges={}{}\n", header_mark,
                     header.directed ? "directed" : "undirected", header.nodes, header.edges,
                     header.is_numbered ? " numbered" : "");
}

std::optional<EdgeListHeader> parse_header(std::string_view line) {
  if (!line.starts_with(header_mark)) return std::nullopt;
  FieldSplitter splitter(blanks);
  const auto fields = splitter.split(without_padding(line.substr(header_mark.size())));
  if (fields.size() < 3 || (fields[0] != "directed" && fields[0] != "undirected")) {
    throw LineError("the header must read '# topoforge: directed|undirected nodes=N edges=M'");
  }
  return EdgeListHeader{.directed = fields[0] == "directed",
                        .nodes = parse_count(fields[1], "nodes=", max_nodes),
                        .edges = parse_count(fields[2], "edges=", max_edges),
                        .is_numbered = fields.back() == "numbered"};
}

void parse_headings(std::string_view line, std::string_view mark,
                    std::vector<std::string>& headings) {
  if (!line.starts_with(mark)) return;
  FieldSplitter splitter(blanks);
  const auto fields = splitter.split(without_padding(line.substr(mark.size())));
  if (fields.size() < 2) throw LineError("the header names too few columns");
  headings.assign(fields.begin(), fields.end());
}

}  // namespace topoforge
