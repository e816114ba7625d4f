#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "io/formats/readers.hpp"
#include "io/reader_parts.hpp"
#include "io/table/piece.hpp"
#include "io/table/twin_labels.hpp"

namespace topoforge {
namespace {

/// Makes two nodes of a label that is both a source and a target.
void separate_sides(LoadedGraph& loaded) {
  Labels labels;
  std::vector<NodeId> left_node(loaded.labels.size(), no_node);
  std::vector<NodeId> right_node = left_node;
  const auto rename = [&](NodeId& node, std::vector<NodeId>& side, std::string_view prefix) {
    if (side[node] == no_node)
      side[node] = labels.add(std::string(prefix).append(loaded.labels[node]));
    node = side[node];
  };
  for (Edge& edge : loaded.graph.edges) {
    rename(edge.source, left_node, left_prefix);
    rename(edge.target, right_node, right_prefix);
  }
  loaded.labels = std::move(labels);
}

/// Takes back a first row `NODES EDGES`. It is known by being right about the rows below it, while
/// its second number is too high for a node and names none.
void drop_count_row(LoadedGraph& loaded) {
  constexpr std::size_t enough_edges = 10;
  EdgeList& graph = loaded.graph;
  if (graph.edges.size() <= enough_edges || graph.edges[0] != Edge{0, 1}) return;
  const std::span<const Edge> rest = std::span(graph.edges).subspan(1);
  const std::uint64_t nodes = parse_unsigned(loaded.labels[0]).value_or(0);
  const auto is_used = [&](NodeId node) {
    return std::ranges::any_of(
        rest, [&](Edge edge) { return edge.source == node || edge.target == node; });
  };
  if (parse_unsigned(loaded.labels[1]) != rest.size() || nodes >= rest.size() ||
      nodes + 2 < loaded.labels.size() || is_used(1)) {
    return;
  }
  loaded.notes.push_back(
      fmt::format("skipped '{} {}' as the counts of nodes and edges", nodes, rest.size()));
  std::vector<NodeId> kept(loaded.labels.size() - 2);
  std::iota(kept.begin(), kept.end(), 2);
  if (is_used(0)) kept.insert(kept.begin(), 0);
  graph.node_count = loaded.labels.size();
  keep_nodes(graph, kept);
  loaded.keep_attributes_of(kept);
}

void check_twin_labels(LoadedGraph& loaded, const ReadOptions& options, const std::string& file) {
  const TwinLabels twins = find_twin_labels(loaded.labels);
  if (twins.are_rewritten_numbers && options.columns.empty()) {
    throw DataError(file,
                    fmt::format("{} would be two nodes, as would {} more such pairs; save the ids "
                                "as whole numbers, or confirm them by giving --columns",
                                twins.example, twins.pairs - 1));
  }
  if (twins.pairs == 0) return;
  loaded.notes.push_back(
      fmt::format("{} are two nodes, since labels are compared byte by byte ({} like this)",
                  twins.example, counted(twins.pairs, "pair")));
}

}  // namespace

LoadedGraph read_edge_list(Input& input, const ReadOptions& options) {
  const TableLayout layout = detect_layout(input, options);
  LoadedGraph loaded{.graph = {.directed = layout.directed}, .notes = layout.notes};
  Buffer<Edge>& edges = loaded.graph.edges;
  edges.reserve(input.size_hint() / std::max<std::size_t>(layout.line_length, 8) / 8 * 9);

  std::vector<TablePiece> pieces(pipeline_slots(input), TablePiece(layout));
  LineChunks chunks(input, max_line_length, layout.record_delimiters());
  LabelIndex index;
  std::size_t lines_to_skip = layout.lines_to_skip;
  std::size_t lines = 0;
  std::size_t other_records = 0;
  const auto load = [&](std::size_t slot) {
    if (!pieces[slot].load(chunks)) return false;
    lines_to_skip = pieces[slot].skip_lines(lines_to_skip);
    return true;
  };
  const auto number_nodes = [&](std::size_t slot) {
    TablePiece& piece = pieces[slot];
    lines += piece.lines;
    other_records += piece.other_records;
    if (!piece.failure.empty()) throw LineError(piece.failure);
    append_edges(edges, index.resolve(piece.ends));
    index.resolve(piece.isolated);
    check_size(index.labels().size(), edges.size());
  };
  try {
    run_pipeline({.slots = pieces.size(),
                  .start = load,
                  .work = [&](std::size_t slot) { pieces[slot].parse(); },
                  .finish = number_nodes});
  } catch (const LineError& error) {
    throw DataError(input.name(), lines, error.what());
  }

  const TableDeclarations& declared = layout.declared;
  if (edges.size() < declared.edges) {
    throw ends_early(input, lines, edges.size(), declared.edges, "edges");
  }
  if (const auto& header = declared.own_header) {
    check_isolated_nodes(input, declared.own_header_line, header->nodes, edges.size(), options);
    for (std::size_t number = 0; index.labels().size() < header->nodes; ++number) {
      index.resolve(fmt::format_int(number).c_str());
    }
    loaded.is_numbered = header->is_numbered;
  }
  loaded.labels = std::move(index).take_labels();
  if (!declared.own_header) check_twin_labels(loaded, options, input.name());
  if (declared.is_bipartite) {
    separate_sides(loaded);
  } else if (!declared.own_header && layout.header_row.empty() && options.columns.empty()) {
    drop_count_row(loaded);
  }
  if (other_records > 0) {
    loaded.notes.push_back("passed over " + counted(other_records, "record") + " without a flow");
  }
  return loaded;
}

}  // namespace topoforge
