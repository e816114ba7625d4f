#include "report/comparison_page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/parallel.hpp"
#include "draw/drawing.hpp"
#include "io/stream/markup.hpp"
#include "report/comparison_formats.hpp"
#include "report/comparison_verdict.hpp"
#include "report/draw/chart.hpp"

namespace topoforge {
namespace {

using Scale = Axis::Scale;
using Curve = std::vector<Point>;

struct Series {
  std::string_view name;
  const Distributions* distributions;
  std::string stroke;
};

/// The original is broad and grey, so that a sample that matches it shows inside it. The colours
/// are Okabe and Ito's, which most colour-blind readers can tell apart. Dashes let equal curves
/// show through each other.
std::vector<Series> series_of(const Reference& reference, const std::vector<Ensemble>& ensembles) {
  constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"};
  constexpr std::array dashes{"none", "9 5", "3 6", "9 5 1 5"};
  std::vector<Series> series{
      {"original", &reference.distributions(),
       R"(stroke="#c4c4c4" stroke-width="6" stroke-linejoin="round" stroke-linecap="round")"}};
  for (std::size_t index = 0; index < ensembles.size(); ++index) {
    series.push_back(
        {ensembles[index].name, &ensembles[index].distributions,
         fmt::format(
             R"(stroke="{}" stroke-width="1.7" stroke-linecap="round" stroke-dasharray="{}")",
             colours[index % colours.size()], dashes[index % dashes.size()])});
  }
  return series;
}

/// The share of the items that have each positive value or a higher one, in steps.
template <class Value>
Curve ccdf(const std::map<Value, double>& items_of_value, double first_value = 1) {
  double total = 0;
  for (const auto& [value, items] : items_of_value) total += items;
  Curve curve;
  double left = total;
  double previous = first_value;
  for (const auto& [value, items] : items_of_value) {
    if (value > 0) {
      curve.push_back({std::exchange(previous, value), left / total});
      curve.push_back({previous, left / total});
    }
    left -= items;
  }
  return curve;
}

/// Without the idlest links, whose loads would take up most of the axis.
Curve link_load_ccdf(const Distributions& distributions) {
  const std::map<double, double>& loads = distributions.link_loads;
  if (loads.empty()) return {};
  Curve curve = ccdf(loads, loads.begin()->first);
  const auto first_busy = std::ranges::find_if(curve, [](Point point) { return point.y < 0.9; });
  curve.erase(curve.begin(), first_busy - 1);
  return curve;
}

/// In per cent. It ends where next to nothing is left, so that the axis shows the part that
/// matters.
Curve failure_curve(const FailureCurve& sums) {
  constexpr double least_shown = 0.02;
  Curve curve;
  for (std::size_t point = 0; point < FailureCurve::points && sums.graphs > 0; ++point) {
    const double share = std::min(sums.giant_shares[point] / sums.graphs, 1.0);
    curve.push_back({100 * FailureCurve::lost_share(point), 100 * share});
    if (share < least_shown) break;
  }
  return curve;
}

Curve degree_ccdf(const Distributions& distributions) {
  std::map<Count, double> nodes_of_degree;
  for (const auto& [degree, of_degree] : distributions.classes)
    nodes_of_degree[degree] = of_degree.nodes;
  return ccdf(nodes_of_degree);
}

/// The mean over each run of hops, of which there are few enough to draw.
Curve distance_shares(const Distributions& distributions) {
  constexpr std::size_t most_points = 300;
  const DistanceCounts& counts = distributions.distances;
  const double pairs = counts.pairs();
  const std::size_t width = divide_up(counts.pairs_at.size(), most_points);
  Curve curve;
  for (std::size_t first = 1; first <= counts.longest(); first += width) {
    Moments hops;
    Moments shares;
    for (std::size_t hop = first; hop < std::min(first + width, counts.pairs_at.size()); ++hop) {
      hops.add(static_cast<double>(hop));
      shares.add(counts.pairs_at[hop] / pairs);
    }
    curve.push_back({hops.mean(), shares.mean()});
  }
  return curve;
}

/// A node mean in bins that widen with the degree, since high degrees are too rare to stand alone.
Curve by_degree(const Distributions& distributions, double Distributions::DegreeClass::*sum,
                Count least_degree) {
  constexpr double bins_per_doubling = 3;
  struct Bin {
    double nodes = 0;
    Point total;
  };
  std::map<int, Bin> bins;
  for (const auto& [degree, of_degree] : distributions.classes) {
    if (degree < least_degree) continue;
    Bin& bin = bins[static_cast<int>(bins_per_doubling * std::log2(degree))];
    bin.nodes += of_degree.nodes;
    bin.total = bin.total + Point{degree * of_degree.nodes, of_degree.*sum};
  }
  Curve curve;
  for (const auto& [index, bin] : bins)
    curve.push_back({bin.total.x / bin.nodes, bin.total.y / bin.nodes});
  return curve;
}

struct Panel {
  const char* title;
  const char* x_label;
  const char* y_label;
  std::function<Curve(const Distributions&)> curve_of;
  Scale x_scale = Scale::logarithmic;
  Scale y_scale = Scale::logarithmic;
};

std::vector<Panel> panels_for(bool directed) {
  using Class = Distributions::DegreeClass;
  using Of = const Distributions&;
  constexpr const char* share = "share of nodes with k or more";
  std::vector<Panel> panels{
      {directed ? "Degree CCDF, without direction" : "Degree CCDF", "degree k", share, degree_ccdf},
      {"Distances", "hops", "share of reachable pairs", distance_shares, Scale::linear,
       Scale::linear},
      {"Neighbour degree, knn(k)", "degree k", "mean degree of neighbours",
       [](Of graph) { return by_degree(graph, &Class::neighbour_degree_sum, 1); }},
      {"Clustering by degree", "degree k", "mean local clustering",
       [](Of graph) { return by_degree(graph, &Class::clustering_sum, 2); }, Scale::logarithmic,
       Scale::linear},
      {"Random link failure", "links lost, %", "nodes in the largest piece, %",
       [](Of graph) { return failure_curve(graph.link_failure); }, Scale::linear, Scale::linear},
      {"Attack on the nodes of highest degree", "nodes lost, %", "nodes in the largest piece, %",
       [](Of graph) { return failure_curve(graph.attack); }, Scale::linear, Scale::linear},
      {"Link load", "load: share of all pairs' traffic", "share of links with that load or more",
       link_load_ccdf}};
  if (!directed) return panels;
  panels.insert(
      panels.begin(),
      {{"Out-degree CCDF", "out-degree k", share, [](Of graph) { return ccdf(graph.out_degrees); }},
       {"In-degree CCDF", "in-degree k", share, [](Of graph) { return ccdf(graph.in_degrees); }}});
  return panels;
}

/// The share of a spread's items that have each value above `unshown`, or a higher one.
auto spread_ccdf(std::string_view name, double unshown = 0) {
  return [=](const Distributions& distributions) {
    const auto spread = distributions.spreads.find(name);
    if (spread == distributions.spreads.end()) return Curve();
    const auto first = spread->second.upper_bound(unshown);
    if (first == spread->second.end()) return Curve();
    Curve curve = ccdf(spread->second, 0);
    std::erase_if(curve, [&](Point point) { return point.x < first->first; });
    return curve;
  };
}

/// Of these, a page has those for which the original has a curve.
std::vector<Panel> attribute_panels() {
  using enum Axis::Scale;
  constexpr const char* links = "share of links with that or more";
  constexpr const char* pairs = "share of pairs with that or more";
  constexpr const char* fooled = "share of ASes that route to the attacker";
  constexpr const char* hijacks = "share of hijacks with that or more";
  return {{"Link latency", "ms", links, spread_ccdf("link_latency", 0.001), logarithmic, linear},
          {"Least path latency", "ms", pairs, spread_ccdf("path_latency"), linear, linear},
          {"Link capacity", "Mbit/s", links, spread_ccdf("capacity"), logarithmic, linear},
          {"Maximum flow", "Mbit/s", pairs, spread_ccdf("max_flow"), logarithmic, linear},
          {"Customer cones", "ASes in the cone", "share of ASes with that or more",
           spread_ccdf("cone")},
          {"BGP routes", "hops", pairs, spread_ccdf("bgp_hops"), linear, linear},
          {"Hijacks by the top clique", fooled, hijacks, spread_ccdf("hijack_by_clique"), linear,
           linear},
          {"Hijacks by other transit ASes", fooled, hijacks, spread_ccdf("hijack_by_transit"),
           linear, linear},
          {"Hijacks by stubs", fooled, hijacks, spread_ccdf("hijack_by_stub"), linear, linear},
          {"Bytes per arc", "bytes", "share of arcs with that or more", spread_ccdf("arc_bytes")},
          {"Bytes per host", "bytes sent and received", "share of hosts with that or more",
           spread_ccdf("host_bytes")}};
}

/// Maps that lie on the original's surface share one frame.
std::string drawings(const LoadedGraph& original, std::span<const TitledGraph> samples) {
  if (samples.empty() || !is_drawn_in_page(original.graph)) return "";
  std::vector<const LoadedGraph*> graphs{&original};
  for (const TitledGraph& sample : samples) graphs.push_back(&sample.loaded);
  const std::optional<Places> own = given_places(original.node_attributes);
  std::vector<Place> frame;
  std::vector<bool> shares_frame;
  for (const LoadedGraph* graph : graphs) {
    const std::optional<Places> places = given_places(graph->node_attributes);
    shares_frame.push_back(own && places && places->surface == own->surface);
    if (shares_frame.back())
      std::ranges::copy_if(places->of_node, std::back_inserter(frame), is_somewhere);
  }
  std::vector<std::string> figures(graphs.size());
  parallel_for(graphs.size(), [&](std::size_t index) {
    const LoadedGraph& loaded = *graphs[index];
    figures[index] =
        fmt::format("<figure><figcaption>{}</figcaption>{}</figure>\n",
                    index == 0 ? "original" : escaped(samples[index - 1].title),
                    draw_graph(loaded.graph, {.width = 600,
                                              .height = 480,
                                              .is_cropped = shares_frame[index],
                                              .node_attributes = loaded.node_attributes,
                                              .shared_frame = std::span(frame).first(
                                                  shares_frame[index] ? frame.size() : 0)}));
  });
  return fmt::format("<div class=\"drawings\">\n{}</div>\n", fmt::join(figures, ""));
}

std::string draw_panel(const Panel& panel, std::span<const Series> series) {
  std::vector<Curve> curves;
  Curve all;
  for (const Series& one : series) {
    Curve& curve = curves.emplace_back(panel.curve_of(*one.distributions));
    if (curve.size() == 1) curve.push_back(curve[0]);  // A line of no length shows as a dot.
    all.insert(all.end(), curve.begin(), curve.end());
  }
  Svg svg(620, 350);
  Chart chart(svg, {72, 36}, {520, 262}, Axis(panel.x_label, panel.x_scale, all, &Point::x),
              Axis(panel.y_label, panel.y_scale, all, &Point::y));
  chart.title(panel.title);
  for (std::size_t index = 0; index < series.size(); ++index)
    chart.line(curves[index], series[index].stroke);
  return svg.finish();
}

std::string legend(std::span<const Series> series) {
  std::string markup = "<p>";
  for (const Series& one : series) {
    Svg line(34, 10);
    line.polyline(std::array{Point{4, 5}, Point{30, 5}}, one.stroke);
    markup += fmt::format("<span class=\"key\">{}{}</span>\n", line.finish(), escaped(one.name));
  }
  return markup + "</p>\n";
}

std::ptrdiff_t count_figures(unsigned traits) {
  return std::ranges::count(figure_table(), traits,
                            [=](const Figure& figure) { return figure.traits & traits; });
}

}  // namespace

bool is_drawn_in_page(const EdgeList& graph) {
  // A drawing of this size adds 3 MB to the page.
  return graph.node_count <= 10'000 && graph.edges.size() <= 50'000;
}

std::string comparison_page(const std::string& title, const Reference& reference,
                            const std::vector<Ensemble>& ensembles,
                            std::span<const TitledGraph> drawn) {
  std::string body;
  for (const Ensemble& ensemble : ensembles) {
    body += fmt::format("<p><strong>{}</strong>: {}</p>\n", escaped(ensemble.name),
                        escaped(verdict(ensemble)));
  }
  body += html_table(summary_rows(ensembles));
  body += fmt::format(
      "<p>All figures are of the largest component. The <i>score</i> is the mean relative error of "
      "{} figures, and faithful samples are steered to {} of those. No sampler aims at the figures "
      "of <i>unsteered_error</i>. Those of <i>behaviour_error</i> tell how the network fails and "
      "routes, and are steered too. After an error, ± gives the measuring error of the estimates "
      "in it. <i>overlap</i> "
      "is "
      "the share of edges that the original has too, where labels tell.</p>\n",
      count_figures(Figure::scored), count_figures(Figure::scored | Figure::steered));
  body += drawings(reference.original(), drawn);
  const std::vector<Series> series = series_of(reference, ensembles);
  body += "<h2>Distributions, with each ensemble's samples pooled</h2>\n" + legend(series);
  for (const Panel& panel : attribute_panels()) {
    if (!panel.curve_of(reference.distributions()).empty()) body += draw_panel(panel, series);
  }
  for (const Panel& panel : panels_for(reference.directed())) body += draw_panel(panel, series);
  body +=
      "<h2>Figures: the mean ± the standard deviation between samples</h2>\n"
      "<p>A star marks the figures that the verdict names.</p>\n";
  for (const Rows& rows : figure_rows(ensembles)) body += html_table(rows);
  return html_page("Samples against " + title, body);
}

}  // namespace topoforge
