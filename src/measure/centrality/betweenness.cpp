// Betweenness, and the figures that follow from it. A link in a hanging tree carries exactly the
// pairs that it separates, so only the 2-core is searched, with each core node weighted by the size
// of its tree. A node's betweenness then follows from that of its links.
//
// Where the core is too large, the sources are sampled by weight, evenly from all of its regions.
// The figures pick out the busiest links, and noise makes those look busier than they are. So the
// sample is kept in parts, and the jackknife, which leaves out one part at a time, measures both
// that bias and the standard error.

#include "measure/centrality/betweenness.hpp"

#include <tsl/robin_map.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "base/random.hpp"
#include "base/sort.hpp"
#include "graph/colour_refinement.hpp"
#include "graph/components.hpp"
#include "measure/centrality/arc_loads.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

constexpr std::size_t part_count = 8;

/// The links of the core, followed by those of the trees.
struct NumberedLinks {
  explicit NumberedLinks(const CoreAndTrees& graph)
      : links(links_of(graph.core)), link_of_arc(graph.core.values.size()) {
    const Adjacency& core = graph.core;
    const auto links_at =
        group_by_key<Count>(links.size(), core.size(), [&](std::size_t link, const auto& emit) {
          emit(links[link].source, static_cast<Count>(link));
          emit(links[link].target, static_cast<Count>(link));
        });
    Buffer<Count> link_to(core.size());
    for (NodeId node = 0; node < core.size(); ++node) {
      for (const Count link : links_at[node])
        link_to[links[link].source ^ links[link].target ^ node] = link;
      for (Count arc = core.starts[node]; arc < core.starts[node + 1]; ++arc)
        link_of_arc[arc] = link_to[core.values[arc]];
    }
    for (auto node = static_cast<NodeId>(core.size()); node < graph.nodes.size(); ++node)
      links.push_back({graph.parent[node], node});
  }

  Buffer<Edge> links;
  Buffer<Count> link_of_arc;
};

/// Sums over ordered pairs of nodes.
struct LinkTraffic {
  Buffer<double> loads;
  double log_paths = 0;

  void add(const LinkTraffic& other, double weight) {
    for (std::size_t link = 0; link < other.loads.size(); ++link)
      loads[link] += weight * other.loads[link];
    log_paths += weight * other.log_paths;
  }
};

/// The traffic from some sources on the links of the core. `sizes` are those of the subtrees.
LinkTraffic route_on_links(const CoreAndTrees& graph, const NumberedLinks& numbered,
                           std::span<const WeightedSource> sources, std::span<const Count> sizes) {
  const auto [arc_loads, log_paths] = route_traffic(graph.core, sources, sizes);
  LinkTraffic traffic{Buffer<double>(numbered.link_of_arc.size() / 2, 0), log_paths};
  for (std::size_t arc = 0; arc < arc_loads.size(); ++arc)
    traffic.loads[numbered.link_of_arc[arc]] += arc_loads[arc];
  return traffic;
}

/// Adds the pairs that need no search: those across a tree's link, and those of adjacent core
/// nodes.
void add_unsearched_pairs(const NumberedLinks& numbered, std::span<const Count> sizes,
                          LinkTraffic& traffic) {
  const Buffer<Edge>& links = numbered.links;
  const std::size_t core_links = traffic.loads.size();
  traffic.loads.resize(links.size(), 0);
  for (std::size_t link = 0; link < links.size(); ++link) {
    const double beyond = sizes[links[link].target];
    const double before =
        link < core_links ? sizes[links[link].source] : static_cast<double>(sizes.size()) - beyond;
    traffic.loads[link] += 2 * before * beyond;
  }
}

struct Sources {
  /// Those that are searched for themselves alone.
  std::vector<WeightedSource> certain;
  /// Each part by itself is a sample of all the others. None if there are no others.
  std::vector<std::vector<WeightedSource>> parts;
};

/// A breadth-first order from the largest hub, which keeps nodes with the same routes together.
/// Ties go by the structure around a node and not by its number, so that the order of a file's
/// lines hardly changes which sources are drawn.
std::vector<NodeId> order_by_structure(const Adjacency& core, std::span<const Count> weights) {
  constexpr int rounds = 4;
  const Buffer<std::uint64_t> colours =
      refine_colours(core, {weights.begin(), weights.end()}, rounds);
  const auto rank = [&](NodeId node) { return std::pair(core.size_of(node), colours[node]); };
  const NodeId hub =
      std::ranges::max(Partition::singletons(static_cast<Count>(core.size())).block_of, {}, rank);
  std::vector<NodeId> order{hub};
  std::vector<bool> is_listed(core.size());
  is_listed[hub] = true;
  for (std::size_t head = 0; head < order.size();) {  // The order grows meanwhile.
    const std::ptrdiff_t first_child = std::ssize(order);
    for (const NodeId other : core[order[head++]]) {
      if (!is_listed[other]) order.push_back(other);
      is_listed[other] = true;
    }
    std::ranges::sort(order.begin() + first_child, order.end(), std::greater(),
                      [&](NodeId node) { return std::pair(rank(node), node); });
  }
  return order;
}

/// If searching from all core nodes is not affordable, a quarter of what is affordable are drawn.
/// Nodes that weigh more than one draw stands for are taken for certain.
Sources choose_sources(const Adjacency& core, std::span<const Count> weights, double work_limit,
                       Seed seed) {
  const std::size_t slowness = is_small_world(core) ? 1 : 2;
  const double affordable = ratio(work_limit, slowness * (1 + core.values.size()));
  const std::size_t one_batch_each = part_count * source_lanes / slowness;
  const std::size_t draws =
      one_batch_each *
      std::max<std::size_t>(static_cast<std::size_t>(affordable / 4) / one_batch_each, 1);
  const bool is_exact =
      static_cast<double>(weights.size()) <= std::max(affordable, 2.0 * static_cast<double>(draws));
  Sources sources;
  if (is_exact) {
    for (NodeId node = 0; node < weights.size(); ++node)
      sources.certain.push_back({node, static_cast<double>(weights[node])});
    return sources;
  }

  const double heavy = ratio(std::reduce(weights.begin(), weights.end()), draws);
  std::vector<NodeId> by_weight;  // Each of the other nodes as often as it weighs.
  for (const NodeId node : order_by_structure(core, weights)) {
    if (weights[node] >= heavy) {
      sources.certain.push_back({node, static_cast<double>(weights[node])});
    } else {
      by_weight.insert(by_weight.end(), weights[node], node);
    }
  }
  sources.parts.resize(part_count);
  Random random(seed);
  for (std::size_t draw = 0; draw < draws; ++draw) {
    const std::size_t place = (draw * by_weight.size() + random.below(by_weight.size())) / draws;
    sources.parts[draw % part_count].push_back(
        {by_weight[place], ratio(part_count * by_weight.size(), draws)});
  }
  return sources;
}

struct Figures {
  double top_node;
  double top_link_load;
  double mean_log_paths;
};

/// The ordered pairs that pass through each node. A path uses two of a node's links if it passes
/// through, and one if it starts or ends there.
Buffer<double> traffic_through_nodes(std::span<const double> loads, std::span<const Edge> links,
                                     std::size_t node_count) {
  Buffer<double> through(node_count, -static_cast<double>(node_count - 1));
  for (std::size_t link = 0; link < links.size(); ++link) {
    through[links[link].source] += loads[link] / 2;
    through[links[link].target] += loads[link] / 2;
  }
  return through;
}

Figures figures_of(LinkTraffic traffic, std::span<const Edge> links, std::size_t node_count) {
  const auto pairs = static_cast<double>(node_count * (node_count - 1));
  Buffer<double>& loads = traffic.loads;
  const Buffer<double> through = traffic_through_nodes(loads, links, node_count);
  const double total = std::reduce(loads.begin(), loads.end());
  const auto busiest_end = loads.begin() + std::max<std::ptrdiff_t>(std::ssize(loads) / 100, 1);
  std::ranges::nth_element(loads, busiest_end - 1, std::greater());
  return {std::ranges::max(through) / pairs, std::reduce(loads.begin(), busiest_end) / total,
          traffic.log_paths / pairs};
}

/// `left_out` are the values without each part, if there are any. The bias that they show is taken
/// off. Against exact values, up to a quarter of it remained, and so that counts toward the error.
Estimate jackknife(double whole, const Moments& left_out) {
  if (left_out.count() == 0) return {whole};
  const auto others = static_cast<double>(left_out.count() - 1);
  const double bias = others * (left_out.mean() - whole);
  return {whole - bias, std::hypot(others * left_out.standard_error(), bias / 4)};
}

/// Undefined beyond the range of a double, which the paths across a huge lattice reach.
Estimate exponential(Estimate logarithm) {
  const double value = std::exp(logarithm.value);
  return std::isinf(value) ? Estimate{} : Estimate{value, value * logarithm.standard_error};
}

/// The highest load of a link. One sampled source behind a bottleneck can make that look like the
/// busiest link of all, so on each link the highest part is cut down to the second highest.
Estimate highest_load(std::span<const double> certain, std::span<const LinkTraffic> parts) {
  double whole = std::ranges::max(certain);
  if (parts.empty()) return {whole};
  std::array<double, part_count> without_part{};
  without_part.fill(whole);
  for (std::size_t link = 0; link < parts.front().loads.size(); ++link) {
    double highest = 0;
    double second = 0;
    double sum = 0;
    for (const LinkTraffic& part : parts) {
      second = std::max(second, std::min(highest, part.loads[link]));
      highest = std::max(highest, part.loads[link]);
      sum += part.loads[link];
    }
    sum -= highest - second;
    whole = std::max(whole, certain[link] + sum / part_count);
    for (std::size_t part = 0; part < part_count; ++part) {
      const double others = sum - std::min(parts[part].loads[link], second);
      without_part[part] = std::max(without_part[part], certain[link] + others / (part_count - 1));
    }
  }
  Moments left_out;
  for (const double load : without_part) left_out.add(load);
  return jackknife(whole, left_out);
}

}  // namespace

Betweenness measure_betweenness(const CoreAndTrees& graph, Seed seed, double work_limit) {
  const std::size_t nodes = graph.nodes.size();
  if (nodes < 2) return {};
  const std::vector<Count> sizes = graph.subtree_sums(std::vector<Count>(nodes, 1));
  const NumberedLinks numbered(graph);
  const Buffer<Edge>& links = numbered.links;
  const std::size_t core_links = numbered.link_of_arc.size() / 2;

  const Sources sources =
      choose_sources(graph.core, std::span(sizes).first(graph.core.size()), work_limit, seed);
  std::vector<LinkTraffic> parts(sources.parts.size() + 1);
  parallel_for(parts.size(), [&](std::size_t part) {
    parts[part] =
        route_on_links(graph, numbered,
                       part < sources.parts.size() ? sources.parts[part] : sources.certain, sizes);
  });
  LinkTraffic traffic = std::move(parts.back());
  parts.pop_back();
  add_unsearched_pairs(numbered, sizes, traffic);

  const Estimate top_load = highest_load(traffic.loads, parts);
  LinkTraffic sampled{Buffer<double>(parts.empty() ? 0 : core_links, 0)};
  for (const LinkTraffic& part : parts) sampled.add(part, 1);
  std::vector<Figures> without_part(parts.size());
  parallel_for(parts.size(), [&](std::size_t part) {
    LinkTraffic others = traffic;
    others.add(sampled, 1.0 / (part_count - 1));
    others.add(parts[part], -1.0 / (part_count - 1));
    without_part[part] = figures_of(std::move(others), links, nodes);
  });
  traffic.add(sampled, 1.0 / part_count);
  const Figures whole = figures_of(traffic, links, nodes);
  const auto estimate = [&](double Figures::*figure) {
    Moments left_out;
    for (const Figures& figures : without_part) left_out.add(figures.*figure);
    return jackknife(whole.*figure, left_out);
  };

  const auto pairs = static_cast<double>(nodes * (nodes - 1));
  Betweenness found{.top_node = estimate(&Figures::top_node),
                    .top_link = {top_load.value / pairs, top_load.standard_error / pairs},
                    .top_link_load = estimate(&Figures::top_link_load),
                    .equal_cost_paths = exponential(estimate(&Figures::mean_log_paths)),
                    .links = links,
                    .of_link = std::move(traffic.loads),
                    .is_sampled = !parts.empty()};
  for (Edge& link : found.links) link = {graph.nodes[link.source], graph.nodes[link.target]};
  found.of_node = traffic_through_nodes(found.of_link, found.links, nodes);
  for (double& load : found.of_node) load /= pairs;
  for (double& load : found.of_link) load /= pairs;
  return found;
}

std::vector<double> rough_edge_loads(const EdgeList& list) {
  constexpr double work_limit = 2e6;
  EdgeList largest = without_direction(list);
  const std::vector<NodeId> id_of =
      keep_largest_component(largest, find_components(largest.node_count, largest.edges));
  const Betweenness found = measure_betweenness(CoreAndTrees::of(Graph(largest)), 0, work_limit);
  const auto key_of = [](NodeId one, NodeId other) {
    return pack_key(std::min(one, other), std::max(one, other));
  };
  tsl::robin_map<std::uint64_t, double, MixedHash> load_of(2 * found.links.size());
  for (std::size_t link = 0; link < found.links.size(); ++link)
    load_of[key_of(id_of[found.links[link].source], id_of[found.links[link].target])] =
        found.of_link[link];
  std::vector<double> loads;
  loads.reserve(list.edges.size());
  for (const auto [source, target] : list.edges) loads.push_back(load_of[key_of(source, target)]);
  return loads;
}

Routing summarise_routing(const CoreAndTrees& graph, std::size_t sources, Seed seed) {
  const std::size_t nodes = graph.nodes.size();
  if (nodes < 2) return {};
  const std::vector<Count> sizes = graph.subtree_sums(std::vector<Count>(nodes, 1));
  // A node's chance follows its weight, and its draw depends on nothing but its id.
  const double share = graph.core.size() <= 2 * sources ? 1 : ratio(sources, nodes);
  std::vector<WeightedSource> drawn;
  double total = 0;
  for (NodeId node = 0; node < graph.core.size(); ++node) {
    const double chance = std::min(share * sizes[node], 1.0);
    if (Random(derive_seed(seed, graph.nodes[node])).unit() >= chance) continue;
    total += drawn.emplace_back(WeightedSource{node, sizes[node] / chance}).weight;
  }
  for (WeightedSource& source : drawn) source.weight *= ratio(nodes, total);
  const NumberedLinks numbered(graph);
  LinkTraffic traffic = route_on_links(graph, numbered, drawn, sizes);
  add_unsearched_pairs(numbered, sizes, traffic);
  const Figures figures = figures_of(std::move(traffic), numbered.links, nodes);
  return {figures.top_link_load, exponential({figures.mean_log_paths}).value};
}

}  // namespace topoforge
