// Draws a model in three panels: its block matrix as a heat map of edge counts; its graph of
// blocks, with a disc for each block and a line for the edges between two; and a list of the blocks
// that matter most. All thin out as the blocks grow in number, so that the picture stays readable
// and its file small. Thinning never cuts the graph of blocks into more pieces than it has.

#include "report/model_plot.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <queue>
#include <set>

#include "base/text.hpp"
#include "graph/union_find.hpp"
#include "io/stream/markup.hpp"
#include "model/levels.hpp"
#include "report/draw/layout.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

constexpr double panel_side = 600;
constexpr double graph_width = 800;
constexpr Point matrix_corner{64, 124};
constexpr Point graph_corner{724, 124};
constexpr Point list_corner{64, 800};
constexpr double list_row_height = 19;
constexpr std::size_t max_listed_blocks = 24;
constexpr std::size_t max_named_discs = 60;
constexpr BlockId max_drawn_blocks = 300;
/// Up to this many blocks, each cell shows its count and every link is drawn.
constexpr BlockId few_blocks = 12;
constexpr TextStyle heading{.size = 15};
constexpr TextStyle caption{.colour = "#555"};

std::string_view text_colour_on(double shade) {
  return shade > 0.55 ? "white" : "#111";
}

using Profiles = std::span<const BlockProfile>;

/// Light enough for black numbers. Roles that never meet in one graph may share a colour.
std::string role_fill(BlockRole role) {
  constexpr std::array<std::string_view, block_role_names.size()> colours{
      "#f0766b", "#f7b552", "#f7b552", "#f7b552", "#c9a0e8", "#7fc4ee", "#c9a0e8",
      "#8fd9cf", "#f1e98a", "#f1e98a", "#b5dd94", "#b5dd94", "#cfcfcf", "#ffffff"};
  return fmt::format(R"(fill="{}")", colours[static_cast<std::size_t>(role)]);
}

/// The text cut to so many characters, never within one.
std::string shortened(std::string_view label, std::size_t most) {
  std::string text = as_text(label);
  std::size_t characters = 0;
  for (std::size_t place = 0; place < text.size(); ++place) {
    const bool starts_character = (text[place] & 0xc0) != 0x80;
    if (starts_character && ++characters > most) return text.substr(0, place) + "…";
  }
  return text;
}

/// As many whole labels as fit in about so many characters.
std::string members_of(const BlockProfile& profile, std::size_t room) {
  std::string text;
  for (const std::string& member : profile.members) {
    if (!text.empty() && text.size() + 2 + member.size() > room) break;
    text += (text.empty() ? "" : ", ") + shortened(member, room);
  }
  return text;
}

void draw_count_legend(Svg& svg, Count max_count) {
  constexpr int steps = 40;
  constexpr double step_width = 5;
  const Point bar = matrix_corner + Point{30, panel_side + 16};
  for (int step = 0; step < steps; ++step) {
    svg.rectangle(bar + Point{step * step_width, 0}, {step_width + 0.5, 12},
                  fmt::format(R"(fill="{}")", ramp_colour(ratio(step, steps - 1))));
  }
  svg.text(bar + Point{-6, 6}, "1", {.anchor = Anchor::end});
  svg.text(bar + Point{steps * step_width + 6, 6}, fmt::format("{}  edges (log scale)", max_count));
}

/// Block numbers, and a band in the colours of the roles, along the top and the left.
void draw_matrix_axes(Svg& svg, Profiles profiles, std::span<const BlockId> order,
                      BlockId blocks_per_cell) {
  constexpr double band = 7;
  const std::size_t rows = divide_up(order.size(), blocks_per_cell);
  const double side = panel_side / static_cast<double>(rows);
  const std::size_t tick_step = rows <= 30 ? 1 : rows <= 120 ? 5 : 20;
  for (std::size_t row = 0; row < rows; ++row) {
    const BlockId block = order[row * blocks_per_cell];
    const double start = static_cast<double>(row) * side;
    const std::string fill = role_fill(profiles[block].role) + R"( shape-rendering="crispEdges")";
    svg.rectangle(matrix_corner + Point{-band - 2, start}, {band, side}, fill);
    svg.rectangle(matrix_corner + Point{start, -band - 2}, {side, band}, fill);
    if (row % tick_step != 0) continue;
    svg.text(matrix_corner + Point{-band - 6, start + side / 2}, std::to_string(block),
             {.anchor = Anchor::end});
    svg.text(matrix_corner + Point{start + side / 2, -band - 11}, std::to_string(block),
             {.anchor = Anchor::middle});
  }
}

/// By number, but with the descendants of each upper block together.
std::vector<BlockId> matrix_order(Profiles profiles) {
  std::vector<BlockId> order = Partition::singletons(static_cast<Count>(profiles.size())).block_of;
  for (std::size_t level = 0; level < profiles.front().ancestors.size(); ++level) {
    std::ranges::stable_sort(order, {},
                             [&](BlockId block) { return profiles[block].ancestors[level]; });
  }
  return order;
}

/// For each upper block but the top: a frame around its part of the diagonal, and a bar beside its
/// rows, in a column for each level.
void draw_levels(Svg& svg, Profiles profiles, std::span<const BlockId> order, double block_side) {
  constexpr std::size_t most_levels = 8;
  constexpr double bar_width = 5;
  const std::size_t levels =
      std::min(std::max<std::size_t>(profiles.front().ancestors.size(), 1) - 1, most_levels);
  for (std::size_t level = 0; level < levels; ++level) {
    const auto ancestor_at = [&](std::size_t place) {
      return profiles[order[place]].ancestors[level];
    };
    const auto height = static_cast<double>(level);
    for (std::size_t begin = 0, end = 0, bars = 0; begin < order.size(); begin = end) {
      while (end < order.size() && ancestor_at(end) == ancestor_at(begin)) ++end;
      const double start = static_cast<double>(begin) * block_side;
      const double length = static_cast<double>(end - begin) * block_side;
      if (length < 1) continue;
      svg.rectangle(
          matrix_corner + Point{start, start}, {length, length},
          fmt::format(R"(fill="none" stroke="#c2255c" stroke-width="{:.1f}")", 0.6 + 0.4 * height));
      svg.rectangle(matrix_corner + Point{panel_side + 3 + (bar_width + 1) * height, start},
                    {bar_width, length},
                    bars++ % 2 == 0 ? R"(fill="#c2255c")" : R"(fill="#f3b6cc")",
                    fmt::format("{} {}: {}", level_name(level + 1), ancestor_at(begin),
                                counted(end - begin, "block")));
    }
  }
}

void draw_matrix(Svg& svg, const Model& model, Profiles profiles) {
  const std::vector<BlockId> order = matrix_order(profiles);
  const std::vector<Count> place_of = Partition::from_order(order).block_of;
  const auto blocks_per_cell = static_cast<BlockId>(divide_up(model.blocks(), max_drawn_blocks));
  const auto rows = static_cast<BlockId>(divide_up(model.blocks(), blocks_per_cell));
  std::map<std::pair<BlockId, BlockId>, Count> cells;
  for (const auto [source, target, count] : model.block_edges) {
    const BlockId row = place_of[source] / blocks_per_cell;
    const BlockId column = place_of[target] / blocks_per_cell;
    cells[{row, column}] += count;
    if (!model.directed && row != column) cells[{column, row}] += count;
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
        has_tooltip ? fmt::format("{} to {}: {}", order[row], order[column], counted(count, "edge"))
                    : "");
    if (rows > few_blocks) continue;
    svg.text(corner + Point{side, side} * 0.5, std::to_string(count),
             {.size = std::min(18.0, side / 4.5),
              .anchor = Anchor::middle,
              .colour = text_colour_on(shade)});
  }
  svg.rectangle(matrix_corner, {panel_side, panel_side}, R"(fill="none" stroke="#888")");

  draw_matrix_axes(svg, profiles, order, blocks_per_cell);
  draw_levels(svg, profiles, order, side / blocks_per_cell);
  const std::string meaning = model.parents ? fmt::format("by their levels of {} (frames, bars)",
                                                          fmt::join(model.levels(), ", "))
                                            : "by number";
  svg.text(matrix_corner + Point{0, -62}, "Block matrix", heading);
  svg.text(matrix_corner + Point{0, -42},
           fmt::format("Blocks {}{}{}. White is no edge.", meaning,
                       blocks_per_cell > 1 ? fmt::format(", {} to a cell", blocks_per_cell) : "",
                       model.directed ? "; from row to column" : ""),
           caption);
  draw_count_legend(svg, max_count);
}

/// The blocks by falling edge ends.
std::vector<BlockId> busiest_first(Profiles profiles) {
  std::vector<BlockId> blocks = Partition::singletons(static_cast<Count>(profiles.size())).block_of;
  std::ranges::stable_sort(blocks, std::greater(),
                           [&](BlockId block) { return profiles[block].totals.ends(); });
  return blocks;
}

/// Grows from the busiest block by always adding the busiest partner of those so far, so that no
/// block is drawn without a way to the others of its component.
std::vector<BlockId> blocks_to_draw(Profiles profiles) {
  std::vector<BlockId> drawn;
  std::vector<bool> is_seen(profiles.size());
  std::priority_queue<std::pair<double, BlockId>> frontier;
  const auto see = [&](BlockId block) {
    if (!is_seen[block]) frontier.emplace(profiles[block].totals.ends(), block);
    is_seen[block] = true;
  };
  for (const BlockId start : busiest_first(profiles)) {
    for (see(start); !frontier.empty() && drawn.size() < max_drawn_blocks;) {
      drawn.push_back(frontier.top().second);
      frontier.pop();
      for (const Partner& partner : profiles[drawn.back()].partners) see(partner.block);
    }
  }
  return drawn;
}

/// The links among the drawn blocks, by their indices in `drawn`, lightest first. Of many blocks,
/// only each one's heaviest links are kept, and a spanning forest of the heaviest.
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
  UnionFind pieces(static_cast<NodeId>(drawn.size()));
  std::set<Edge> kept;  // Without direction, so that a two-way link never looks one-way.
  const auto pair_of = [](const CountedEdge& link) {
    return canonical({link.source, link.target}, false);
  };
  for (const CountedEdge& link : links) {
    if (kept.contains(pair_of(link))) continue;
    const std::size_t rank = std::min(heavier_links[link.source]++, heavier_links[link.target]++);
    const bool joins_pieces = pieces.join(link.source, link.target);
    if (drawn.size() <= few_blocks || rank < links_per_block || joins_pieces)
      kept.insert(pair_of(link));
  }
  std::erase_if(links, [&](const CountedEdge& link) { return !kept.contains(pair_of(link)); });
  std::ranges::reverse(links);
  return links;
}

/// The blocks to name, by number. The roles take turns to give their busiest, so that each shows.
std::vector<BlockId> blocks_to_list(Profiles profiles) {
  std::vector<BlockId> blocks = busiest_first(profiles);
  std::map<BlockRole, Count> seen;
  std::vector<Count> turn_of(profiles.size());
  for (const BlockId block : blocks) turn_of[block] = seen[profiles[block].role]++;
  std::ranges::stable_sort(blocks, {}, [&](BlockId block) { return turn_of[block]; });
  blocks.resize(std::min(blocks.size(), max_listed_blocks));
  std::ranges::sort(blocks);
  return blocks;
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

struct Box {
  Point centre;
  Point half;

  [[nodiscard]] bool overlaps(const Box& other) const {
    return std::abs(centre.x - other.centre.x) < half.x + other.half.x &&
           std::abs(centre.y - other.centre.y) < half.y + other.half.y;
  }
};

/// Writes the name on the first side of the disc where it covers nothing, if there is one.
void name_disc(Svg& svg, Box disc, std::string_view label, std::vector<Box>& taken) {
  const std::string name = shortened(label, 18);
  const Point half{3.3 * static_cast<double>(name.size()) + 1, 6.5};
  const Point reach = disc.half + half + Point{1, 1};
  for (const Point side : {Point{0, 1}, Point{0, -1}, Point{1, 0}, Point{-1, 0}}) {
    const Box box{disc.centre + Point{side.x * reach.x, side.y * reach.y}, half};
    const bool is_in_panel =
        std::abs(box.centre.x - graph_corner.x - graph_width / 2) + half.x < graph_width / 2 + 30;
    if (!is_in_panel ||
        std::ranges::any_of(taken, [&](const Box& other) { return box.overlaps(other); })) {
      continue;
    }
    svg.rectangle(box.centre - half, half * 2, R"(fill="white" fill-opacity="0.75")");
    svg.text(box.centre, name, {.size = 11, .anchor = Anchor::middle, .colour = "#14509a"});
    taken.push_back(box);
    return;
  }
}

void draw_role_legend(Svg& svg, Profiles profiles) {
  Point place = graph_corner + Point{0, panel_side + 22};
  for (const auto& [name, role] : block_role_names) {
    if (std::ranges::count(profiles, role, &BlockProfile::role) == 0) continue;
    svg.rectangle(place - Point{0, 6}, {12, 12}, role_fill(role) + R"( stroke="#888")");
    svg.text(place + Point{17, 0}, name);
    place.x += 36 + 6.5 * static_cast<double>(name.size());
  }
}

void draw_block_graph(Svg& svg, const Model& model, Profiles profiles) {
  const std::vector<BlockId> drawn = blocks_to_draw(profiles);
  const double max_radius = std::clamp(0.33 * panel_side / std::sqrt(drawn.size()), 14.0, 56.0);
  const double min_radius = drawn.size() <= few_blocks ? 12 : 8;
  const Count largest = std::ranges::max(model.block_sizes);
  std::vector<double> radii;
  radii.reserve(drawn.size());
  for (const BlockId block : drawn) {
    radii.push_back(
        std::lerp(min_radius, max_radius, std::sqrt(ratio(model.block_sizes[block], largest))));
  }
  const std::vector<CountedEdge> links = links_among(model, drawn);
  std::vector<Point> centres = lay_out_discs(radii, links, {graph_width, panel_side});
  for (Point& centre : centres) centre = centre + graph_corner;
  for (const auto [source, target, count] : links) {
    const double width = 0.7 + max_radius / 5 * std::sqrt(ratio(count, links.back().count));
    draw_link(svg, centres[source], centres[target], width, model.directed);
  }
  std::vector<Box> taken;
  for (std::size_t index = 0; index < drawn.size(); ++index) {
    const BlockProfile& profile = profiles[drawn[index]];
    svg.circle(
        centres[index], radii[index],
        role_fill(profile.role) + R"( stroke="#333" stroke-width="0.7")",
        fmt::format("block {}, {}: {}, mean degree {:.1f}. {}", drawn[index],
                    name_of(block_role_names, profile.role), counted(profile.totals.nodes, "node"),
                    profile.totals.mean_degree(), members_of(profile, 120)));
    svg.text(centres[index], std::to_string(drawn[index]),
             {.size = std::clamp(0.8 * radii[index], 8.0, 18.0), .anchor = Anchor::middle});
    taken.push_back({centres[index], {radii[index], radii[index]}});
  }
  std::vector<Count> named = Partition::singletons(static_cast<Count>(drawn.size())).block_of;
  std::ranges::stable_sort(named, std::greater(),
                           [&](Count index) { return profiles[drawn[index]].max_degree; });
  named.resize(model.epsilon ? 0 : std::min(named.size(), max_named_discs));
  for (const Count index : named) {
    const BlockProfile& profile = profiles[drawn[index]];
    // One of many leaves stands for nothing.
    if (profile.role != BlockRole::leaves)
      name_disc(svg, taken[index], profile.members.front(), taken);
  }
  svg.text(graph_corner + Point{0, -62}, "Graph of blocks", heading);
  svg.text(graph_corner + Point{0, -42},
           fmt::format("Discs grow with nodes and lines with edges.{}{}{}",
                       model.epsilon ? "" : " Blue names are best-connected members.",
                       drawn.size() > few_blocks ? " Only the heaviest links." : "",
                       drawn.size() < model.blocks()
                           ? fmt::format(" Only {} busy blocks.", max_drawn_blocks)
                           : ""),
           caption);
  draw_role_legend(svg, profiles);
}

void draw_list(Svg& svg, Profiles profiles, std::span<const BlockId> listed) {
  using Row = std::array<std::string, 7>;
  constexpr std::array<double, 7> offsets{34, 62, 200, 290, 345, 365, 740};
  constexpr std::array<bool, 7> is_number{true, false, true, true, true, false, false};
  Point place = list_corner;
  const auto draw_row = [&](const Row& row, TextStyle style) {
    place.y += list_row_height;
    for (std::size_t column = 0; column < row.size(); ++column) {
      style.anchor = is_number[column] ? Anchor::end : Anchor::start;
      svg.text(place + Point{offsets[column], 0}, row[column], style);
    }
  };
  svg.text(place - Point{0, 6},
           listed.size() == profiles.size()
               ? "Blocks"
               : "The busiest blocks of each role (--block-table lists all)",
           heading);
  draw_row({"block", "role", "nodes", "mean degree", "inside",
            profiles.front().members.empty() ? "" : "best-connected members", "why this role"},
           caption);
  for (const BlockId block : listed) {
    const BlockProfile& profile = profiles[block];
    draw_row(
        {std::to_string(block), std::string(name_of(block_role_names, profile.role)),
         std::to_string(profile.totals.nodes), fmt::format("{:.1f}", profile.totals.mean_degree()),
         fmt::format("{:.0f}%", 100 * profile.inner_share()), members_of(profile, 52),
         profile.description},
        {});
    svg.rectangle(place + Point{44, -6}, {12, 12}, role_fill(profile.role) + R"( stroke="#888")");
  }
}

}  // namespace

std::string plot_model(const Model& model, std::span<const BlockProfile> profiles,
                       std::string_view title, std::string_view note) {
  const std::vector<BlockId> listed = blocks_to_list(profiles);
  Svg svg(graph_corner.x + graph_width + 36,
          list_corner.y + list_row_height * static_cast<double>(listed.size() + 2));
  svg.text({matrix_corner.x, 20},
           fmt::format("{}: {} and {} in {} ({})", title, counted(model.nodes, "node"),
                       counted(model.edges, "edge"), counted(model.blocks(), "block"),
                       name_of(model_kind_names, model.kind)),
           {.size = 17});
  svg.text({matrix_corner.x, 40}, note, {.size = 13, .colour = "#a33"});
  draw_matrix(svg, model, profiles);
  draw_block_graph(svg, model, profiles);
  draw_list(svg, profiles, listed);
  return svg.finish();
}

}  // namespace topoforge
