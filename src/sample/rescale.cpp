#include "topoforge/sample.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "graph/components.hpp"
#include "sample/links.hpp"
#include "sample/swap/connect.hpp"
#include "topoforge/error.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

/// Whole numbers that add up to `total` and follow the weights, each within 1 of its share.
std::vector<Count> apportion(std::span<const double> weights, std::size_t total) {
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  std::vector<Count> shares;
  double so_far = 0;
  std::size_t given = 0;
  for (const double weight : weights) {
    so_far += weight;
    const auto due =
        sum > 0 ? static_cast<std::size_t>(std::llround(so_far / sum * static_cast<double>(total)))
                : 0;
    shares.push_back(static_cast<Count>(due - std::exchange(given, due)));
  }
  return shares;
}

/// How many new nodes each node of a run becomes. Growing repeats every node. Shrinking thins
/// them out, but keeps more of the hubs, which then have fewer links each.
std::vector<double> copies_per_node(const Model& model, double factor) {
  // The largest degree scales as the factor to this power, and the mean degree not at all.
  constexpr double top_shrinkage = 0.8;
  const std::vector<NodeRun>& runs = model.structure.runs;
  const double mean_degree = 2.0 * model.edges / model.nodes;
  const double top =
      std::max<double>(std::ranges::max(runs, {}, &NodeRun::degree).degree(), 4 * mean_degree);
  std::vector<double> copies;
  for (const NodeRun& run : runs) {
    const double hubness =
        std::log(std::max(run.degree() / mean_degree, 1.0)) / std::log(top / mean_degree);
    copies.push_back(factor < 1 ? std::pow(factor, 1 - top_shrinkage * hubness) : factor);
  }
  return copies;
}

void scale_links(std::vector<CountedEdge>& pairs, double factor) {
  std::vector<double> counts;
  counts.reserve(pairs.size());
  for (const CountedEdge& pair : pairs) counts.push_back(pair.count);
  const auto scaled =
      apportion(counts, std::llround(factor * std::reduce(counts.begin(), counts.end())));
  for (std::size_t index = 0; index < pairs.size(); ++index) pairs[index].count = scaled[index];
}

/// The single nodes of one group. Each stands for an equal slice of the old nodes, which are in
/// order of degree, and gets that slice's share of the group's ends.
void append_nodes(std::span<const NodeRun> old_runs, std::span<const double> copies, Count count,
                  const std::array<Count, all_roles.size()>& ends, std::vector<NodeRun>& nodes) {
  double total = 0;
  for (std::size_t run = 0; run < old_runs.size(); ++run)
    total += copies[run] * old_runs[run].nodes;
  std::array<std::vector<double>, all_roles.size()> weights;
  weights.fill(std::vector<double>(count));
  double position = 0;
  for (std::size_t run = 0; run < old_runs.size(); ++run) {
    const double length = copies[run] * old_runs[run].nodes * count / total;
    for (auto node = static_cast<Count>(position); node < count && node < position + length;
         ++node) {
      const double inside =
          std::min<double>(node + 1, position + length) - std::max<double>(node, position);
      for (const Role role : all_roles)
        weights[role][node] += inside / copies[run] * old_runs[run].links(role);
    }
    position += length;
  }
  const auto share = [&](Role role) { return apportion(weights[role], ends[role]); };
  const std::array shares{share(two_way), share(outgoing), share(incoming)};
  for (Count node = 0; node < count; ++node) {
    nodes.push_back({1, old_runs[0].group, shares[two_way][node], shares[outgoing][node],
                     shares[incoming][node]});
  }
}

Structure scale_structure(const Model& model, NodeId nodes) {
  const double factor = ratio(nodes, model.nodes);
  const Structure& old = model.structure;
  Structure scaled{old.groups, {}, old.two_way_links, old.one_way_links};
  scale_links(scaled.two_way_links, factor);
  scale_links(scaled.one_way_links, factor);
  std::vector<std::array<Count, all_roles.size()>> ends(old.groups.size());
  for (const auto [source, target, count] : scaled.two_way_links) {
    ends[source][two_way] += count;
    ends[target][two_way] += count;
  }
  for (const auto [source, target, count] : scaled.one_way_links) {
    ends[source][outgoing] += count;
    ends[target][incoming] += count;
  }

  const std::vector<double> copies = copies_per_node(model, factor);
  std::vector<std::vector<NodeRun>> runs_of(old.groups.size());
  std::vector<std::vector<double>> copies_of(old.groups.size());
  std::vector<double> sizes(old.groups.size());
  for (std::size_t run = 0; run < old.runs.size(); ++run) {
    const Count group = old.runs[run].group;
    runs_of[group].push_back(old.runs[run]);
    copies_of[group].push_back(copies[run]);
    sizes[group] += copies[run] * old.runs[run].nodes;
  }
  // Every group keeps a node, and the rest are shared out.
  for (double& size : sizes) size = std::max(size - 1, 1e-9);
  const std::vector<Count> extra = apportion(sizes, nodes - sizes.size());
  for (Count group = 0; group < old.groups.size(); ++group) {
    append_nodes(runs_of[group], copies_of[group], 1 + extra[group], ends[group], scaled.runs);
  }
  return scaled;
}

/// A dense pair of groups may have too few nodes left for its links. Each of those links gets the
/// target of some other link instead, so that the mean degree holds.
void redirect(std::span<const Count> flaws, Links& links, const EdgeSwapper& swapper,
              const Structure& structure, Random& random) {
  constexpr int most_tries = 30;
  const auto place_of = [&](NodeId node) {
    const Group& group = structure.groups[links.group_of[node]];
    return std::pair(group.part, group.colour);
  };
  for (const Count flaw : flaws) {
    Edge& link = links.list.edges[flaw];
    for (int tries = 0; tries < most_tries; ++tries) {
      const auto other = static_cast<Count>(random.below(links.list.edges.size()));
      const Edge moved{link.source, links.list.edges[other].target};
      if (swapper.role_of(2 * other) != swapper.role_of(2 * flaw) || moved.source == moved.target ||
          place_of(moved.target) != place_of(link.target) || swapper.has_edge(moved)) {
        continue;
      }
      link = moved;
      break;
    }
  }
}

/// Ties each piece to the largest by one more link, from the other side if there are two sides.
void attach_pieces(Links& links, const Structure& structure, bool directed, Random& random) {
  const Components components = find_components(links.list.node_count, links.list.edges);
  std::array<std::vector<NodeId>, 2> anchors;
  const auto colour_of = [&](NodeId node) { return structure.groups[links.group_of[node]].colour; };
  std::vector<bool> is_attached(components.count());
  is_attached[components.largest] = true;
  for (NodeId node = 0; node < links.list.node_count; ++node) {
    if (is_attached[components.component_of[node]]) anchors[colour_of(node)].push_back(node);
  }
  for (NodeId node = 0; node < links.list.node_count; ++node) {
    if (is_attached[components.component_of[node]]) continue;
    is_attached[components.component_of[node]] = true;
    const Count other = 1 - colour_of(node);
    links.list.edges.push_back(
        {node, random.pick(anchors[anchors[other].empty() ? 1 - other : other])});
  }
  if (!directed) links.two_way_count = links.list.edges.size();
}

/// Some graph with nearly the scaled counts, which rounding may have left without an exact one.
EdgeList build_scaffold(const Structure& structure, NodeId nodes, bool directed, Random& random) {
  EdgeList graph{nodes, directed};
  for (const bool is_largest : {true, false}) {
    Links links = match_ends(structure, is_largest, random());
    if (!links.list.edges.empty()) {
      EdgeSwapper swapper(links.list, {links.group_of, links.group_of, links.two_way_count});
      const std::vector<Count> flaws = swapper.make_simple(random, Patience::low);
      if (is_largest) connect_by_swaps(swapper, random, Patience::low);
      redirect(flaws, links, swapper, structure, random);
    }
    if (is_largest) attach_pieces(links, structure, directed, random);
    links.restore_ids();
    links.append_edges(graph.edges, directed);
  }
  simplify(graph);
  return graph;
}

/// The mean degree at the end of a link, which neighbours' degrees scale with.
double mean_end_degree(const Structure& structure) {
  double ends = 0;
  double squares = 0;
  for (const NodeRun& run : structure.runs) {
    ends += static_cast<double>(run.nodes) * run.degree();
    squares += static_cast<double>(run.nodes) * run.degree() * run.degree();
  }
  return squares / ends;
}

}  // namespace

Model rescale(const Model& model, NodeId nodes, Seed seed) {
  if (nodes == model.nodes) return model;
  const std::size_t fewest = std::max<std::size_t>(model.structure.groups.size(), 2);
  if (nodes < fewest) {
    throw UsageError(fmt::format(
        "--nodes must be at least {} for this model; fit fewer blocks with -k", fewest));
  }
  std::size_t ends = 0;
  for (const NodeRun& run : model.structure.runs) ends += std::size_t{run.nodes} * run.degree();
  if (const std::size_t least = 1 + divide_up(ends, model.nodes); nodes < least) {
    throw UsageError(
        fmt::format("--nodes must be at least {} to keep this model's mean degree", least));
  }
  if (ratio(nodes, model.nodes) * model.edges > max_edges) {
    throw UsageError(fmt::format("--nodes {} would pass the limit of {} edges", nodes, max_edges));
  }
  const Structure structure = scale_structure(model, nodes);
  Random random(seed);
  const EdgeList scaffold = build_scaffold(structure, nodes, model.directed, random);
  if (scaffold.edges.empty()) throw UsageError(fmt::format("--nodes {} leaves no edge", nodes));
  Partition partition{{}, model.blocks()};
  for (const NodeRun& node : structure.runs)
    partition.block_of.push_back(structure.groups[node.group].block);

  // The scaffold gives counts that a graph is known to have. Its layers and paths are only chance.
  Model scaled = build_model(scaffold, partition, model.kind).model;
  for (NodeRun& run : scaled.structure.runs) run.coreness = run.layer = 0;
  Targets& targets = scaled.targets = model.targets;
  targets.figures.erase("mean_path_length");
  targets.figures.erase("closeness");
  const double growth = mean_end_degree(scaled.structure) / mean_end_degree(model.structure);
  for (DegreeProfile& profile : targets.by_degree)
    profile.neighbour_degree = std::max(1.0, growth * profile.neighbour_degree);
  return scaled;
}

}  // namespace topoforge
