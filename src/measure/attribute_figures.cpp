// The figures of latency, capacity, policy and traffic, and the spreads of values behind them.
// Where a graph lacks the attribute, its figures are undefined and its spreads are empty.

#include "measure/attribute_figures.hpp"

#include <numeric>

#include "base/random.hpp"
#include "measure/histogram.hpp"
#include "measure/links/max_flows.hpp"
#include "measure/links/path_lengths.hpp"
#include "measure/links/traffic.hpp"
#include "measure/measurer.hpp"
#include "measure/policy/routes.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

std::span<const double> column(Measurer& m, std::string_view name) {
  return numbers_of(m.attributed().edge_attributes, name);
}

/// The links with one value each. There are none if no link has a value.
struct ValuedLinks {
  Buffer<Edge> links;
  /// The median of the known values stands in for a missing one.
  std::vector<double> values;
  Histogram known;

  [[nodiscard]] Estimate known_share() const { return {ratio(count_of(known), links.size())}; }
};

/// `choose` picks one of the values of two opposite arcs.
ValuedLinks valued_links(const EdgeList& graph, std::span<const double> of_edge,
                         double (*choose)(double, double)) {
  if (std::ranges::all_of(of_edge, [](double value) { return std::isnan(value); })) return {};
  const std::vector<Count> opposites = opposite_arcs(graph);
  ValuedLinks found;
  for (Count edge = 0; edge < of_edge.size(); ++edge) {
    if (opposites[edge] < edge) continue;
    found.links.push_back(graph.edges[edge]);
    found.values.push_back(opposites[edge] == no_node
                               ? of_edge[edge]
                               : choose(of_edge[edge], of_edge[opposites[edge]]));
  }
  found.known = histogram_of(found.values);
  std::ranges::replace_if(
      found.values, [](double value) { return std::isnan(value); }, quantile(found.known, 0.5));
  return found;
}

// Results that several figures share, for Measurer::once().

std::optional<Places> places(Measurer& m) {
  return places_of(m.attributed());
}
ValuedLinks latencies(Measurer& m) {
  const LoadedGraph& loaded = m.attributed();
  return valued_links(loaded.graph,
                      link_latencies(loaded.graph.edges, loaded.edge_attributes, m.once(places)),
                      std::fmin);
}
PathLengths paths(Measurer& m) {
  const ValuedLinks& of = m.once(latencies);
  if (of.links.empty()) return {};
  return measure_path_lengths(m.nodes(), of.links, of.values, {.seed = m.seed()});
}

ValuedLinks capacities(Measurer& m) {
  return valued_links(m.attributed().graph, column(m, "capacity_mbps"), std::fmax);
}
MaxFlows flows(Measurer& m) {
  const ValuedLinks& of = m.once(capacities);
  return of.links.empty() ? MaxFlows{}
                          : measure_max_flows(m.nodes(), of.links, of.values, m.seed());
}

/// Without any AS if there are no relationships.
Hierarchy hierarchy(Measurer& m) {
  const std::span<const double> relationships = column(m, "relationship");
  if (relationships.empty()) return {{}, {}};
  return {m.attributed().graph, relationships};
}
std::vector<NodeId> clique_members(Measurer& m) {
  return top_clique(m.once(hierarchy));
}
Routes routes(Measurer& m) {
  return measure_routes(m.once(hierarchy), m.seed());
}
Cones cones(Measurer& m) {
  return measure_cones(m.once(hierarchy), m.seed());
}
template <Tier Attackers>
std::vector<double> impacts(Measurer& m) {
  return impacts_of_tier(m.once(hierarchy), m.once(clique_members), Attackers,
                         derive_seed(m.seed(), static_cast<std::uint64_t>(Attackers)));
}

Traffic traffic(Measurer& m) {
  return measure_traffic(m.attributed().graph, column(m, "bytes"));
}

// How the figures and spreads are measured.

/// A member of a shared result.
template <auto Compute, auto Member, class Result = Estimate>
Result member(Measurer& m) {
  return Result{m.once(Compute).*Member};
}

template <auto Compute, auto Member, int Percent>
Estimate percentile(Measurer& m) {
  return {quantile(m.once(Compute).*Member, Percent / 100.0)};
}

template <auto Compute>
Estimate link_total(Measurer& m) {
  const std::vector<double>& values = m.once(Compute).values;
  return {values.empty() ? undefined : std::reduce(values.begin(), values.end())};
}

Estimate mean_link_latency(Measurer& m) {
  return {ratio(link_total<latencies>(m).value, m.once(latencies).links.size())};
}

Estimate stretch(Measurer& m) {
  const std::optional<Places>& at = m.once(places);
  if (!at || at->surface != Surface::earth) return {};
  const Estimate path = m.once(paths).mean;
  const Estimate direct = mean_direct_distance(*at, m.seed());
  const double value = ratio(path.value * km_per_ms, direct.value);
  return {value, ratio(std::hypot(path.standard_error * km_per_ms, value * direct.standard_error),
                       direct.value)};
}

Estimate count_in_hierarchy(Measurer& m, std::size_t count) {
  return {m.once(hierarchy).size() == 0 ? undefined : static_cast<double>(count)};
}

template <Tier Attackers>
Estimate mean_impact(Measurer& m) {
  Moments moments;
  for (const double impact : m.once(impacts<Attackers>)) moments.add(impact);
  return {moments.mean(), moments.standard_error()};
}

/// Its error is by the delta method, from that of the mean square.
template <Tier Attackers>
Estimate impact_sd(Measurer& m) {
  const double mean = mean_impact<Attackers>(m).value;
  Moments squares;
  for (const double impact : m.once(impacts<Attackers>)) squares.add(std::pow(impact - mean, 2));
  const double sd = std::sqrt(squares.mean());
  return {sd, sd == 0 ? 0 : squares.standard_error() / (2 * sd)};
}

template <Tier Attackers>
Histogram impact_spread(Measurer& m) {
  return histogram_of(m.once(impacts<Attackers>));
}

Histogram route_spread(Measurer& m) {
  const std::vector<double>& pairs_at = m.once(routes).counts.pairs_at;
  Histogram spread;
  for (std::size_t hops = 1; hops < pairs_at.size(); ++hops)
    spread.push_back({static_cast<double>(hops), pairs_at[hops]});
  return spread;
}

Estimate total_bytes(Measurer& m) {
  const Histogram& of_arcs = m.once(traffic).of_arcs;
  return {of_arcs.empty() ? undefined : sum_of(of_arcs)};
}

Estimate bytes_per_packet(Measurer& m) {
  const std::span<const double> bytes = column(m, "bytes");
  const std::span<const double> packets = column(m, "packets");
  double byte_sum = 0;
  double packet_sum = 0;
  for (std::size_t arc = 0; arc < std::min(bytes.size(), packets.size()); ++arc) {
    if (std::isnan(bytes[arc] + packets[arc])) continue;
    byte_sum += bytes[arc];
    packet_sum += packets[arc];
  }
  return {ratio(byte_sum, packet_sum)};
}

constexpr double share_floor = 0.05;
constexpr double correlation_floor = 0.1;

using enum Figure::Trait;
using enum Tier;
using Group = FigureGroup;

// clang-format off
constexpr auto figures = std::to_array<Figure>({
  {"links_with_latency", [](Measurer& m) { return m.once(latencies).known_share(); },
   Group::latency, uncompared},
  {"total_link_latency", link_total<latencies>,
   Group::latency},
  {"mean_link_latency", mean_link_latency,
   Group::latency},
  {"mean_path_latency", member<paths, &PathLengths::mean>,
   Group::latency, estimated},
  {"p95_path_latency", member<paths, &PathLengths::percentile_95>,
   Group::latency, estimated},
  {"stretch", stretch,
   Group::latency, estimated},
  {"beaten_links", member<paths, &PathLengths::beaten_links>,
   Group::latency, estimated, share_floor},

  {"links_with_capacity", [](Measurer& m) { return m.once(capacities).known_share(); },
   Group::capacity, uncompared},
  {"p10_capacity", percentile<capacities, &ValuedLinks::known, 10>,
   Group::capacity},
  {"median_capacity", percentile<capacities, &ValuedLinks::known, 50>,
   Group::capacity},
  {"p90_capacity", percentile<capacities, &ValuedLinks::known, 90>,
   Group::capacity},
  {"median_max_flow", member<flows, &MaxFlows::median>,
   Group::capacity, estimated},

  {"on_provider_cycles", [](Measurer& m) { return count_in_hierarchy(m, count_on_provider_cycles(m.once(hierarchy))); },
   Group::policy, whole, count_floor},
  {"top_clique", [](Measurer& m) { return count_in_hierarchy(m, m.once(clique_members).size()); },
   Group::policy, whole},
  {"mean_cone", member<cones, &Cones::mean>,
   Group::policy, estimated},
  {"reach", member<routes, &Routes::reach>,
   Group::policy, estimated},
  {"bgp_hops", member<routes, &Routes::hops>,
   Group::policy, estimated},
  {"path_inflation", member<routes, &Routes::inflation>,
   Group::policy, estimated},
  {"hijack_by_clique", mean_impact<clique>,
   Group::policy, estimated, share_floor},
  {"hijack_by_transit", mean_impact<transit>,
   Group::policy, estimated, share_floor},
  {"hijack_by_stub", mean_impact<stub>,
   Group::policy, estimated, share_floor},
  {"hijack_sd_by_clique", impact_sd<clique>,
   Group::policy, estimated, share_floor},
  {"hijack_sd_by_transit", impact_sd<transit>,
   Group::policy, estimated, share_floor},
  {"hijack_sd_by_stub", impact_sd<stub>,
   Group::policy, estimated, share_floor},

  {"total_bytes", total_bytes,
   Group::traffic},
  {"median_arc_bytes", percentile<traffic, &Traffic::of_arcs, 50>,
   Group::traffic},
  {"median_host_bytes", percentile<traffic, &Traffic::of_hosts, 50>,
   Group::traffic},
  {"bytes_per_packet", bytes_per_packet,
   Group::traffic},
  {"top_arc_share", member<traffic, &Traffic::top_arc_share>,
   Group::traffic},
  {"direction_correlation", member<traffic, &Traffic::direction_correlation>,
   Group::traffic, 0, correlation_floor},
  {"bytes_degree_correlation", member<traffic, &Traffic::degree_correlation>,
   Group::traffic, 0, correlation_floor},
});

constexpr Figure distance_named(std::string_view name, Group group) {
  return {.name = name, .group = group, .floor = 1};
}

constexpr auto spreads = std::to_array<Spread>({
  {"link_latency", "mean_link_latency", member<latencies, &ValuedLinks::known, Histogram>,
   kolmogorov_smirnov_distance, distance_named("link_latency_distance", Group::latency)},
  {"path_latency", "mean_path_latency", member<paths, &PathLengths::histogram, Histogram>},
  {"capacity", "median_capacity", member<capacities, &ValuedLinks::known, Histogram>,
   largest_share_gap, distance_named("capacity_share_gap", Group::capacity)},
  {"max_flow", "median_max_flow", member<flows, &MaxFlows::histogram, Histogram>},
  {"cone", "mean_cone", [](Measurer& m) { return histogram_of(m.once(cones).sizes); }},
  {"bgp_hops", "bgp_hops", route_spread},
  {"hijack_by_clique", "hijack_by_clique", impact_spread<clique>},
  {"hijack_by_transit", "hijack_by_transit", impact_spread<transit>},
  {"hijack_by_stub", "hijack_by_stub", impact_spread<stub>},
  {"arc_bytes", "median_arc_bytes", member<traffic, &Traffic::of_arcs, Histogram>,
   kolmogorov_smirnov_distance, distance_named("arc_bytes_distance", Group::traffic)},
  {"host_bytes", "median_host_bytes", member<traffic, &Traffic::of_hosts, Histogram>,
   kolmogorov_smirnov_distance, distance_named("host_bytes_distance", Group::traffic)},
});
// clang-format on

}  // namespace

std::span<const Figure> attribute_figures() {
  return figures;
}

std::span<const Spread> spread_table() {
  return spreads;
}

bool has_attributes_for(FigureGroup group, const LoadedGraph& loaded) {
  const auto has = [&](std::string_view name) {
    return find_attribute(loaded.edge_attributes, name) != nullptr ||
           find_attribute(loaded.node_attributes, name) != nullptr;
  };
  return !is_of_attributes(group) || has(name_of(attributes_of_groups, group)) ||
         (group == Group::latency && has("latitude") && has("longitude"));
}

}  // namespace topoforge
