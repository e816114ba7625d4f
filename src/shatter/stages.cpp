// Builds the graph of any prefix of a shuffled edge list. Each node's arcs are stored in the order
// of insertion, so a stage needs only the start of each list. One breadth-first search numbers the
// stage's nodes, writes their lists and finds the components.

#include "shatter/stages.hpp"

#include <numeric>

#include "base/random.hpp"
#include "graph/growing_components.hpp"

namespace topoforge {

Stages::Stages(const EdgeList& simple, Seed seed)
    : edges_(simple.edges), first_times_(simple.node_count) {
  Random(seed).shuffle(edges_);
  arcs_ =
      group_by_key<Arc>(edges_.size(), simple.node_count, [&](std::size_t time, const auto& emit) {
        const auto [source, target] = edges_[time];
        emit(source, Arc{target, static_cast<Count>(time)});
        emit(target, Arc{source, static_cast<Count>(time)});
      });
  for (NodeId node = 0; node < simple.node_count; ++node) {
    first_times_[node] = arcs_.size_of(node) > 0 ? arcs_[node].front().time : no_node;
  }
}

StageGraph Stages::graph(std::size_t count) const {
  constexpr std::size_t lookahead = 4;
  Buffer<NodeId> roots(arcs_.size() + 1);  // The branch-free appends write one ahead.
  Count nodes = 0;
  for (NodeId node = 0; node < arcs_.size(); ++node) {
    roots[nodes] = node;
    nodes += Count{first_times_[node] < count};
  }
  roots.resize(nodes);

  Buffer<NodeId> place_of(arcs_.size(), no_node);
  Buffer<NodeId> queue(std::size_t{nodes} + 1);
  Adjacency lists;
  lists.starts.resize(queue.size());
  lists.values.resize(2 * count);
  Count tail = 0;
  Count written = 0;
  const auto list_neighbours = [&](Count place) {
    if (place + 2 * lookahead < tail) {
      prefetch_line(&arcs_.starts[queue[place + 2 * lookahead]]);
      prefetch_line(arcs_[queue[place + lookahead]].data());
    }
    for (const auto [neighbour, time] : arcs_[queue[place]]) {
      if (time >= count) break;
      const NodeId number = std::min(place_of[neighbour], tail);
      lists.values[written++] = place_of[queue[tail] = neighbour] = number;
      tail += Count{number == tail};
    }
    lists.starts[place + 1] = written;
  };

  BreadthFirstOrder order;
  for (const NodeId root : roots) {
    if (place_of[root] != no_node) continue;
    Count head = tail++;
    place_of[queue[head] = root] = head;
    Count levels = 0;
    for (; head < tail; ++levels) {
      for (const Count level_end = tail; head < level_end; ++head) list_neighbours(head);
    }
    order.components.starts.push_back(tail);
    order.depths.push_back(levels - 1);
  }
  queue.pop_back();
  order.components.values = std::move(roots);
  std::iota(order.components.values.begin(), order.components.values.end(), 0);
  return {Graph(std::move(lists)), std::move(order), std::move(queue)};
}

std::size_t Stages::giant_leap() const {
  const auto nodes = static_cast<NodeId>(arcs_.size());
  GrowingComponents components(nodes);
  Count largest_leap = 0;
  std::size_t stage = 0;
  for (std::size_t index = 0; index < edges_.size(); ++index) {
    const Count giant = components.largest();
    if (giant + largest_leap >= nodes) break;  // Too few nodes are left for a larger leap.
    components.add(edges_[index]);
    if (components.largest() > giant + largest_leap) {
      largest_leap = components.largest() - giant;
      stage = index + 1;
    }
  }
  return stage;
}

}  // namespace topoforge
