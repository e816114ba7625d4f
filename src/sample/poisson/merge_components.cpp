// Merges the components of a Poisson draw. Unlike the swaps of the exact sampler, this moves one
// end of an edge and so changes two degrees, which a Poisson draw does not keep anyway. The edges
// outside a spanning tree of the largest component can all move without splitting it. Each round
// finds such a tree, and hands those edges' ends to outside nodes of the same block, one for each
// component.

#include "sample/poisson/merge_components.hpp"

#include <algorithm>

#include "graph/components.hpp"
#include "graph/union_find.hpp"
#include "sample/poisson/node_weights.hpp"

namespace topoforge {
namespace {

/// Later rounds use the cycles that earlier ones brought in. Few draws need more than three.
constexpr std::size_t most_rounds = 32;

/// A node outside the largest component that can take an edge end.
struct Receiver {
  /// An exponential variable whose rate is the weight. The least goes first.
  double turn;
  NodeId node;
  EdgeEnd which;

  auto operator<=>(const Receiver&) const = default;
};

class Round {
 public:
  Round(EdgeList& graph, std::span<const BlockId> block_of, Random& random)
      : graph_(graph),
        block_of_(block_of),
        random_(random),
        components_(find_components(graph.node_count, graph.edges)) {}

  /// Lines up the outside nodes in a random order in which heavier ones come sooner. Returns how
  /// many have any weight.
  std::size_t find_receivers(const Degrees& weights) {
    std::size_t outside = 0;
    for (NodeId node = 0; node < graph_.node_count; ++node) {
      if (is_inside(node)) continue;
      const std::size_t before = receivers_.size();
      const auto line_up = [&](Count weight, EdgeEnd which) {
        if (weight > 0) receivers_.push_back({random_.exponential() / weight, node, which});
      };
      line_up(weights.out[node], source_end);
      if (graph_.directed) line_up(weights.in[node], target_end);
      outside += std::size_t{receivers_.size() > before};
    }
    std::ranges::sort(receivers_);
    return outside;
  }

  /// False if no component could be joined.
  bool hand_over_ends() {
    const Groups<Count> spare = find_spare_ends();
    std::vector<Count> left(spare.size());
    for (std::size_t pool = 0; pool < left.size(); ++pool) left[pool] = spare.size_of(pool);
    std::vector<bool> is_joined(components_.count());
    std::vector<bool> is_moved(graph_.edges.size());
    bool joined_any = false;
    for (const auto [turn, node, which] : receivers_) {
      const std::size_t pool = pool_of(node, which);
      const Count component = components_.component_of[node];
      while (!is_joined[component] && left[pool] > 0) {
        const Count end = spare[pool][--left[pool]];
        if (is_moved[end / 2]) continue;
        Edge& edge = graph_.edges[end / 2];
        (end % 2 == source_end ? edge.source : edge.target) = node;
        is_moved[end / 2] = is_joined[component] = joined_any = true;
      }
    }
    return joined_any;
  }

 private:
  [[nodiscard]] bool is_inside(NodeId node) const {
    return components_.component_of[node] == components_.largest;
  }

  [[nodiscard]] std::size_t pool_of(NodeId node, EdgeEnd which) const {
    return 2 * std::size_t{block_of_[node]} + (graph_.directed ? which : source_end);
  }

  /// By pool, the wanted ends of the edges outside a random spanning tree of the largest
  /// component. All of those can move at once without splitting it. Taken from the back, they come
  /// as if each were drawn evenly from the ends on a cycle, and the sampler drew those by weight.
  Groups<Count> find_spare_ends() {
    std::vector<std::uint8_t> is_wanted(2 * (std::size_t{std::ranges::max(block_of_)} + 1));
    for (const Receiver& receiver : receivers_)
      is_wanted[pool_of(receiver.node, receiver.which)] = 1;
    const auto wants = [&](NodeId node, EdgeEnd which) {
      return is_wanted[pool_of(node, which)] != 0;
    };

    // The tree takes unwanted edges first, so that a wanted edge is spare whenever one can be.
    UnionFind tree(graph_.node_count);
    struct Candidate {
      Edge edge;
      Count index;
    };
    Buffer<Candidate> candidates;
    candidates.reserve(graph_.edges.size());
    for (Count index = 0; index < graph_.edges.size(); ++index) {
      const Edge edge = graph_.edges[index];
      if (!is_inside(edge.source)) continue;
      if (wants(edge.source, source_end) || wants(edge.target, target_end)) {
        candidates.push_back({edge, index});
      } else {
        tree.join(edge.source, edge.target);
      }
    }
    random_.shuffle(candidates);
    std::erase_if(candidates, [&](const Candidate& candidate) {
      return tree.join(candidate.edge.source, candidate.edge.target);
    });
    return group_by_key<Count>(candidates.size(), is_wanted.size(),
                               [&](std::size_t place, const auto& emit) {
                                 const auto [edge, index] = candidates[place];
                                 if (wants(edge.source, source_end))
                                   emit(pool_of(edge.source, source_end), 2 * index);
                                 if (wants(edge.target, target_end))
                                   emit(pool_of(edge.target, target_end), 2 * index + 1);
                               });
  }

  EdgeList& graph_;
  std::span<const BlockId> block_of_;
  Random& random_;
  Components components_;
  std::vector<Receiver> receivers_;
};

}  // namespace

std::size_t merge_components(EdgeList& graph, std::span<const BlockId> block_of,
                             const Degrees& weights, Seed seed) {
  Random random(seed);
  for (std::size_t number = 0;; ++number) {
    Round round(graph, block_of, random);
    const std::size_t outside = round.find_receivers(weights);
    if (outside == 0 || number == most_rounds || !round.hand_over_ends()) return outside;
  }
}

}  // namespace topoforge
