#include "report/shatter_plots.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "report/draw/chart.hpp"
#include "report/draw/html.hpp"
#include "report/record.hpp"
#include "topoforge/shatter.hpp"

namespace topoforge {
namespace {

using Scale = Axis::Scale;
constexpr std::string_view own_colour = "#1f6fb2";
constexpr std::string_view other_colour = "#d9822b";

struct Series {
  const TitledShattering* graph;
  std::string_view colour;
};

void draw_curves(Svg& svg, Point corner, std::span<const Series> series, const char* label,
                 Scale scale, double (*value_of)(const Stage&)) {
  std::vector<Point> all;
  for (const auto [graph, colour] : series) {
    for (const ShatterRun& run : graph->result.runs) {
      for (const Stage& stage : run.curve) {
        all.push_back({ratio(stage.edges, graph->result.edges), value_of(stage)});
      }
    }
  }
  // A graph that shatters late is clearer on an even scale, and one that shatters early is lost on
  // it.
  const bool is_late = series.front().graph->result.mean_of("edge_ratio") > 0.25;
  Chart chart(
      svg, corner, {740, 200},
      Axis("share of the edges kept", is_late ? Scale::linear : Scale::logarithmic, all, &Point::x),
      Axis(label, scale, all, &Point::y));
  for (const auto [graph, colour] : series) {
    const ShatterResult& result = graph->result;
    const auto point_of = [&](const Stage& stage) {
      return Point{ratio(stage.edges, result.edges), value_of(stage)};
    };
    for (const ShatterRun& run : result.runs) {
      std::vector<Point> points(run.curve.size());
      std::ranges::transform(run.curve, points.begin(), point_of);
      chart.line(points, fmt::format(R"(stroke="{}" stroke-opacity="0.45")", colour));
      if (run.has_peak)
        chart.dot(point_of(run.highest.stage), 3, fmt::format(R"(fill="{}")", colour));
    }
    if (const double share = result.mean_of("edge_ratio"); !std::isnan(share)) {
      chart.vertical(
          share, fmt::format(R"(stroke="{}" stroke-width="1.5" stroke-dasharray="6 4")", colour));
    }
  }
}

struct Panel {
  const char* title;
  const char* x_label;
  const char* y_label;
  Point (*point_of)(const ShatterResult&);
  std::vector<std::pair<double (*)(double), const char*>> guides;
  Scale scale = Scale::logarithmic;
};

std::vector<Panel> report_panels() {
  using Result = const ShatterResult&;
  const auto same = [](double x) { return x; };
  return {{"(a) 30 per cent",
           "edges Es",
           "nodes Ns",
           [](Result graph) {
             return Point{graph.mean_of("edges"), graph.mean_of("nodes")};
           },
           {{[](double x) { return usual_nodes_per_edge * x; }, "Ns = 1.3 Es"}}},
          {"(b) Eigenvalue",
           "1 / eigenvalue of the whole graph",
           "Es / Et",
           [](Result graph) {
             return Point{1 / graph.eigenvalue, graph.mean_of("edge_ratio")};
           },
           {{same, "Es / Et = 1 / eigenvalue"}}},
          {"(c) Node shattering ratio",
           "all nodes Nt",
           "nodes Ns",
           [](Result graph) {
             return Point{static_cast<double>(graph.nodes), graph.mean_of("nodes")};
           },
           {{same, "Ns = Nt"},
            {[](double x) { return random_node_ratio * x; }, "Ns = 0.63 Nt (random)"},
            {[](double x) { return real_node_ratio * x; }, "Ns = 0.37 Nt"}}},
          {"(d) Root degree",
           "square root of the largest degree",
           "eigenvalue",
           [](Result graph) {
             return Point{std::sqrt(graph.mean_of("max_degree")), graph.mean_of("eigenvalue")};
           },
           {{same, "eigenvalue = root"}},
           Scale::linear},
          {"(e) Tree-like giant",
           "the giant's edges",
           "the giant's nodes",
           [](Result graph) {
             return Point{graph.mean_of("giant_edges"), graph.mean_of("giant_nodes")};
           },
           {{same, "nodes = edges"}}},
          {"(f) Triangles, where there are any",
           "edges Es",
           "triangles",
           [](Result graph) {
             return Point{graph.mean_of("edges"), graph.mean_of("triangles")};
           },
           {{[](double x) { return x / 100; }, "1 for 100 edges"}}}};
}

std::string draw_panel(const Panel& panel, std::span<const TitledShattering> graphs) {
  std::vector<Point> points;
  for (const TitledShattering& graph : graphs) points.push_back(panel.point_of(graph.result));
  Svg svg(420, 380);
  Chart chart(svg, {70, 36}, {330, 296}, Axis(panel.x_label, panel.scale, points, &Point::x),
              Axis(panel.y_label, panel.scale, points, &Point::y));
  chart.title(panel.title);
  for (const auto& [function, name] : panel.guides) chart.guide(function, name);
  for (std::size_t index = 0; index < graphs.size(); ++index) {
    const bool is_below = graphs[index].result.mean_of("node_ratio") <= real_node_ratio;
    chart.dot(points[index], 7.5,
              fmt::format(R"(fill="{}" fill-opacity="0.85")", is_below ? own_colour : other_colour),
              graphs[index].title, std::to_string(index + 1));
  }
  return svg.finish();
}

}  // namespace

std::string plot_shattering(const TitledShattering& graph, const TitledShattering* reference) {
  std::vector<Series> series{{&graph, own_colour}};
  if (reference != nullptr) series.push_back({reference, other_colour});
  Svg svg(850, 860);
  svg.text({80, 20},
           "ShatterPlot: a line for each run, a dot at its peak, and the mean point dashed",
           {.size = 15});
  for (std::size_t index = 0; index < series.size(); ++index) {
    const auto& [title, result] = *series[index].graph;
    const double share = result.mean_of("edge_ratio");
    const std::string point =
        std::isnan(share) ? "has no shattering point"
                          : fmt::format("shatters at {:.3g}% of its edges and {:.3g}% of its nodes",
                                        100 * share, 100 * result.mean_of("node_ratio"));
    svg.text({80, 44 + 18.0 * static_cast<double>(index)}, fmt::format("{} {}", title, point),
             {.size = 13, .colour = series[index].colour});
  }
  draw_curves(svg, {80, 84}, series, "effective diameter", Scale::linear,
              [](const Stage& stage) { return stage.effective_diameter; });
  draw_curves(svg, {80, 344}, series, "nodes in the giant", Scale::logarithmic,
              [](const Stage& stage) { return static_cast<double>(stage.giant_nodes); });
  draw_curves(svg, {80, 604}, series, "reachable pairs", Scale::logarithmic,
              [](const Stage& stage) { return static_cast<double>(stage.reachable_pairs); });
  return svg.finish();
}

std::string shatter_report(std::span<const TitledShattering> graphs) {
  std::string body =
      "<p>Means over the runs. Blue graphs keep at most 37% of their nodes there, and orange ones "
      "more.</p>\n";
  for (const Panel& panel : report_panels()) body += draw_panel(panel, graphs);
  Rows rows{{"", "Graph", "Nodes", "Edges", "Es/Et", "Ns/Nt", "Resemblance"}};
  for (const auto& [title, result] : graphs) {
    rows.push_back({std::to_string(rows.size()), title, std::to_string(result.nodes),
                    std::to_string(result.edges), short_number(result.mean_of("edge_ratio")),
                    short_number(result.mean_of("node_ratio")),
                    std::string(describe_resemblance(result))});
  }
  return html_page("Graphs at their shattering points", body + html_table(rows));
}

}  // namespace topoforge
