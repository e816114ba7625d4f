#include "report/node_rows.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>

#include "base/parallel.hpp"
#include "io/attributes/known_attributes.hpp"
#include "report/record.hpp"

namespace topoforge {

std::string estimated_columns(std::span<const NodeFigures> figures) {
  constexpr Names<bool NodeFigures::*, 3> columns{
      {{"closeness", &NodeFigures::is_closeness_estimated},
       {"betweenness", &NodeFigures::is_betweenness_estimated},
       {"eccentricity", &NodeFigures::is_eccentricity_estimated}}};
  std::string text;
  for (const auto& [name, is_estimated] : columns) {
    if (std::ranges::any_of(figures, is_estimated))
      text.append(text.empty() ? "" : " ").append(name);
  }
  return text;
}

void write_node_rows(Output& output, const LoadedGraph& loaded,
                     std::span<const NodeFigures> figures) {
  constexpr std::size_t rows_per_piece = 1 << 12;
  const bool directed = loaded.graph.directed;
  const Attribute* names = find_node_names(loaded.node_attributes);
  output.write(
      fmt::format("node,{}degree,{}clustering,coreness,closeness,betweenness,eccentricity,cut_node,"
                  "component_nodes,estimated\n",
                  names != nullptr ? "name," : "", directed ? "out_degree,in_degree," : ""));
  const auto format_piece = [&](std::size_t piece) {
    fmt::memory_buffer text;
    const auto end = fmt::appender(text);
    const std::size_t stop = std::min(figures.size(), (piece + 1) * rows_per_piece);
    for (auto node = static_cast<NodeId>(piece * rows_per_piece); node < stop; ++node) {
      const NodeFigures& own = figures[node];
      text.append(csv_text(loaded.labels[node]));
      if (names != nullptr) text.append("," + csv_text(names->texts[node]));
      if (directed) fmt::format_to(end, ",{},{}", own.out_degree + own.in_degree, own.out_degree);
      fmt::format_to(end, FMT_COMPILE(",{},{},{},{},{:.6g},{},{},{},{}\n"), own.in_degree,
                     own.clustering, own.coreness, own.closeness, own.betweenness, own.eccentricity,
                     own.is_cut_node, own.component_nodes, estimated_columns({&own, 1}));
    }
    return fmt::to_string(text);
  };
  parallel_in_order(divide_up(figures.size(), rows_per_piece), 2 * thread_count(), format_piece,
                    [&](std::size_t /*piece*/, const std::string& text) { output.write(text); });
}

}  // namespace topoforge
