#include "topoforge/measure/deep_search.hpp"

#include <array>
#include <utility>

namespace topoforge {
namespace {

/// Trees are walked for this many sources at once, which fill the narrowest vector register.
constexpr std::size_t lanes = 4;
using Hops = std::array<Count, lanes>;

/// A component under new numbers: first its 2-core, or one node of a tree, and then the other
/// nodes, each after its parent.
struct FoldedComponent {
  /// Leaves each node's new number in `place_of`.
  FoldedComponent(const Adjacency& adjacency, std::span<const NodeId> component,
                  std::span<NodeId> place_of) {
    const auto size = static_cast<Count>(component.size());
    for (Count index = 0; index < size; ++index) place_of[component[index]] = index;
    struct Left {
      Count degree = 0;
      /// The exclusive or of the neighbours that are left, which for a leaf is its parent.
      Count neighbours = 0;
    };
    std::vector<Left> left(size);
    for (Count index = 0; index < size; ++index) {
      left[index].degree = adjacency.size_of(component[index]);
      for (const NodeId other : adjacency[component[index]])
        left[index].neighbours ^= place_of[other];
    }

    nodes.resize(size);
    Count first_peeled = size;
    for (Count start = size; start-- > 0;) {
      for (Count leaf = start; leaf >= start && left[leaf].degree == 1;
           leaf = left[leaf].neighbours) {
        nodes[--first_peeled] = leaf;
        left[leaf].degree = no_node;
        --left[left[leaf].neighbours].degree;
        left[left[leaf].neighbours].neighbours ^= leaf;
      }
    }
    for (Count index = 0, place = 0; index < size; ++index) {
      if (left[index].degree != no_node) nodes[place++] = index;
    }

    for (Count place = 0; place < size; ++place) place_of[component[nodes[place]]] = place;
    parent.resize(size);
    for (Count place = first_peeled; place < size; ++place) {
      parent[place] = place_of[component[left[nodes[place]].neighbours]];
    }
    for (NodeId& node : nodes) node = component[node];
    for (const NodeId node : std::span(nodes).first(first_peeled)) {
      for (const NodeId other : adjacency[node]) {
        if (place_of[other] < first_peeled) core.values.push_back(place_of[other]);
      }

      core.starts.push_back(static_cast<Count>(core.values.size()));
    }
  }

  /// The former numbers.
  Buffer<NodeId> nodes;

  Adjacency core;
  /// Of the nodes outside the core.
  Buffer<NodeId> parent;
};

class Searcher {
 public:
  explicit Searcher(const FoldedComponent& folded)
      : pairs_at(folded.nodes.size()),
        distance_sums(folded.nodes.size(), 0),
        folded_(folded),
        hops_(folded.nodes.size(), Hops{}),
        leads_to_source_(folded.nodes.size(), 0),
        queue_(folded.core.size() + 1),
        unseen_(folded.core.size()) {}

  void search_from(std::span<const NodeId> sources) {
    const std::size_t core_size = folded_.core.size();
    for (std::size_t lane = 0; lane < sources.size(); ++lane) {
      NodeId root = sources[lane];
      Count hops = 0;
      for (; root >= core_size; root = folded_.parent[root], ++hops) {
        leads_to_source_[root] |= static_cast<std::uint8_t>(1U << lane);
      }
      search_core(root, hops, lane);
    }
    for (std::size_t node = core_size; node < hops_.size(); ++node) {
      Hops own = hops_[folded_.parent[node]];
      for (Count& hops : own) ++hops;
      if (const unsigned toward = std::exchange(leads_to_source_[node], 0); toward != 0) {
        for (std::size_t lane = 0; lane < lanes; ++lane) own[lane] -= 2 * (toward >> lane & 1);
      }
      hops_[node] = own;
    }
    std::uint64_t* const counts = pairs_at.data();
    std::uint64_t* const sums = distance_sums.data();
    const std::span<const Hops> rows = hops_;
    for (std::size_t node = 0; node < rows.size(); ++node) {
      const Hops own = rows[node];
      std::uint64_t sum = 0;
      for (std::size_t lane = 0; lane < lanes && lane < sources.size(); ++lane) {
        ++counts[own[lane]];
        sum += own[lane];
      }
      sums[node] += sum;
    }
  }

  std::vector<std::uint64_t> pairs_at;
  Buffer<std::uint64_t> distance_sums;

 private:
  void search_core(NodeId root, Count hops, std::size_t lane) {
    constexpr std::size_t lookahead = 8;
    std::ranges::fill(unseen_, 1);

    const Count* starts = folded_.core.starts.data();
    const NodeId* neighbours = folded_.core.values.data();
    std::uint8_t* unseen = unseen_.data();
    NodeId* queue = queue_.data();
    Hops* hops_of = hops_.data();
    unseen[queue[0] = root] = 0;
    for (std::size_t head = 0, tail = 1; head < tail; ++hops) {
      for (const std::size_t level_end = tail; head < level_end; ++head) {
        const NodeId node = queue[head];
        if (head + 2 * lookahead < tail) {
          prefetch_line(&starts[queue[head + 2 * lookahead]]);
          prefetch_line(&neighbours[starts[queue[head + lookahead]]]);
          prefetch_line(&hops_of[queue[head + lookahead]]);
        }
        hops_of[node][lane] = hops;
        for (Count arc = starts[node], end = starts[node + 1]; arc < end; ++arc) {
          tail += std::exchange(unseen[queue[tail] = neighbours[arc]], 0);
        }
      }
    }
  }

  const FoldedComponent& folded_;
  Buffer<Hops> hops_;
  /// A bit for each lane whose source lies at or below the node.
  Buffer<std::uint8_t> leads_to_source_;
  /// The branch-free append writes one ahead.
  Buffer<NodeId> queue_;
  Buffer<std::uint8_t> unseen_;
};

}  // namespace

void search_deep_component(const Graph& graph, std::span<const NodeId> component,
                           std::span<const NodeId> sources, double weight,
                           std::span<NodeId> scratch, Reach& reach) {
  const FoldedComponent folded(graph.out(), component, scratch);
  std::vector<NodeId> places;
  for (const NodeId source : sources) places.push_back(scratch[source]);
  Searcher searcher(folded);
  for (std::size_t first = 0; first < places.size(); first += lanes) {
    searcher.search_from(std::span(places).subspan(first, std::min(lanes, places.size() - first)));
  }

  for (std::size_t place = 0; place < folded.nodes.size(); ++place) {
    NodeReach& node = reach.nodes[folded.nodes[place]];
    node.reached += static_cast<double>(sources.size());
    node.distance_sum += static_cast<double>(searcher.distance_sums[place]);
  }
  for (const NodeId source : sources) --reach.nodes[source].reached;
  while (searcher.pairs_at.back() == 0) searcher.pairs_at.pop_back();
  reach.pairs_at.resize(std::max(reach.pairs_at.size(), searcher.pairs_at.size()));
  for (std::size_t hops = 1; hops < searcher.pairs_at.size(); ++hops) {
    reach.pairs_at[hops] += weight * static_cast<double>(searcher.pairs_at[hops]);
  }
}

}  // namespace topoforge
