// Connects a graph without changing its degrees or its counts between groups.
//
// A link outside a spanning forest lies on a cycle, so taking it away splits nothing. Swapping it
// with any link of another component therefore joins the two (Taylor 1981). The two ends must be of
// one class. If the cycles are stuck in classes that no other component has, the same is done
// within the subgraph of those classes: joining two of its pieces reroutes a cycle through the rest
// of the graph. Swapping links on cycles at random does so more slowly, but works where that does
// not.
//
// Likewise, swapping the targets of two arcs that lie in different strongly connected components
// merges those. That need not hold for two-way links, so a round of such swaps is taken back if it
// leaves more components that cannot be entered or left.

#include "realise/connect.hpp"

#include <algorithm>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>

#include "graph/components.hpp"
#include "graph/level_search.hpp"
#include "graph/union_find.hpp"

namespace topoforge {
namespace {

/// Visits the indices below `count` from a random one on, by a random stride that reaches all.
template <class Visit>
void visit_scattered(std::size_t count, Random& random, const Visit& visit) {
  if (count == 0) return;
  std::size_t stride = 1 + random.below(std::min<std::size_t>(count, 64));
  while (std::gcd(stride, count) > 1) --stride;
  std::size_t index = random.below(count);
  for (std::size_t left = count; left > 0 && visit(index); --left) {
    index += stride;
    if (index >= count) index -= count;
  }
}

/// A random spanning forest, and the swaps that it shows to be safe.
class SpanningForest {
 public:
  /// Spans no link yet.
  SpanningForest(EdgeSwapper& swapper, Random& random)
      : swapper_(swapper),
        random_(random),
        sets_(swapper.graph().node_count),
        is_spare_(swapper.graph().edges.size()),
        components_(swapper.graph().node_count) {}

  /// Adds the links for which `is_wanted(index)` holds, in a random order.
  template <class IsWanted>
  void span(const IsWanted& is_wanted) {
    visit_scattered(is_spare_.size(), random_, [&](std::size_t index) {
      if (!is_wanted(static_cast<Count>(index))) return true;
      const auto [source, target] = swapper_.graph().edges[index];
      const bool joins = sets_.join(source, target);
      is_spare_[index] = !joins;
      components_ -= joins ? 1 : 0;
      return true;
    });
  }

  [[nodiscard]] std::size_t components() const { return components_; }

  [[nodiscard]] bool is_spare(Count link) const { return is_spare_[link]; }

  /// Makes up to `most` joins, by swaps in the classes for which `is_wanted(index)` holds. A spare
  /// link's partner need not have been added yet.
  template <class IsWanted>
  void join_components(std::size_t most, const IsWanted& is_wanted) {
    const std::size_t goal = components_ - std::min(most, components_ - 1);
    visit_scattered(swapper_.ends_by_class().size(), random_, [&](std::size_t index) {
      if (is_wanted(index)) join_within_class(swapper_.ends_by_class()[index], goal);
      return components_ > goal;
    });
  }

  /// Swaps up to `count` spare links with random others, which seldom splits a component.
  void move_cycles(std::size_t count) {
    constexpr int most_tries = 4;
    visit_scattered(is_spare_.size(), random_, [&](std::size_t edge) {
      if (!is_spare_[edge]) return true;
      for (int tries = 0; is_spare_[edge] && tries < most_tries; ++tries) {
        const auto spare = static_cast<End>(2 * edge + random_.below(2U));
        const End other = swapper_.random_peer(spare, random_);
        if (!swapper_.allows(spare, other)) continue;
        swapper_.swap(spare, other);
        is_spare_[edge] = is_spare_[other / 2] = false;
      }
      return --count > 0;
    });
  }

 private:
  /// Swaps the spare links among these ends, which are of one class, with other components' links.
  void join_within_class(std::span<const End> ends, std::size_t goal) {
    spares_.clear();
    visit_scattered(ends.size(), random_, [&](std::size_t index) {
      if (is_spare_[ends[index] / 2]) spares_.push_back(ends[index]);
      return spares_.size() < 2 * (components_ - goal + 1);
    });
    visit_scattered(ends.size(), random_, [&](std::size_t index) {
      while (!spares_.empty() && !is_spare_[spares_.back() / 2]) spares_.pop_back();
      if (spares_.empty() || components_ == goal) return false;
      const End spare = spares_.back();
      const End other = ends[index];
      const Edge bridge{swapper_.node_at(spare), swapper_.node_at(other)};
      if (sets_.find(bridge.source) == sets_.find(bridge.target) ||
          !swapper_.allows(spare, other)) {
        return true;
      }
      sets_.join(bridge.source, bridge.target);
      swapper_.swap(spare, other);
      is_spare_[spare / 2] = is_spare_[other / 2] = false;
      --components_;
      return true;
    });
  }

  EdgeSwapper& swapper_;
  Random& random_;
  UnionFind sets_;
  /// Whether a link lies outside the forest.
  std::vector<bool> is_spare_;
  std::size_t components_;
  std::vector<End> spares_;
};

/// The classes of the spare links that rounds have left over. They grow as in a breadth-first
/// search for an augmenting path, until they reach a class that another component has.
class StuckClasses {
 public:
  explicit StuckClasses(const EdgeSwapper& swapper)
      : swapper_(swapper), step_of_(swapper.ends_by_class().size(), never) {}

  /// Adds the classes of the forest's spare links. Once no more turn up, it starts over and returns
  /// false.
  bool grow(const SpanningForest& forest) {
    ++step_;
    for (End end = 0; end < swapper_.end_count(); ++end) {
      if (!forest.is_spare(end / 2)) continue;
      Count& step = step_of_[swapper_.class_of(end)];
      step = std::min(step, step_);
    }
    // Each idle step draws other spare links from the same cycles.
    constexpr Count most_idle_steps = 3;
    const auto is_recent = [&](Count step) {
      return step != never && step + most_idle_steps >= step_;
    };
    if (std::ranges::any_of(step_of_, is_recent)) return true;
    std::ranges::fill(step_of_, never);
    step_ = 0;
    return false;
  }

  /// Spans all links, and on the way joins the pieces of the subgraph of the stuck classes. A
  /// cycle's spare link is the one added last, so links with a class that has not been tried come
  /// late.
  void span(SpanningForest& forest, std::size_t most_joins) const {
    if (step_ == 0) return forest.span([](Count /*link*/) { return true; });
    const auto stage_of = [&](Count link) {
      const Count first = step_of_[swapper_.class_of(2 * link)];
      const Count second = step_of_[swapper_.class_of(2 * link + 1)];
      if (std::max(first, second) < step_) return 0;
      if (std::max(first, second) == step_) return 1;
      return std::min(first, second) <= step_ ? 2 : 3;
    };
    for (const int stage : {0, 1, 2, 3}) {
      forest.span([&](Count link) { return stage_of(link) == stage; });
      if (stage == 3) break;
      forest.join_components(most_joins,
                             [&](std::size_t index) { return step_of_[index] <= step_; });
    }
  }

 private:
  static constexpr Count never = no_node;

  const EdgeSwapper& swapper_;
  /// The step in which each class was added.
  std::vector<Count> step_of_;
  Count step_ = 0;
};

bool connect_weakly(EdgeSwapper& swapper, Random& random, std::size_t rounds) {
  const EdgeList& graph = swapper.graph();
  if (graph.edges.size() + 1 < graph.node_count) return false;
  std::size_t components = find_components(graph.node_count, graph.edges).count();
  if (components <= 1) return true;
  // Few links are swapped at first, since the graph may have been steered.
  std::size_t cycles_to_move = 16;
  StuckClasses stuck(swapper);
  for (std::size_t round = 0; round < rounds; ++round) {
    SpanningForest forest(swapper, random);
    stuck.span(forest, 4 * components);
    const std::size_t before = forest.components();
    forest.join_components(before, [](std::size_t /*index*/) { return true; });
    components = forest.components();
    if (components == 1) return true;
    if (stuck.grow(forest) || components < before) continue;
    forest.move_cycles(cycles_to_move);
    cycles_to_move = std::min(2 * cycles_to_move, graph.edges.size());
  }
  return false;
}

/// The strongly connected components of a graph.
struct Condensation {
  explicit Condensation(const Graph& graph)
      : component_of(strong_components(graph)),
        is_dead_end(std::size_t{std::ranges::max(component_of)} + 1) {
    std::vector<Count> sizes(is_dead_end.size());
    std::vector<bool> is_left(sizes.size());
    std::vector<bool> is_entered(sizes.size());
    for (NodeId node = 0; node < graph.node_count(); ++node) {
      const Count own = component_of[node];
      ++sizes[own];
      for (const NodeId target : graph.out()[node]) {
        if (component_of[target] != own) is_left[own] = is_entered[component_of[target]] = true;
      }
    }
    const auto largest = static_cast<Count>(std::ranges::max_element(sizes) - sizes.begin());
    for (Count index = 0; index < sizes.size(); ++index) {
      is_dead_end[index] = index != largest && !(is_left[index] && is_entered[index]);
      dead_ends += is_dead_end[index] ? 1 : 0;
    }
  }

  std::vector<Count> component_of;
  /// The components, other than the largest, that no arc enters or no arc leaves. Only a strongly
  /// connected graph has none.
  std::vector<bool> is_dead_end;
  std::size_t dead_ends = 0;
};

/// Swaps one inner link of each dead end, by preference with another component's inner link.
void open_dead_ends(const Condensation& now, EdgeSwapper& swapper, Random& random) {
  constexpr int tries_for_inner_link = 8;
  constexpr int most_tries = 10;
  const auto component_at = [&](End end) { return now.component_of[swapper.node_at(end)]; };
  const auto is_inner = [&](End end) { return component_at(end) == component_at(end ^ 1); };
  std::vector<bool> is_waiting = now.is_dead_end;
  visit_scattered(swapper.end_count(), random, [&](std::size_t index) {
    const auto end = static_cast<End>(index);
    if (!is_waiting[component_at(end)] || !is_inner(end)) return true;
    is_waiting[component_at(end)] = false;
    for (int tries = 0; tries < most_tries; ++tries) {
      const End other = swapper.random_peer(end, random);
      const bool merges = is_inner(other) && component_at(other) != component_at(end);
      if ((!merges && tries < tries_for_inner_link) || !swapper.allows(end, other)) continue;
      swapper.swap(end, other);
      break;
    }
    return true;
  });
}

bool connect_strongly(const Links& links, EdgeSwapper& swapper, Random& random,
                      std::size_t rounds) {
  const Graph graph = links.directed_graph();
  if (is_strongly_connected(graph)) return true;
  Condensation now(graph);
  for (std::size_t round = 0; round < rounds && now.dead_ends > 0; ++round) {
    const Buffer<Edge> before = links.list.edges;
    open_dead_ends(now, swapper, random);
    if (Condensation next(links.directed_graph()); next.dead_ends <= now.dead_ends) {
      now = std::move(next);
    } else {
      swapper.restore(before);
    }
  }
  return now.dead_ends == 0;
}

}  // namespace

bool connect(const Links& links, EdgeSwapper& swapper, Random& random, std::size_t rounds) {
  if (links.connectivity == Connectivity::any) return true;
  return connect_weakly(swapper, random, rounds) &&
         (links.connectivity == Connectivity::weak ||
          connect_strongly(links, swapper, random, rounds));
}

bool is_strongly_connected(const Graph& graph) {
  return std::ranges::all_of(std::array{&graph.out(), &graph.in()}, [&](const Adjacency* arcs) {
    LevelSearch search(*arcs);
    search.search_from(0);
    return search.visited().size() == graph.node_count();
  });
}

std::vector<Count> strong_components(const Graph& graph) {
  std::vector<std::pair<NodeId, NodeId>> arcs;
  arcs.reserve(graph.arc_count());
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    for (const NodeId target : graph.out()[node]) arcs.emplace_back(node, target);
  }
  const boost::compressed_sparse_row_graph<> rows(boost::edges_are_sorted, arcs.begin(), arcs.end(),
                                                  graph.node_count());
  std::vector<Count> component_of(graph.node_count());
  boost::strong_components(rows, boost::make_iterator_property_map(component_of.begin(),
                                                                   get(boost::vertex_index, rows)));
  return component_of;
}

}  // namespace topoforge
