#include "measure/distance/deep_search.hpp"

#include <numeric>
#include <utility>

#include "graph/hanging_trees.hpp"
#include "graph/level_search.hpp"

namespace topoforge {
namespace {

/// A path down a tree with the same sources below all of its nodes, together with the branches off
/// it that hold none. Any source is either above all of it, or at or below its foot.
struct Limb {
  /// The piece that it hangs from.
  Count upper;
  Count length = 0;
};

/// At `hops` from where a view is taken there are `change` more nodes than a hop nearer. A bare
/// path is thus two steps, however long it is.
struct Step {
  Count view;
  Count hops;
  int change;
};

/// The trees cut into pieces. Piece i of the core is core node i with the branches at it that hold
/// no source, and has one view. The other pieces are limbs, with a view from above and one from
/// the foot.
class Pieces {
 public:
  Pieces(const CoreAndTrees& folded, std::span<const Count> sources_below)
      : core_size_(static_cast<Count>(folded.core.size())), spots_(folded.nodes.size()) {
    for (Count node = 0; node < core_size_; ++node) spots_[node] = {node, 0, 0};
    for (std::size_t node = core_size_; node < spots_.size(); ++node) {
      const NodeId parent = folded.parent[node];
      Spot spot = spots_[parent];
      if (sources_below[node] == 0) {
        ++spot.aside;
      } else {
        if (parent < core_size_ || sources_below[parent] != sources_below[node]) {
          limbs.push_back({spot.piece});
          spot = {static_cast<Count>(core_size_ + limbs.size() - 1), 0, 0};
        }
        limbs[spot.piece - core_size_].length = ++spot.along;
      }
      spots_[node] = spot;
    }
    list_steps();
  }

  [[nodiscard]] Count piece_of(NodeId node) const { return spots_[node].piece; }

  std::vector<Limb> limbs;
  /// Those of the core's pieces, without the core nodes themselves.
  Buffer<Step> core_steps;
  /// For limb i, the view from above is entry 2i, and the one from its foot the next.
  Groups<Step> limb_steps;

 private:
  /// A node lies `aside` hops off the node that is `along` hops down its limb.
  struct Spot {
    Count piece;
    Count along;
    Count aside;
  };

  template <class Visit>
  void for_each_sighting(const Visit& visit) const {
    for (const auto [piece, along, aside] : std::span(spots_).subspan(core_size_)) {
      if (piece < core_size_) {
        visit(piece, aside);
        continue;
      }
      const Count limb = piece - core_size_;
      visit(core_size_ + 2 * limb, along + aside);
      visit(core_size_ + 2 * limb + 1, limbs[limb].length - along + aside);
    }
  }

  void list_steps() {
    // Each view has a count for each distance, and a 0 after the last.
    Buffer<std::size_t> starts(core_size_ + 2 * limbs.size() + 1, 0);
    for_each_sighting([&](Count view, Count hops) {
      starts[view + 1] = std::max<std::size_t>(starts[view + 1], hops + 2);
    });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    Buffer<int> counts(starts.back(), 0);
    for_each_sighting([&](Count view, Count hops) { ++counts[starts[view] + hops]; });

    for (Count view = 0; view + 1 < starts.size(); ++view) {
      Buffer<Step>& steps = view < core_size_ ? core_steps : limb_steps.values;
      int nearer = 0;
      for (Count hops = 0; hops < starts[view + 1] - starts[view]; ++hops) {
        const int here = counts[starts[view] + hops];
        if (here != nearer) steps.push_back({view, hops, here - nearer});
        nearer = here;
      }
      if (view >= core_size_) limb_steps.starts.push_back(static_cast<Count>(steps.size()));
    }
  }

  Count core_size_;
  Buffer<Spot> spots_;
};

class Searcher {
 public:
  Searcher(const CoreAndTrees& folded, const Pieces& pieces)
      : changes(folded.nodes.size() + 1, 0),
        distance_sums(folded.nodes.size(), 0),
        pieces_(pieces),
        core_size_(folded.core.size()),
        search_(folded.core),
        hops_(core_size_ + pieces.limbs.size()) {}

  void search_from(NodeId source) {
    std::fill(hops_.begin() + static_cast<std::ptrdiff_t>(core_size_), hops_.end(), no_node);
    Count piece = pieces_.piece_of(source);
    Count climbed = 0;
    while (piece >= core_size_) {
      const std::size_t limb = piece - core_size_;
      for (const Step step : pieces_.limb_steps[2 * limb + 1]) take(step, climbed);
      hops_[piece] = climbed;
      climbed += pieces_.limbs[limb].length;
      piece = pieces_.limbs[limb].upper;
    }

    search_.reset();
    search_.search_from(piece, [&](Count hops, std::span<const NodeId> level) {
      for (const NodeId node : level) hops_[node] = climbed + hops;
      changes[climbed + hops] += std::ssize(level);
      changes[climbed + hops + 1] -= std::ssize(level);
    });
    for (const Step step : pieces_.core_steps) take(step, hops_[step.view]);
    for (std::size_t node = 0; node < core_size_; ++node) distance_sums[node] += hops_[node];

    for (std::size_t limb = 0; limb < pieces_.limbs.size(); ++limb) {
      if (hops_[core_size_ + limb] != no_node) continue;
      const auto [upper, length] = pieces_.limbs[limb];
      for (const Step step : pieces_.limb_steps[2 * limb]) take(step, hops_[upper]);
      hops_[core_size_ + limb] = hops_[upper] + length;
    }
  }

  /// How many more pairs lie at each distance than at the one before.
  Buffer<std::int64_t> changes;
  /// Filled in only for the core.
  Buffer<std::uint64_t> distance_sums;

 private:
  void take(Step step, Count hops_to_view) { changes[hops_to_view + step.hops] += step.change; }

  const Pieces& pieces_;
  std::size_t core_size_;
  LevelSearch search_;
  /// From the source to each core node, and then to each limb's foot.
  Buffer<Count> hops_;
};

}  // namespace

void search_deep_component(const Graph& graph, std::span<const NodeId> component,
                           std::span<const NodeId> sources, double weight,
                           std::span<NodeId> scratch, Reach& reach) {
  const CoreAndTrees folded(graph.out(), component, scratch);
  std::vector<Count> is_source(component.size());
  for (const NodeId source : sources) is_source[scratch[source]] = 1;
  const std::vector<Count> sources_below = folded.subtree_sums(std::move(is_source));
  const Pieces pieces(folded, sources_below);
  Searcher searcher(folded, pieces);
  for (const NodeId source : sources) searcher.search_from(scratch[source]);

  Buffer<std::uint64_t>& sums = searcher.distance_sums;
  for (std::size_t node = 0; node < component.size(); ++node) {
    if (node >= folded.core.size()) {
      sums[node] =
          sums[folded.parent[node]] + sources.size() - 2 * std::size_t{sources_below[node]};
    }
    NodeReach& own = reach.nodes[folded.nodes[node]];
    own.reached += static_cast<double>(sources.size());
    own.distance_sum += static_cast<double>(sums[node]);
  }
  for (const NodeId source : sources) --reach.nodes[source].reached;
  std::int64_t pairs = searcher.changes[0];
  for (std::size_t hops = 1; (pairs += searcher.changes[hops]) > 0; ++hops) {
    reach.add_pairs(hops, weight * static_cast<double>(pairs));
  }
}

}  // namespace topoforge
