#include <fmt/format.h>

#include <algorithm>

#include "common/tool.hpp"
#include "io/table/fields.hpp"
#include "io/table/node_table.hpp"

namespace topoforge::app {
namespace {

constexpr Names<char, 5> delimiter_names{
    {{"blank", blanks}, {"tab", '\t'}, {",", ','}, {";", ';'}, {"pipe", '|'}}};

std::vector<std::string> parse_columns(const std::string& text) {
  const std::size_t comma = text.find(',');
  std::vector<std::string> columns{std::string(trim(text.substr(0, comma))),
                                   std::string(trim(text.substr(comma + 1)))};
  const auto is_unusable = [](const std::string& column) {
    return column.empty() || parse_unsigned(column) == 0U;
  };
  if (std::ranges::count(text, ',') != 1 || columns[0] == columns[1] ||
      std::ranges::any_of(columns, is_unusable)) {
    throw UsageError("give two different columns as A,B: numbers from 1, or header names");
  }
  return columns;
}

}  // namespace

void Tool::reads_graphs(ReadOptions& options) {
  section("Reading graphs");
  choice("--input-format", "The format, if not the one that the content shows", options.format,
         input_format_names);
  option("--columns", "A,B", "The columns of the edge: numbers from 1, or header names",
         [&](const std::string& text) { options.columns = parse_columns(text); });
  choice("--delimiter", "What separates columns, if not what the content shows", options.delimiter,
         delimiter_names);
  flag("--directed", "Read edges as directed", [&] { options.directed = true; });
  flag("--undirected", "Read edges as undirected", [&] { options.directed = false; });
  excludes("--directed", {"--undirected"});
  flag("--largest-component", "Keep only the largest component",
       [&] { options.largest_component = true; });
}

LoadedGraph load_graph(const std::string& path, const ReadOptions& options) {
  Input input = Input::open(path);
  LoadedGraph loaded = read_graph(input, options);
  for (const std::string& note : loaded.notes) say(input.name() + ": " + note);
  say_detail(fmt::format("{}: {} and {}, {}", input.name(),
                         counted(loaded.graph.node_count, "node"),
                         counted(loaded.graph.edges.size(), "edge"),
                         loaded.graph.directed ? "directed" : "undirected"));
  return loaded;
}

std::vector<BlockId> load_blocks(const std::string& path, const Labels& labels) {
  Input input = Input::open(path);
  PartitionTable table = read_partition(input, labels);
  if (table.unused_rows > 0) {
    say(fmt::format("{}: passed over {} for nodes that the graph lacks", input.name(),
                    counted(table.unused_rows, "row")));
  }
  return std::move(table.block_of);
}

}  // namespace topoforge::app
