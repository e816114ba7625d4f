// Distances from a few sources in a component with long paths, such as a graph near its percolation
// threshold, which is mostly trees. Each source needs a search of its own there, so the aim is to
// search as little as possible: only the 2-core.
//
// Seen from any source outside it, a tree has the same number of nodes at each depth, shifted by
// the distance to its root. So each tree's histogram of depths is made once, and added at an offset
// for each source. Trees that hold sources are first cut into segments that hold none inside, for
// which the same is true. Histograms are kept as differences, in which a bare path of any length is
// two entries.

#include "measure/distance/deep_search.hpp"

#include <numeric>
#include <utility>

#include "graph/hanging_trees.hpp"
#include "graph/level_search.hpp"

namespace topoforge {
namespace {

/// A path down a tree, with the side branches that hold no source. The same sources lie below each
/// of its nodes, so any source reaches it either through its top or through its bottom node.
struct Segment {
  /// The piece that it hangs from.
  Count parent_piece;
  Count length = 0;
};

/// An entry of a histogram of depths, kept as differences: there are `change` more nodes at `hops`
/// than at one hop less.
struct DepthChange {
  Count histogram;
  Count hops;
  int change;
};

/// The component cut into pieces. The first are the core nodes, each with its branches that hold no
/// source, and have one histogram each. The rest are segments, which have two: of the distances
/// from the node above, and of those from the bottom node.
class Pieces {
 public:
  Pieces(const CoreAndTrees& split, std::span<const Count> sources_below)
      : core_size_(static_cast<Count>(split.core.size())), positions_(split.nodes.size()) {
    for (Count node = 0; node < core_size_; ++node) positions_[node] = {node, 0, 0};
    for (std::size_t node = core_size_; node < positions_.size(); ++node) {
      const NodeId parent = split.parent[node];
      Position position = positions_[parent];
      if (sources_below[node] == 0) {
        ++position.aside;
      } else {
        if (parent < core_size_ || sources_below[parent] != sources_below[node]) {
          segments.push_back({position.piece});
          position = {static_cast<Count>(core_size_ + segments.size() - 1), 0, 0};
        }
        segments[position.piece - core_size_].length = ++position.along;
      }
      positions_[node] = position;
    }
    build_histograms();
  }

  [[nodiscard]] Count piece_of(NodeId node) const { return positions_[node].piece; }

  std::vector<Segment> segments;
  /// The histograms of the core's pieces, which leave out the core nodes themselves.
  Buffer<DepthChange> core_histograms;
  /// For segment i, the histogram from above is list 2i, and that from the bottom the next.
  Groups<DepthChange> segment_histograms;

 private:
  /// A node lies `aside` hops off the node that is `along` hops down its segment.
  struct Position {
    Count piece;
    Count along;
    Count aside;
  };

  /// Calls `visit(histogram, hops)` for each tree node, in each histogram that counts it.
  template <class Visit>
  void for_each_depth(const Visit& visit) const {
    for (const auto [piece, along, aside] : std::span(positions_).subspan(core_size_)) {
      if (piece < core_size_) {
        visit(piece, aside);
        continue;
      }
      const Count segment = piece - core_size_;
      visit(core_size_ + 2 * segment, along + aside);
      visit(core_size_ + 2 * segment + 1, segments[segment].length - along + aside);
    }
  }

  void build_histograms() {
    // Each histogram has a count for each distance, and a 0 after the last.
    Buffer<std::size_t> starts(core_size_ + 2 * segments.size() + 1, 0);
    for_each_depth([&](Count histogram, Count hops) {
      starts[histogram + 1] = std::max<std::size_t>(starts[histogram + 1], hops + 2);
    });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    Buffer<int> counts(starts.back(), 0);
    for_each_depth([&](Count histogram, Count hops) { ++counts[starts[histogram] + hops]; });

    for (Count histogram = 0; histogram + 1 < starts.size(); ++histogram) {
      Buffer<DepthChange>& entries =
          histogram < core_size_ ? core_histograms : segment_histograms.values;
      int nearer = 0;
      for (Count hops = 0; hops < starts[histogram + 1] - starts[histogram]; ++hops) {
        const int here = counts[starts[histogram] + hops];
        if (here != nearer) entries.push_back({histogram, hops, here - nearer});
        nearer = here;
      }
      if (histogram >= core_size_)
        segment_histograms.starts.push_back(static_cast<Count>(entries.size()));
    }
  }

  Count core_size_;
  Buffer<Position> positions_;
};

class Searcher {
 public:
  Searcher(const CoreAndTrees& split, const Pieces& pieces)
      : changes(split.nodes.size() + 1, 0),
        distance_sums(split.nodes.size(), 0),
        pieces_(pieces),
        core_size_(split.core.size()),
        search_(split.core),
        hops_(core_size_ + pieces.segments.size()) {}

  void search_from(NodeId source) {
    std::fill(hops_.begin() + static_cast<std::ptrdiff_t>(core_size_), hops_.end(), no_node);
    Count piece = pieces_.piece_of(source);
    Count climbed = 0;
    while (piece >= core_size_) {
      const std::size_t segment = piece - core_size_;
      for (const DepthChange entry : pieces_.segment_histograms[2 * segment + 1])
        add_at(entry, climbed);
      hops_[piece] = climbed;
      climbed += pieces_.segments[segment].length;
      piece = pieces_.segments[segment].parent_piece;
    }

    search_.reset();
    search_.search_from(piece, [&](Count hops, std::span<const NodeId> level) {
      for (const NodeId node : level) hops_[node] = climbed + hops;
      changes[climbed + hops] += std::ssize(level);
      changes[climbed + hops + 1] -= std::ssize(level);
    });
    for (const DepthChange entry : pieces_.core_histograms) add_at(entry, hops_[entry.histogram]);
    for (std::size_t node = 0; node < core_size_; ++node) distance_sums[node] += hops_[node];

    for (std::size_t segment = 0; segment < pieces_.segments.size(); ++segment) {
      if (hops_[core_size_ + segment] != no_node) continue;
      const auto [parent_piece, length] = pieces_.segments[segment];
      for (const DepthChange entry : pieces_.segment_histograms[2 * segment])
        add_at(entry, hops_[parent_piece]);
      hops_[core_size_ + segment] = hops_[parent_piece] + length;
    }
  }

  /// How many more pairs lie at each distance than at the one before.
  Buffer<std::int64_t> changes;
  /// Filled in only for the core.
  Buffer<std::uint64_t> distance_sums;

 private:
  void add_at(DepthChange entry, Count offset) { changes[offset + entry.hops] += entry.change; }

  const Pieces& pieces_;
  std::size_t core_size_;
  LevelSearch search_;
  /// From the source to each core node, and then to each segment's bottom node.
  Buffer<Count> hops_;
};

}  // namespace

void search_deep_component(const Graph& graph, std::span<const NodeId> component,
                           std::span<const NodeId> sources, double weight,
                           std::span<NodeId> scratch, Reach& reach) {
  const CoreAndTrees split(graph.out(), component, scratch);
  std::vector<Count> is_source(component.size());
  for (const NodeId source : sources) is_source[scratch[source]] = 1;
  const std::vector<Count> sources_below = split.subtree_sums(std::move(is_source));
  const Pieces pieces(split, sources_below);
  Searcher searcher(split, pieces);
  for (const NodeId source : sources) searcher.search_from(scratch[source]);

  std::int64_t pairs = searcher.changes[0];
  for (std::size_t hops = 1; (pairs += searcher.changes[hops]) > 0; ++hops) {
    reach.add_pairs(hops, weight * static_cast<double>(pairs));
  }
  if (reach.nodes.empty()) return;

  Buffer<std::uint64_t>& sums = searcher.distance_sums;
  for (std::size_t node = 0; node < component.size(); ++node) {
    if (node >= split.core.size()) {
      sums[node] = sums[split.parent[node]] + sources.size() - 2 * std::size_t{sources_below[node]};
    }
    NodeReach& own = reach.nodes[split.nodes[node]];
    own.reached += static_cast<double>(sources.size());
    own.distance_sum += static_cast<double>(sums[node]);
  }
  for (const NodeId source : sources) --reach.nodes[source].reached;
}

}  // namespace topoforge
