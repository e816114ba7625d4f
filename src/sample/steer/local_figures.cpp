#include "sample/steer/local_figures.hpp"

#include <map>

#include "measure/local/degrees.hpp"
#include "measure/local/triangles.hpp"
#include "topoforge/metrics.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

/// A sum of n terms of size s strays by about s sqrt(n) by chance. Slacks are these shares of that.
constexpr double class_slack = 0.2;
constexpr double whole_slack = 0.1;

constexpr double assortativity_slack = 0.05;
constexpr double knn_slack = 0.03;

/// The profile of the degree, or of the nearest one if the graph was rescaled.
DegreeProfile profile_near(const std::vector<DegreeProfile>& profiles, Count degree) {
  if (profiles.empty()) return {degree, undefined, undefined};
  const auto above = std::ranges::lower_bound(profiles, degree, {}, &DegreeProfile::degree);
  if (above == profiles.begin()) return *above;
  const auto below = std::prev(above);
  return above == profiles.end() || degree - below->degree < above->degree - degree ? *below
                                                                                    : *above;
}

}  // namespace

LocalFigures::LocalFigures(const Links& links, const Targets& targets)
    : nodes_(links.list.node_count, Node{}) {
  for (std::size_t index = 0; index < links.list.edges.size(); ++index) {
    Node& source = nodes_[links.list.edges[index].source];
    Node& target = nodes_[links.list.edges[index].target];
    const float back = index < links.two_way_count ? 1 : 0;
    source = {.degree = source.degree + 1, .out = source.out + 1, .in = source.in + back};
    target = {.degree = target.degree + 1, .out = target.out + back, .in = target.in + 1};
  }
  struct DegreeClass {
    double nodes = 0;
    Count gauge = 0;
  };
  std::map<float, DegreeClass> classes;
  for (const Node& node : nodes_) ++classes[node.degree].nodes;

  double neighbour_degrees = 0;
  double neighbour_variance = 0;
  double knn = 0;
  double knn_variance = 0;
  double clustering_variance = 0;
  for (auto& [degree, of_degree] : classes) {
    const DegreeProfile& profile = profile_near(targets.by_degree, static_cast<Count>(degree));
    const double mean = profile.neighbour_degree;
    const double ends = of_degree.nodes * degree;
    const double triangles = of_degree.nodes * profile.triangles * degree / profile.degree;
    of_degree.gauge = gauges_.add(mean * ends, class_slack * mean * std::sqrt(ends));
    gauges_.add(triangles, std::max(1.0, class_slack * std::sqrt(triangles *
                                                                 std::max(1.0, triangles / ends))));
    neighbour_degrees += of_degree.nodes * mean;
    neighbour_variance += of_degree.nodes * mean * mean / degree;
    knn += mean;
    knn_variance += mean * mean / ends;
    if (degree > 1)
      clustering_variance += std::max(1.0, triangles) / std::pow(degree * (degree - 1.0) / 2, 2);
  }
  for (Node& node : nodes_) {
    const DegreeClass& of_degree = classes[node.degree];
    node.gauge = of_degree.gauge;
    node.inverse_degree = 1.0 / node.degree;
    node.knn_weight = node.inverse_degree / of_degree.nodes;
    node.triangle_weight = node.degree > 1 ? 2 * node.inverse_degree / (node.degree - 1) : 0;
  }

  const auto size = static_cast<double>(nodes_.size());
  neighbour_degree_ = gauges_.add(neighbour_degrees, whole_slack * std::sqrt(neighbour_variance));
  knn_ = gauges_.add(knn, knn_slack * std::sqrt(knn_variance));
  clustering_ = gauges_.add(size * targets.of("clustering"),
                            std::max(0.3, whole_slack * std::sqrt(clustering_variance)));
  clustering_unit_ = size * std::max(targets.of("clustering"), clustering_floor);
  add_assortativity_gauge(links, targets.of("assortativity"));
  recount(links);
}

/// With the degrees fixed, assortativity is linear in the sum of their products over the arcs.
void LocalFigures::add_assortativity_gauge(const Links& links, double target) {
  const auto arcs = static_cast<double>(links.list.edges.size() + links.two_way_count);
  std::array<double, 4> sums{};
  for (const Node& node : nodes_) {
    const double out = node.out;
    const double in = node.in;
    sums = {sums[0] + out * out, sums[1] + out * out * out, sums[2] + in * in,
            sums[3] + in * in * in};
  }
  const auto [tails, tail_squares, heads, head_squares] = sums;
  const double spread = std::sqrt(
      std::max(0.0, (tail_squares - tails * tails / arcs) * (head_squares - heads * heads / arcs)));
  products_ = gauges_.add(tails * heads / arcs + target * spread,
                          assortativity_slack * spread / std::sqrt(arcs));
  assortativity_unit_ = std::max(spread * std::max(std::abs(target), assortativity_floor), 1.0);
}

void LocalFigures::recount(const Links& links) {
  const Graph graph(links.list);
  const Buffer<std::uint64_t> neighbour_sums = neighbour_degree_sums(graph);
  const std::vector<std::uint64_t> triangles = triangles_per_node(graph);
  GaugeNotes notes(gauges_.size());
  for (NodeId node = 0; node < nodes_.size(); ++node) {
    note_neighbours({{nodes_[node], static_cast<double>(neighbour_sums[node])}}, notes);
    notes.note(clustering_, note_triangles_at(node, static_cast<double>(triangles[node]), notes));
  }
  double products = 0;
  for (std::size_t index = 0; index < links.list.edges.size(); ++index) {
    const Node& source = nodes_[links.list.edges[index].source];
    const Node& target = nodes_[links.list.edges[index].target];
    products += double{source.out} * target.in;
    if (index < links.two_way_count) products += double{target.out} * source.in;
  }
  notes.note(products_, products);
  gauges_.clear_values();
  gauges_.apply(notes.changes());
}

void LocalFigures::note_neighbours(std::initializer_list<NeighbourChange> changes,
                                   GaugeNotes& notes) const {
  double neighbour_degree = 0;
  double knn = 0;
  for (const auto& [node, degrees] : changes) {
    notes.note(node.gauge, degrees);
    neighbour_degree += degrees * node.inverse_degree;
    knn += degrees * node.knn_weight;
  }
  notes.note(neighbour_degree_, neighbour_degree);
  notes.note(knn_, knn);
}

void LocalFigures::note_correlations(const Swap& swap, GaugeNotes& notes) const {
  const Node& first = nodes_[swap.first];
  const Node& second = nodes_[swap.second];
  const Node& first_partner = nodes_[swap.first_partner];
  const Node& second_partner = nodes_[swap.second_partner];
  note_neighbours({{first, second_partner.degree - first_partner.degree},
                   {second, first_partner.degree - second_partner.degree},
                   {first_partner, second.degree - first.degree},
                   {second_partner, first.degree - second.degree}},
                  notes);
  const double forth = double{first.out - second.out} * (second_partner.in - first_partner.in);
  const double back = double{first.in - second.in} * (second_partner.out - first_partner.out);
  notes.note(products_, (swap.role != incoming ? forth : 0) + (swap.role != outgoing ? back : 0));
}

void LocalFigures::note_triangles(const Swap& swap, const Neighbourhoods& neighbourhoods,
                                  std::vector<NodeId>& room, GaugeNotes& notes) const {
  double clustering = 0;
  // A triangle on a new link cannot have a corner that is tied to it by one of the old links.
  const auto note_link = [&](Edge link, double sign, Edge no_corners) {
    double count = 0;
    for (const NodeId corner : neighbourhoods.common(link.source, link.target, room)) {
      if (corner == no_corners.source || corner == no_corners.target) continue;
      clustering += note_triangles_at(corner, sign, notes);
      count += sign;
    }
    if (count == 0) return;
    clustering += note_triangles_at(link.source, count, notes);
    clustering += note_triangles_at(link.target, count, notes);
  };
  const Edge first_new{swap.first, swap.second_partner};
  const Edge second_new{swap.second, swap.first_partner};
  note_link({swap.first, swap.first_partner}, -1, {no_node, no_node});
  note_link({swap.second, swap.second_partner}, -1, {no_node, no_node});
  note_link(first_new, 1, second_new);
  note_link(second_new, 1, first_new);
  notes.note(clustering_, clustering);
}

}  // namespace topoforge
