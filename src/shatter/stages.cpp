// Builds the graph of any prefix of a shuffled edge list. One breadth-first search numbers the
// stage's nodes, writes their lists and finds the components. Its time goes to cache misses, so
// what it searches is stored in one of two ways.
//
// Where neighbours have near ids, as in a grid or a small graph, the ids stay. Each node's arcs are
// listed once in the order of insertion, and a stage needs only the start of each list. Otherwise
// nodes are numbered as they are inserted, and each stage lists its own edges. Its arrays are then
// no larger than itself, and the hubs, which come early, lie together.

#include "shatter/stages.hpp"

#include <algorithm>
#include <numeric>

#include "base/random.hpp"
#include "graph/growing_components.hpp"

namespace topoforge {
namespace {

constexpr Count lookahead = 16;

bool has_near_neighbours(std::span<const Edge> edges) {
  const auto is_near = [](Edge edge) {
    return std::abs(std::int64_t{edge.source} - edge.target) < 1 << 14;
  };
  return 2 * std::ranges::count_if(edges, is_near) >= std::ssize(edges);
}

/// The node's number, which is `seen` if it has none yet. That also appends it to `order`, which
/// needs a spare entry: to save a branch, the node is written there before it is known to be new.
NodeId number_at_first_sight(NodeId node, NodeId* number_of, NodeId* order, Count& seen) {
  const NodeId number = std::min(number_of[node], seen);
  number_of[order[seen] = node] = number;
  seen += Count{number == seen};
  return number;
}

template <class Test>
Buffer<NodeId> nodes_where(std::size_t node_count, const Test& test) {
  Buffer<NodeId> nodes(node_count + 1);  // The branch-free appends write one ahead.
  std::size_t count = 0;
  for (NodeId node = 0; node < node_count; ++node) {
    nodes[count] = node;
    count += std::size_t{test(node)};
  }
  nodes.resize(count);
  return nodes;
}

/// Visits the neighbours in the stage of `count` edges.
template <class Visit>
void for_each_neighbour(std::span<const TimedArc> arcs, std::size_t count, const Visit& visit) {
  for (const auto [neighbour, time] : arcs) {
    if (time >= count) break;
    visit(neighbour);
  }
}
template <class Visit>
void for_each_neighbour(std::span<const NodeId> neighbours, std::size_t /*count*/,
                        const Visit& visit) {
  for (const NodeId neighbour : neighbours) visit(neighbour);
}

/// The stage of `count` edges, whose nodes are `roots`. They keep those ids as their names.
template <class Arc>
StageGraph search_stage(const Groups<Arc>& arcs, std::size_t count, Buffer<NodeId> roots) {
  Buffer<NodeId> place_of(arcs.size(), no_node);
  Buffer<NodeId> queue(roots.size() + 1);
  Count tail = 0;
  const auto see = [&](NodeId node) {
    return number_at_first_sight(node, place_of.data(), queue.data(), tail);
  };
  Adjacency lists;
  lists.starts.resize(queue.size());
  lists.values.resize(2 * count);
  Count written = 0;
  const auto list_neighbours = [&](Count place, const auto& entry_for) {
    for_each_neighbour(arcs[queue[place]], count,
                       [&](NodeId neighbour) { lists.values[written++] = entry_for(neighbour); });
    lists.starts[place + 1] = written;
  };
  // Many lists are copied first and renumbered afterwards. In one loop, each arc would wait for the
  // cache miss of the one before.
  const auto list_wide_level = [&](Count first, Count end) {
    const Count first_arc = written;
    for (Count place = first; place < end; ++place) {
      prefetch_line(&arcs.starts[queue[std::min(place + 2 * lookahead, end - 1)]]);
      prefetch_line(arcs[queue[std::min(place + lookahead, end - 1)]].data());
      list_neighbours(place, std::identity());
    }
    for (Count arc = first_arc; arc < written; ++arc) {
      prefetch_line(&place_of[lists.values[std::min(arc + 2 * lookahead, written - 1)]]);
      lists.values[arc] = see(lists.values[arc]);
    }
  };

  BreadthFirstOrder order;
  for (const NodeId root : roots) {
    if (place_of[root] != no_node) continue;
    Count levels = 0;
    for (Count head = see(root); head < tail; ++levels) {
      const Count level_end = tail;
      if (level_end - head > 2 * lookahead)
        list_wide_level(std::exchange(head, level_end), level_end);
      while (head < level_end) list_neighbours(head++, see);
    }
    order.components.starts.push_back(tail);
    order.depths.push_back(levels - 1);
  }
  queue.pop_back();
  order.components.values = std::move(roots);
  std::iota(order.components.values.begin(), order.components.values.end(), 0);
  return {Graph(std::move(lists)), std::move(order), std::move(queue)};
}

}  // namespace

StageGraph stage_of(NodeId node_count, std::span<const Edge> edges) {
  const Graph graph(node_count, edges, false);
  return search_stage(graph.out(), edges.size(), nodes_where(node_count, [&](NodeId node) {
                        return graph.out().size_of(node) > 0;
                      }));
}

Stages::Stages(const EdgeList& simple, Seed seed) : edges_(simple.edges) {
  Random(seed).shuffle(edges_);
  if (!has_near_neighbours(edges_)) {
    number_by_insertion(simple.node_count);
    return;
  }
  const auto emit_arcs = [&](std::size_t time, const auto& emit) {
    const auto [source, target] = edges_[time];
    emit(source, TimedArc{target, static_cast<Count>(time)});
    emit(target, TimedArc{source, static_cast<Count>(time)});
  };
  arcs_ = group_by_key<TimedArc>(edges_.size(), simple.node_count, emit_arcs);
  first_times_.resize(simple.node_count);
  for (NodeId node = 0; node < simple.node_count; ++node) {
    first_times_[node] = arcs_.size_of(node) > 0 ? arcs_[node].front().time : no_node;
  }
}

void Stages::number_by_insertion(NodeId node_count) {
  Buffer<NodeId> number_of(node_count, no_node);
  Count nodes = 0;
  const auto see = [&](NodeId node) {
    return number_at_first_sight(node, number_of.data(), names_.data(), nodes);
  };
  names_.resize(std::size_t{node_count} + 1);
  first_times_.resize(std::size_t{node_count} + 2);
  for (std::size_t time = 0; time < edges_.size(); ++time) {
    const Edge later = edges_[std::min(time + lookahead, edges_.size() - 1)];
    prefetch_line(&number_of[later.source]);
    prefetch_line(&number_of[later.target]);
    // The edge may bring two new nodes. If it does not, a later one overwrites these.
    first_times_[nodes] = first_times_[nodes + 1] = static_cast<Count>(time);
    edges_[time] = {see(edges_[time].source), see(edges_[time].target)};
  }
  first_times_.resize(nodes);
  names_.resize(nodes);
}

StageGraph Stages::graph(std::size_t count) const {
  if (names_.empty()) {
    return search_stage(arcs_, count, nodes_where(arcs_.size(), [&](NodeId node) {
                          return first_times_[node] < count;
                        }));
  }
  const auto nodes =
      static_cast<NodeId>(std::ranges::lower_bound(first_times_, count) - first_times_.begin());
  StageGraph stage = stage_of(nodes, std::span(edges_).first(count));
  for (NodeId& name : stage.names) name = names_[name];
  return stage;
}

std::size_t Stages::giant_leap() const {
  const auto nodes = static_cast<NodeId>(first_times_.size());
  GrowingComponents components(nodes);
  Count largest_leap = 0;
  std::size_t stage = 0;
  for (std::size_t index = 0; index < edges_.size(); ++index) {
    const Count giant = components.largest();
    if (giant + largest_leap >= nodes) break;  // Too few nodes are left for a larger leap.
    components.prefetch(edges_[std::min(index + lookahead, edges_.size() - 1)]);
    components.add(edges_[index]);
    if (components.largest() > giant + largest_leap) {
      largest_leap = components.largest() - giant;
      stage = index + 1;
    }
  }
  return stage;
}

}  // namespace topoforge
