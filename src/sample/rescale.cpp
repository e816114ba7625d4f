// Rescales a model by way of a graph. Scaled counts are rounded, and so may have no realisation. A
// scaffold is therefore built that comes near them, and the new model is counted from that, so that
// it is known to have a sample. Large components change their size, and small ones their number.

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "base/memory.hpp"
#include "graph/components.hpp"
#include "model/attributes/hierarchy.hpp"
#include "model/structure.hpp"
#include "realise/connect.hpp"
#include "realise/realise.hpp"
#include "sample/attributes/rescaling.hpp"
#include "topoforge/error.hpp"
#include "topoforge/sample.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

/// Found by trial on AS graphs and on graphs of many components.
struct RescalingTuning {
  /// In shrinking, the largest degree scales as the factor to this power.
  double top_shrinkage = 0.8;
  /// A component with less than this share of the nodes keeps its size.
  double least_resized_share = 0.05;
  /// Rounded counts may allow no simple or no connected graph, so neither is sought for long.
  std::size_t repairs_per_link = 10;
  std::size_t extra_repairs = 300'000;
  std::size_t links_in_all_rounds = 3'000'000;
  int tries_to_redirect = 30;
};
constexpr RescalingTuning tuning;

constexpr MemoryUse rescaling_memory{.per_node = 80, .per_edge = 40};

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
std::vector<double> copies_per_node(const PartCounts& part, double factor) {
  const std::vector<NodeRun>& runs = part.runs;
  const double mean_degree = ratio(2 * part.link_count(), part.node_count());
  const double top =
      std::max<double>(std::ranges::max(runs, {}, &NodeRun::degree).degree(), 4 * mean_degree);
  std::vector<double> copies;
  for (const NodeRun& run : runs) {
    const double hubness =
        std::log(std::max(run.degree() / mean_degree, 1.0)) / std::log(top / mean_degree);
    copies.push_back(factor < 1 ? std::pow(factor, 1 - tuning.top_shrinkage * hubness) : factor);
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
  std::vector<Count> levels(count, old_runs.back().level);
  double position = 0;
  for (std::size_t run = 0; run < old_runs.size(); ++run) {
    const double length = copies[run] * old_runs[run].nodes * count / total;
    for (auto node = static_cast<Count>(position); node < count && node < position + length;
         ++node) {
      const double inside =
          std::min<double>(node + 1, position + length) - std::max<double>(node, position);
      for (const Role role : all_roles)
        weights[role][node] += inside / copies[run] * old_runs[run].links(role);
      if (node + 0.5 >= position) levels[node] = old_runs[run].level;
    }
    position += length;
  }
  const auto share = [&](Role role) { return apportion(weights[role], ends[role]); };
  const std::array shares{share(two_way), share(outgoing), share(incoming)};
  for (Count node = 0; node < count; ++node) {
    nodes.push_back({.nodes = 1,
                     .group = old_runs[0].group,
                     .two_way = shares[two_way][node],
                     .outgoing = shares[outgoing][node],
                     .incoming = shares[incoming][node],
                     .level = levels[node]});
  }
}

/// The part with so many nodes, which must be at least as many as its groups, and a run for each.
PartCounts scale_counts(const PartCounts& old, NodeId nodes) {
  const double factor = ratio(nodes, old.node_count());
  PartCounts scaled{.connectivity = old.connectivity,
                    .groups = old.groups,
                    .two_way_links = old.two_way_links,
                    .one_way_links = old.one_way_links};
  scaled.runs.reserve(nodes);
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

  const std::vector<double> copies = copies_per_node(old, factor);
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
void redirect(std::span<const Count> defects, Links& links, const EdgeSwapper& swapper,
              const PartCounts& part, Random& random) {
  const auto colour_of = [&](NodeId node) { return part.groups[links.group_of[node]].colour; };
  for (const Count defect : defects) {
    Edge& link = links.list.edges[defect];
    for (int tries = 0; tries < tuning.tries_to_redirect; ++tries) {
      const auto other = static_cast<Count>(random.below(links.list.edges.size()));
      const Edge moved{link.source, links.list.edges[other].target};
      if (swapper.role_of(2 * other) != swapper.role_of(2 * defect) ||
          moved.source == moved.target || colour_of(moved.target) != colour_of(link.target) ||
          swapper.has_edge(moved)) {
        continue;
      }
      link = moved;
      break;
    }
  }
}

/// Ties each piece to the largest by one more link, to a node of the other colour if there is one.
void attach_pieces(Links& links, const PartCounts& part, bool directed, Random& random) {
  const Components components = find_components(links.list.node_count, links.list.edges);
  std::array<std::vector<NodeId>, 2> anchors;
  const auto colour_of = [&](NodeId node) { return part.groups[links.group_of[node]].colour; };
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

/// Turns the arcs that lie on cycles so that they follow the levels, and within a level the ids.
void break_cycles(Links& links) {
  const std::vector<Count> component_of = strong_components(links.directed_graph());
  const auto rank_of = [&](NodeId node) {
    return std::pair(links.level_of.empty() ? 0 : links.level_of[node], node);
  };
  for (auto& [source, target] : links.list.edges) {
    if (component_of[source] == component_of[target] && rank_of(source) > rank_of(target)) {
      std::swap(source, target);
    }
  }
}

bool is_known_acyclic(const PartCounts& part) {
  const bool is_tree =
      part.connectivity != Connectivity::any && part.link_count() < part.node_count();
  return part.two_way_links.empty() && (is_tree || part.runs.front().level > 0);
}

/// The graph that the new model is counted from, with the block of each node.
class Scaffold {
 public:
  Scaffold(const Model& model, Seed seed)
      : graph_{0, model.directed}, is_hierarchy_(model.hierarchy.has_value()), random_(seed) {}

  [[nodiscard]] NodeId node_count() const { return graph_.node_count; }

  /// Those that have a node, in rising order.
  [[nodiscard]] std::vector<BlockId> blocks() const {
    const std::set<BlockId> used(block_of_.begin(), block_of_.end());
    return {used.begin(), used.end()};
  }

  void add_copies(const PartCounts& part, Count copies) {
    if (copies > 0) add(realise(part, random_()), part, copies);
  }

  /// Adds the part's components, each with so many nodes.
  void add_resized(const PartCounts& part, NodeId nodes) {
    const PartCounts scaled = scale_counts(part, nodes);
    Links links = match_ends(scaled, random_());
    {
      EdgeSwapper swapper = links.swapper();
      const std::size_t size = links.list.edges.size();
      const std::vector<Count> defects =
          swapper.repair(random_, tuning.repairs_per_link * size + tuning.extra_repairs);
      connect(links, swapper, random_,
              std::clamp<std::size_t>(tuning.links_in_all_rounds / (size + 1), 3, 600));
      redirect(defects, links, swapper, scaled, random_);
    }
    if (part.connectivity != Connectivity::any) {
      attach_pieces(links, scaled, graph_.directed || is_hierarchy_, random_);
    }
    if (is_hierarchy_) {
      restore_hierarchy(links, part, random_);
    } else if (is_known_acyclic(part)) {
      break_cycles(links);
    }
    add(links, scaled, part.copies);
  }

  Model count(ModelKind kind) && {
    LoadedGraph whole{.graph = std::move(graph_)};
    if (is_hierarchy_)
      whole.edge_attributes.push_back(relationship_attribute(std::move(relationships_)));
    simplify(whole);
    if (whole.graph.edges.empty()) {
      throw UsageError(fmt::format("--nodes {} leaves no edge", whole.graph.node_count));
    }
    return build_counts(whole, Partition::from_labels(std::move(block_of_)), kind);
  }

 private:
  void add(const Links& links, const PartCounts& part, Count copies) {
    std::vector<NodeId> id_of(links.list.node_count);
    for (Count copy = 0; copy < copies; ++copy) {
      std::iota(id_of.begin(), id_of.end(), graph_.node_count);
      links.append_edges(graph_.edges, graph_.directed, id_of);
      if (is_hierarchy_) links.append_relationships(relationships_);
      graph_.node_count += links.list.node_count;
      for (const Count group : links.group_of) block_of_.push_back(part.groups[group].block);
    }
  }

  EdgeList graph_;
  bool is_hierarchy_;
  Buffer<double> relationships_;
  std::vector<BlockId> block_of_;
  Random random_;
};

/// The fewest nodes that leave one for each group, and room for the mean degree.
std::size_t least_nodes(const PartCounts& part) {
  return std::max(part.groups.size(), 1 + divide_up(2 * part.link_count(), part.node_count()));
}

/// Adds all parts but the first, with at most `factor` times their nodes in all.
void add_smaller_parts(std::span<const PartCounts> parts, double factor, NodeId old_nodes,
                       Scaffold& scaffold) {
  double due = 0;
  for (const PartCounts& part : parts.subspan(1)) {
    const NodeId size = part.node_count();
    const auto resized = static_cast<NodeId>(factor * size);
    due += factor * size * part.copies;
    if (part.link_count() > 0 && size >= tuning.least_resized_share * old_nodes &&
        resized >= least_nodes(part)) {
      scaffold.add_resized(part, resized);
    } else {
      scaffold.add_copies(part, static_cast<Count>((due - scaffold.node_count()) / size + 1e-9));
    }
  }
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
  const std::vector<PartCounts> parts = split_into_parts(model.structure);
  const PartCounts& largest = parts.front();
  if (largest.link_count() == 0) {
    throw UsageError("--nodes scales a model without its loops, and this one has no other edge");
  }
  if (nodes < largest.groups.size()) {
    throw UsageError(
        fmt::format("--nodes must be at least {} for this model; fit fewer blocks with -k",
                    largest.groups.size()));
  }
  std::size_t ends = 0;
  for (const NodeRun& run : model.structure.runs) ends += std::size_t{run.nodes} * run.degree();
  if (const std::size_t least = 1 + divide_up(ends, model.nodes); nodes < least) {
    throw UsageError(
        fmt::format("--nodes must be at least {} to keep this model's mean degree", least));
  }
  const double factor = ratio(nodes, model.nodes);
  if (factor * model.edges > max_edges) {
    throw UsageError(fmt::format("--nodes {} would pass the limit of {} edges", nodes, max_edges));
  }
  require_memory(rescaling_memory.bytes(nodes, ends / 2 * nodes / model.nodes),
                 fmt::format("--nodes {}", nodes));

  // The largest component gets its share, or the least that it needs, and all that rounding leaves.
  const double reserved =
      std::max(factor * largest.node_count(), static_cast<double>(least_nodes(largest)));
  Scaffold scaffold(model, seed);
  if (reserved < nodes) {
    add_smaller_parts(parts, ratio(nodes - reserved, model.nodes - largest.node_count()),
                      model.nodes, scaffold);
  }
  scaffold.add_resized(largest, nodes - scaffold.node_count());
  const std::vector<BlockId> former_blocks = scaffold.blocks();
  Model scaled = std::move(scaffold).count(model.kind);

  carry_attributes(model, former_blocks, scaled);

  // All other figures depend on the size, and are left free.
  Targets& targets = scaled.targets = model.targets;
  std::erase_if(targets.figures, [](const auto& figure) {
    return figure.first != "assortativity" && figure.first != "clustering";
  });
  const double growth = mean_end_degree(scaled.structure) / mean_end_degree(model.structure);
  for (DegreeProfile& profile : targets.by_degree)
    profile.neighbour_degree = std::max(1.0, growth * profile.neighbour_degree);
  return scaled;
}

}  // namespace topoforge
