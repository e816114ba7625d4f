// Draws a model in two panels: its block matrix as a heat map of edge counts, and its graph of
// blocks, with a disc for each block and a line for the edges between two. Both thin out as the
// blocks grow in number, so that the picture stays readable and its file small.

#include "report/model_plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "report/draw/layout.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

constexpr double panel_side = 600;
constexpr Point matrix_corner{64, 116};
constexpr Point graph_corner{724, 116};
constexpr BlockId max_drawn_blocks = 300;
/// Up to this many blocks, each cell shows its count and every link is drawn.
constexpr BlockId few_blocks = 12;
constexpr TextStyle heading{.size = 15};
constexpr TextStyle caption{.colour = "#555"};

std::string_view text_colour_on(double shade) {
  return shade > 0.55 ? "white" : "#111";
}

void draw_legend(Svg& svg, Point corner, std::string_view meaning, std::string_view low,
                 std::string_view high) {
  constexpr int steps = 40;
  constexpr double step_width = 5;
  const Point bar = corner + Point{30, panel_side + 16};
  for (int step = 0; step < steps; ++step) {
    svg.rectangle(bar + Point{step * step_width, 0}, {step_width + 0.5, 12},
                  fmt::format(R"(fill="{}")", ramp_colour(ratio(step, steps - 1))));
  }
  svg.text(bar + Point{-6, 6}, low, {.anchor = Anchor::end});
  svg.text(bar + Point{steps * step_width + 6, 6}, fmt::format("{}  {}", high, meaning));
}

void draw_matrix(Svg& svg, const Model& model) {
  const auto blocks_per_cell = static_cast<BlockId>(divide_up(model.blocks(), max_drawn_blocks));
  const auto rows = static_cast<BlockId>(divide_up(model.blocks(), blocks_per_cell));
  std::map<std::pair<BlockId, BlockId>, Count> cells;
  for (const auto [source, target, count] : model.block_edges) {
    cells[{source / blocks_per_cell, target / blocks_per_cell}] += count;
    if (!model.directed && source / blocks_per_cell != target / blocks_per_cell)
      cells[{target / blocks_per_cell, source / blocks_per_cell}] += count;
  }
  Count max_count = 0;
  for (const auto& [cell, count] : cells) max_count = std::max(max_count, count);
  const double side = panel_side / rows;
  for (const auto& [cell, count] : cells) {
    const auto [row, column] = cell;
    const double shade = max_count > 1 ? std::log(count) / std::log(max_count) : 1;
    const Point corner = matrix_corner + Point{column * side, row * side};
    const bool has_tooltip = rows <= 5 * few_blocks;
    svg.rectangle(
        corner, {side, side},
        fmt::format(R"(fill="{}" shape-rendering="crispEdges")", ramp_colour(shade)),
        has_tooltip ? fmt::format("{} to {}: {}", row, column, counted(count, "edge")) : "");
    if (rows > few_blocks) continue;
    svg.text(corner + Point{side, side} * 0.5, std::to_string(count),
             {.size = std::min(18.0, side / 4.5),
              .anchor = Anchor::middle,
              .colour = text_colour_on(shade)});
  }
  svg.rectangle(matrix_corner, {panel_side, panel_side}, R"(fill="none" stroke="#888")");

  const BlockId tick_step = rows <= 24 ? 1 : rows <= 100 ? 5 : 20;
  for (BlockId row = 0; row < rows; row += tick_step) {
    const double middle = (row + 0.5) * side;
    svg.text(matrix_corner + Point{-6, middle}, std::to_string(row * blocks_per_cell),
             {.anchor = Anchor::end});
    svg.text(matrix_corner + Point{middle, -10}, std::to_string(row * blocks_per_cell),
             {.anchor = Anchor::middle});
  }
  svg.text(matrix_corner + Point{0, -54}, "Block matrix", heading);
  svg.text(matrix_corner + Point{0, -34},
           fmt::format("Blocks by falling mean degree{}{}. White is no edge.",
                       blocks_per_cell > 1 ? fmt::format(", {} to a cell", blocks_per_cell) : "",
                       model.directed ? "; from row to column" : ""),
           caption);
  draw_legend(svg, matrix_corner, "edges (log scale)", "1", std::to_string(max_count));
}

/// The links among the drawn blocks, by their indices in `drawn`, lightest first. Of many blocks,
/// only each one's heaviest links are kept.
std::vector<CountedEdge> links_among(const Model& model, std::span<const BlockId> drawn) {
  constexpr std::size_t links_per_block = 2;
  std::vector<BlockId> index_of(model.blocks(), no_node);
  for (BlockId index = 0; index < drawn.size(); ++index) index_of[drawn[index]] = index;
  std::vector<CountedEdge> links;
  for (const auto [source, target, count] : model.block_edges) {
    if (source == target || index_of[source] == no_node || index_of[target] == no_node) continue;
    links.push_back({index_of[source], index_of[target], count});
  }
  std::ranges::stable_sort(links, std::greater(), &CountedEdge::count);
  std::vector<std::size_t> heavier_links(drawn.size());
  std::vector<CountedEdge> kept;
  for (const CountedEdge& link : links) {
    const std::size_t rank = std::min(heavier_links[link.source]++, heavier_links[link.target]++);
    if (drawn.size() <= few_blocks || rank < links_per_block) kept.push_back(link);
  }
  std::ranges::reverse(kept);
  return kept;
}

/// An arc is bent and has an arrowhead at its middle, so that the two directions stay apart.
void draw_link(Svg& svg, Point from, Point to, double width, bool directed) {
  const Point along = to - from;
  const Point across{-along.y, along.x};
  const Point control = from + along * 0.5 + across * (directed ? 0.12 : 0);
  svg.curve(from, control, to,
            fmt::format(R"(stroke="#667" stroke-opacity="0.5" stroke-width="{:.1f}")", width));
  if (!directed) return;
  const Point middle = (from + to) * 0.25 + control * 0.5;
  const double head = (3 + 0.8 * width) / (along.length() + 1e-9);
  svg.triangle(middle + along * head, middle - along * head + across * (0.8 * head),
               middle - along * head - across * (0.8 * head), R"(fill="#667")");
}

void draw_block_graph(Svg& svg, const Model& model) {
  const std::vector<Totals> totals = model.block_totals();
  std::vector<BlockId> drawn = Partition::singletons(model.blocks()).block_of;
  std::ranges::stable_sort(drawn, std::greater(),
                           [&](BlockId block) { return totals[block].ends(); });
  drawn.resize(std::min(model.blocks(), max_drawn_blocks));
  std::vector<Count> internal_edges(model.blocks());
  for (const auto [source, target, count] : model.block_edges) {
    if (source == target) internal_edges[source] = count;
  }

  const double max_radius = std::clamp(0.33 * panel_side / std::sqrt(drawn.size()), 14.0, 56.0);
  const double min_radius = model.blocks() <= 5 * few_blocks ? 8.5 : 3;
  const Count largest = std::ranges::max(model.block_sizes);
  std::vector<double> radii;
  radii.reserve(drawn.size());
  for (const BlockId block : drawn) {
    radii.push_back(
        std::lerp(min_radius, max_radius, std::sqrt(ratio(totals[block].nodes, largest))));
  }
  const std::vector<CountedEdge> links = links_among(model, drawn);
  const std::vector<Point> centres = lay_out_discs(radii, links, panel_side);
  for (const auto [source, target, count] : links) {
    const double width = 0.5 + max_radius / 5 * std::sqrt(ratio(count, links.back().count));
    draw_link(svg, graph_corner + centres[source], graph_corner + centres[target], width,
              model.directed);
  }
  for (std::size_t index = 0; index < drawn.size(); ++index) {
    const BlockId block = drawn[index];
    const double shade = 2.0 * internal_edges[block] / std::max(totals[block].ends(), 1.0);
    svg.circle(graph_corner + centres[index], radii[index],
               fmt::format(R"(fill="{}" stroke="#333" stroke-width="0.7")", ramp_colour(shade)),
               fmt::format("block {}: {}, mean degree {:.1f}", block,
                           counted(totals[block].nodes, "node"), totals[block].mean_degree()));
    if (radii[index] < 8) continue;
    svg.text(graph_corner + centres[index], std::to_string(block),
             {.size = std::clamp(0.8 * radii[index], 8.0, 18.0),
              .anchor = Anchor::middle,
              .colour = text_colour_on(shade)});
  }
  svg.text(graph_corner + Point{0, -54}, "Graph of blocks", heading);
  svg.text(graph_corner + Point{0, -34},
           fmt::format("Discs grow with nodes and lines with edges.{}{}",
                       drawn.size() > few_blocks ? " Each block's two heaviest links." : "",
                       drawn.size() < model.blocks()
                           ? fmt::format(" The {} busiest blocks.", max_drawn_blocks)
                           : ""),
           caption);
  draw_legend(svg, graph_corner, "of a block's edge ends stay inside it", "0%", "100%");
}

}  // namespace

std::string plot_model(const Model& model, std::string_view title) {
  Svg svg(graph_corner.x + panel_side + 36, graph_corner.y + panel_side + 48);
  svg.text({matrix_corner.x, 26},
           fmt::format("{}: {} and {} in {} ({})", title, counted(model.nodes, "node"),
                       counted(model.edges, "edge"), counted(model.blocks(), "block"),
                       name_of(model_kind_names, model.kind)),
           {.size = 17});
  draw_matrix(svg, model);
  draw_block_graph(svg, model);
  return svg.finish();
}

}  // namespace topoforge
