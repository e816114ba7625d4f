// Blocks say what role a node plays, but little of where it is, and that decides how a network
// routes and fails. So the 2-core is also cut into regions, and a hanging tree into its layers. A
// link end's cell is its node's group and region, together with what kind of link it is on. Keeping
// the links between cells keeps the network's coarse map, and the size and depth of its trees.
//
// Smaller regions give samples that behave more like the original, and that share more of its
// links. The share can be predicted from the counts, and the regions are the smallest that keep it
// down.

#include "model/cells/cells.hpp"

#include <tsl/robin_map.h>

#include <bit>

#include "base/side_by_side.hpp"
#include "base/sort.hpp"
#include "measure/distance/path_summary.hpp"
#include "model/cells/regions.hpp"
#include "realise/ports.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

/// Found by trial on backbones, router maps, a power grid and AS graphs.
struct CellTuning {
  /// The most of the 2-core's links that a matching may be expected to share with the original, and
  /// what regions may add where the groups alone come near that or exceed it.
  double overlap = 0.30;
  /// Steering does more of the work on a small graph, and on one whose paths it must lengthen as
  /// much as a lattice's. It needs room for that.
  double lattice_shortfall = 0.5;
  double roomy_overlap = 0.21;
  NodeId small_nodes = 1000;
  double added_overlap = 0.005;
  /// Regions are of use as far as paths are too short without them. Each per cent of that may add
  /// so many per cent of overlap, and a shortfall below the second figure none.
  double overlap_per_shortfall = 1.7;
  double least_shortfall = 0.02;
  double first_density = 0.5;
  /// The density falls by this factor in each step, and by its square in a large graph.
  double density_step = 0.75;
  std::size_t large_graph = 20'000;
  /// A graph that needs more rows than this gets no cells.
  std::size_t most_rows = 2'000'000;
};
constexpr CellTuning tuning;

enum class Lead : Count { along_core, to_parent, to_leaf, to_branch };
constexpr Count lead_count = 4;
/// Sibling, other two-way, source and target.
constexpr Count role_count = 4;

/// Numbers keys in the order in which they are first seen.
class Numbering {
 public:
  Count operator()(std::uint64_t key) {
    return numbers_.try_emplace(key, static_cast<Count>(numbers_.size())).first->second;
  }
  [[nodiscard]] Count size() const { return static_cast<Count>(numbers_.size()); }

 private:
  tsl::robin_map<std::uint64_t, Count, MixedHash> numbers_;
};

/// A port is those of a node's link ends that are of one kind, and so share a cell.
class Ports {
 public:
  Ports(const Links& links, const Onion& onion)
      : links_(links), port_of_end_(2 * links.list.edges.size()) {
    const Groups<End> ends_at = group_by_key<End>(
        port_of_end_.size(), links.list.node_count, [&](std::size_t end, const auto& emit) {
          emit(node_at(static_cast<End>(end)), static_cast<End>(end));
        });
    Numbering classes;
    for (NodeId node = 0; node < ends_at.size(); ++node) {
      std::array<Count, std::size_t{lead_count} * role_count> port_of_kind{};
      port_of_kind.fill(no_node);
      const Count depth = onion.coreness[node] > 1 ? 0 : depth_class(onion.layer[node]);
      for (const End end : ends_at[node]) {
        const Lead lead = lead_of(onion, node, node_at(end ^ 1));
        const Count kind = role_count * static_cast<Count>(lead) + role_of(end);
        if (port_of_kind[kind] == no_node) {
          port_of_kind[kind] = static_cast<Count>(ports_.size());
          const Count traits = depth * static_cast<Count>(port_of_kind.size()) + kind;
          ports_.push_back({node, classes(pack_key(links.group_of[node], traits)), 0, depth == 0});
        }
        ++ports_[port_of_end_[end] = port_of_kind[kind]].ends;
      }
    }
    for (Count link = 0; link < links.list.edges.size(); ++link) {
      const auto [source, target] = links.list.edges[link];
      if (std::min(onion.coreness[source], onion.coreness[target]) > 1) core_links_.push_back(link);
    }
  }

  /// The graph without its hanging trees, whose nodes are left isolated.
  [[nodiscard]] Graph core() const {
    Buffer<Edge> edges;
    for (const Count link : core_links_) edges.push_back(links_.list.edges[link]);
    return {links_.list.node_count, edges, false};
  }

  /// The cell of each port.
  [[nodiscard]] Partition cells_of(std::span<const Count> region_of) const {
    Numbering cells;
    Partition partition;
    for (const Port& port : ports_) {
      partition.block_of.push_back(
          cells(pack_key(port.traits, port.is_in_core ? region_of[port.node] : 0)));
    }
    partition.blocks = cells.size();
    return partition;
  }

  /// The share of the core's links that a random matching within these cells would have too.
  [[nodiscard]] double expected_overlap(const Partition& cells) const {
    std::vector<double> volumes(cells.blocks);
    for (Count port = 0; port < ports_.size(); ++port)
      volumes[cells.block_of[port]] += ports_[port].ends;
    // Sorting by a hash of the pair of cells brings its links together.
    Buffer<std::uint64_t> keys;
    keys.reserve(core_links_.size());
    for (const std::size_t link : core_links_) {
      const Count from = port_of_end_[2 * link];
      const Count to = port_of_end_[2 * link + 1];
      const auto [low, high] = canonical({cells.block_of[from], cells.block_of[to]}, false);
      const double chance = (low == high ? 2.0 : 1.0) * ports_[from].ends * ports_[to].ends /
                            (volumes[low] * volumes[high]);
      keys.push_back(pack_key(high_half(mix_bits(pack_key(low, high))),
                              std::bit_cast<std::uint32_t>(static_cast<float>(chance))));
    }
    sort_keys(keys);
    double shared = 0;
    for (std::size_t begin = 0, end = 0; begin < keys.size();) {
      while (end < keys.size() && high_half(keys[end]) == high_half(keys[begin])) ++end;
      const auto links = static_cast<double>(end - begin);
      for (; begin < end; ++begin)
        shared += std::min(1.0, links * std::bit_cast<float>(low_half(keys[begin])));
    }
    return ratio(shared, keys.size());
  }

  [[nodiscard]] Cells count(const Partition& cells) const {
    Cells counted{.ends = rows_of(cells)};
    const auto add_links = [&](std::size_t begin, std::size_t end, bool directed) {
      EdgeList between_ports{static_cast<NodeId>(ports_.size()), directed};
      for (std::size_t link = begin; link < end; ++link)
        between_ports.edges.push_back({port_of_end_[2 * link], port_of_end_[2 * link + 1]});
      const auto pairs = count_edges_between(between_ports, cells.block_of, cells.block_of);
      counted.links.insert(counted.links.end(), pairs.begin(), pairs.end());
    };
    add_links(0, links_.sibling_count, false);
    add_links(links_.sibling_count, links_.two_way_count, false);
    add_links(links_.two_way_count, links_.list.edges.size(), true);
    return counted;
  }

 private:
  struct Port {
    NodeId node;
    /// A number for all that sets its cell apart, but for the region.
    Count traits;
    Count ends;
    bool is_in_core;
  };

  /// Layers stay apart up to 8. Deeper ones, as in a long path, share four classes to a doubling.
  static Count depth_class(Count layer) {
    const int dropped_bits = std::max(static_cast<int>(std::bit_width(layer)) - 3, 0);
    return 4 * dropped_bits + (layer >> dropped_bits);
  }

  static Lead lead_of(const Onion& onion, NodeId node, NodeId other) {
    if (std::min(onion.coreness[node], onion.coreness[other]) > 1) return Lead::along_core;
    if (onion.layer[node] <= onion.layer[other]) return Lead::to_parent;
    return onion.layer[other] == 1 ? Lead::to_leaf : Lead::to_branch;
  }

  [[nodiscard]] NodeId node_at(End end) const {
    const Edge link = links_.list.edges[end / 2];
    return end % 2 == 0 ? link.source : link.target;
  }
  [[nodiscard]] Count role_of(End end) const {
    if (end / 2 < links_.two_way_count) return end / 2 < links_.sibling_count ? 0 : 1;
    return 2 + end % 2;
  }

  /// Consecutive nodes with the same ends share their rows.
  [[nodiscard]] std::vector<CellEnds> rows_of(const Partition& cells) const {
    std::vector<CellEnds> rows;
    std::vector<CellEnds> own;
    std::size_t last_run = 0;
    for (std::size_t port = 0; port < ports_.size();) {
      own.clear();
      for (const NodeId node = ports_[port].node; port < ports_.size() && ports_[port].node == node;
           ++port)
        own.push_back({0, cells.block_of[port], ports_[port].ends});
      std::ranges::sort(own, {}, &CellEnds::cell);
      own.front().nodes = rows.empty() ? 0 : rows[last_run].nodes;
      if (!std::ranges::equal(own, std::span(rows).subspan(last_run))) {
        last_run = rows.size();
        own.front().nodes = 0;
        rows.insert(rows.end(), own.begin(), own.end());
      }
      ++rows[last_run].nodes;
    }
    return rows;
  }

  const Links& links_;
  /// In the order of their nodes.
  std::vector<Port> ports_;
  Buffer<Count> port_of_end_;
  std::vector<Count> core_links_;
};

/// Of the largest component, without direction.
double mean_path_length(EdgeList links) {
  keep_largest_component(links, find_components(links.node_count, links.edges));
  const Graph graph(links);
  return summarise_paths(graph, breadth_first_order(graph), 1, 0).mean_path_length;
}

/// The mean path length of a graph that keeps only these cells.
double matched_path_length(const Links& original, const Cells& cells) {
  const PortGraph ports(cells, original);
  Links matched;
  matched.list.node_count = original.list.node_count;
  ports.join(match_ends(ports.counts(), 0), matched);
  return mean_path_length(std::move(matched.list));
}

/// The cells of the smallest regions that keep the overlap within the limit, if there are any.
std::optional<Partition> cells_within(double limit, const Ports& ports) {
  const Graph core = ports.core();
  const double step =
      std::pow(tuning.density_step, core.arc_count() / 2 > tuning.large_graph ? 2 : 1);
  RegionSearch search(core.out());
  // At a lower density than this, no two regions that have a link stay apart.
  const double least_density = std::pow(core.node_count(), -2.0);
  const double steps = std::log(least_density / tuning.first_density) / std::log(step);
  search.coarsen(tuning.first_density);
  for (int done = 1; done <= std::ceil(steps); ++done) {
    // The next regions grow while these are judged.
    const Partition regions = search.regions();
    std::optional<Partition> cells;
    side_by_side([&] { search.coarsen(tuning.first_density * std::pow(step, done)); },
                 [&] {
                   cells = ports.cells_of(regions.block_of);
                   if (ports.expected_overlap(*cells) > limit) cells.reset();
                 });
    if (cells) return cells;
  }
  return std::nullopt;
}

}  // namespace

Cells measure_cells(const Links& original, const Onion& onion, double path_length) {
  if (original.list.edges.empty() || original.list.node_count > tuning.most_rows) return {};
  const Ports ports(original, onion);
  const Partition one_region = ports.cells_of(std::vector<Count>(original.list.node_count));
  Cells cells;
  double overlap = 0;
  side_by_side([&] { cells = ports.count(one_region); },
               [&] { overlap = ports.expected_overlap(one_region); });
  const double shortfall =
      std::isnan(overlap) ? 0 : 1 - matched_path_length(original, cells) / path_length;
  if (shortfall > tuning.least_shortfall) {
    const bool needs_room =
        original.list.node_count <= tuning.small_nodes || shortfall > tuning.lattice_shortfall;
    const double limit =
        std::min(overlap + tuning.overlap_per_shortfall * (shortfall - tuning.least_shortfall),
                 std::max(needs_room ? tuning.roomy_overlap : tuning.overlap,
                          overlap + tuning.added_overlap));
    if (const auto finer = cells_within(limit, ports)) cells = ports.count(*finer);
  }
  return cells.ends.size() + cells.links.size() <= tuning.most_rows ? cells : Cells();
}

}  // namespace topoforge
