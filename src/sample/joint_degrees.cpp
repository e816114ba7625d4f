// Builds a graph with given joint degrees directly. The edges between each two degrees are dealt to
// the nodes of those degrees in turn, so that the ends spread evenly and no pair of nodes comes up
// twice. Swaps between nodes of equal degree then make the graph a random one.

#include "sample/joint_degrees.hpp"

#include <numeric>

#include "model/structure.hpp"
#include "realise/edge_swaps.hpp"
#include "sample/rewiring.hpp"
#include "topoforge/error.hpp"

namespace topoforge {
namespace {

/// The nodes of each degree, which take edge ends in turn. No node then gets two ends more than
/// another, and all reach their degree together (Czabarka et al., Discrete Appl. Math. 181, 2015).
class DegreeClasses {
 public:
  DegreeClasses(std::span<const NodeId> order, std::span<const Count> degrees, Count first_turn)
      : nodes_(group_by_key<NodeId>(order.size(), std::size_t{std::ranges::max(degrees)} + 1,
                                    [&](std::size_t place, const auto& emit) {
                                      emit(degrees[order[place]], order[place]);
                                    })),
        turns_(nodes_.size(), first_turn) {}

  [[nodiscard]] std::size_t size(Count degree) const { return nodes_.size_of(degree); }
  [[nodiscard]] NodeId node(Count degree, std::size_t turns_ahead) const {
    return nodes_[degree][(turns_[degree] + turns_ahead) % size(degree)];
  }
  void advance(Count degree, std::size_t turns) { turns_[degree] += turns; }

 private:
  Groups<NodeId> nodes_;
  std::vector<std::size_t> turns_;
};

/// Going round both classes gives distinct pairs until it repeats; each repeat is shifted by one.
void link_classes(DegreeClasses& sources, DegreeClasses& targets, const CountedEdge& pair,
                  Buffer<Edge>& edges) {
  const std::size_t period = std::lcm(sources.size(pair.source), targets.size(pair.target));
  for (std::size_t turn = 0; turn < pair.count; ++turn) {
    // The last round, which may be partial, is the unshifted one, so that the turns stay in step.
    const std::size_t shift = (pair.count - 1) / period - turn / period;
    edges.push_back({sources.node(pair.source, turn), targets.node(pair.target, turn + shift)});
  }
  sources.advance(pair.source, pair.count);
  targets.advance(pair.target, pair.count);
}

/// Undirected edges inside one class: the longest chords of a circle, whole rings at a time, and
/// the rest between neighbours in turn.
void link_within_class(DegreeClasses& classes, Count degree, std::size_t count,
                       Buffer<Edge>& edges) {
  const std::size_t size = classes.size(degree);
  const std::size_t longest = (size - 1) / 2;
  const std::size_t rings = count / size;
  const std::size_t rest = count % size;
  // Once the rings take every chord but the diameters, those must be the neighbours in turn.
  const bool only_diameters_left = size % 2 == 0 && rings == longest;
  const auto on_circle = [&](std::size_t place) {
    place %= size;
    return classes.node(degree, only_diameters_left ? 2 * place + 2 * place / size : place);
  };
  for (std::size_t chord = longest; chord > longest - rings; --chord) {
    for (std::size_t place = 0; place < size; ++place) {
      edges.push_back({on_circle(place), on_circle(place + chord)});
    }
  }
  for (std::size_t turn = 0; turn < rest; ++turn) {
    // On an even circle a second lap would repeat the first, which therefore starts one further.
    const bool is_first_of_two_laps = size % 2 == 0 && 2 * rest > size && 2 * turn < size;
    const std::size_t place = 2 * turn + (is_first_of_two_laps ? 1 : 0);
    edges.push_back({classes.node(degree, place), classes.node(degree, place + 1)});
  }
  classes.advance(degree, 2 * rest);
}

/// A graph with the joint degrees and no repeated edge. If directed it may have loops.
EdgeList construct(const Model& model, const Degrees& degrees, Random& random) {
  std::vector<NodeId> order = Partition::singletons(model.nodes).block_of;
  random.shuffle(order);
  DegreeClasses sources(order, degrees.out, 0);
  // In step with the sources, the targets of a regular digraph would all be loops.
  DegreeClasses own_targets(order, degrees.in, 1);
  DegreeClasses& targets = model.directed ? own_targets : sources;

  EdgeList graph{model.nodes, model.directed, {}};
  graph.edges.reserve(model.edges);
  for (const CountedEdge& pair : model.joint_degrees) {
    if (!model.directed && pair.source == pair.target) {
      link_within_class(sources, pair.source, pair.count, graph.edges);
    } else {
      link_classes(sources, targets, pair, graph.edges);
    }
  }
  return graph;
}

}  // namespace

EdgeList draw_with_joint_degrees(const Model& model, double swaps_per_edge, Seed seed) {
  Random random(seed);
  const Degrees degrees = simple_degrees(model);
  EdgeList graph = construct(model, degrees, random);
  const SwapRules rules{degrees.out, degrees.in, 0};
  // Only a directed graph's construction leaves anything to repair.
  const std::size_t attempts = 30 * graph.edges.size() + 3'000'000;
  if (model.directed && !EdgeSwapper(graph, rules).repair(random, attempts).empty()) {
    throw DataError("found no graph without loops that has the model's joint degrees");
  }
  rewire_within_degrees(graph, degrees, swaps_per_edge, random());
  return graph;
}

}  // namespace topoforge
