// Connects a graph without changing its degrees or its counts between groups.
//
// A link outside a spanning forest lies on a cycle, so taking it away splits nothing. Swapping it
// with any link of another component therefore joins the two (Taylor 1981). The two ends must be of
// one class. Where no class has both kinds, links on cycles are swapped within their component,
// which can split nothing either, and carries the cycles to other classes.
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
  SpanningForest(EdgeSwapper& swapper, Random& random)
      : swapper_(swapper),
        random_(random),
        sets_(swapper.graph().node_count),
        is_spare_(swapper.graph().edges.size()),
        components_(swapper.graph().node_count) {
    visit_scattered(is_spare_.size(), random, [&](std::size_t index) {
      const auto [source, target] = swapper.graph().edges[index];
      const bool joins = sets_.join(source, target);
      is_spare_[index] = !joins;
      components_ -= joins ? 1 : 0;
      return true;
    });
  }

  [[nodiscard]] std::size_t components() const { return components_; }

  /// Swaps the spare links among these ends, which are of one class, with other components' links.
  void join_components(std::span<const End> ends) {
    spares_.clear();
    visit_scattered(ends.size(), random_, [&](std::size_t index) {
      if (is_spare_[ends[index] / 2]) spares_.push_back(ends[index]);
      return spares_.size() < 2 * components_;
    });
    visit_scattered(ends.size(), random_, [&](std::size_t index) {
      while (!spares_.empty() && !is_spare_[spares_.back() / 2]) spares_.pop_back();
      if (spares_.empty() || components_ == 1) return false;
      const End spare = spares_.back();
      const End other = ends[index];
      if (!swapper_.keeps_levels(spare, other) ||
          !sets_.join(swapper_.node_at(spare), swapper_.node_at(other))) {
        return true;
      }
      swapper_.swap(spare, other);
      is_spare_[spare / 2] = is_spare_[other / 2] = false;
      --components_;
      return true;
    });
  }

  /// Swaps up to `count` spare links with random others. It makes no new component.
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
  EdgeSwapper& swapper_;
  Random& random_;
  UnionFind sets_;
  /// Whether a link lies outside the forest.
  std::vector<bool> is_spare_;
  std::size_t components_;
  std::vector<End> spares_;
};

bool connect_weakly(EdgeSwapper& swapper, Random& random, std::size_t rounds) {
  const EdgeList& graph = swapper.graph();
  if (graph.edges.size() + 1 < graph.node_count) return false;
  if (find_components(graph.node_count, graph.edges).count() <= 1) return true;
  // Few cycles are moved at first, since the graph may have been steered.
  std::size_t cycles_to_move = 16;
  for (std::size_t round = 0; round < rounds; ++round) {
    SpanningForest forest(swapper, random);
    const std::size_t before = forest.components();
    visit_scattered(swapper.ends_by_class().size(), random, [&](std::size_t index) {
      forest.join_components(swapper.ends_by_class()[index]);
      return forest.components() > 1;
    });
    if (forest.components() == 1) return true;
    if (forest.components() < before) continue;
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
