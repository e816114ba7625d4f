// Bridges and cut nodes, by Hopcroft and Tarjan's depth-first search. Every link outside the search
// tree joins a node to one of its ancestors. A subtree's low point is the earliest node that it
// has such a link to. If that is not above the subtree's parent, losing the parent cuts the subtree
// off; and if it is below the parent, so does losing the link to it. The search keeps its own
// stack, since a path of a million nodes would overflow the call stack.

#include "measure/failure/cuts.hpp"

#include <algorithm>

namespace topoforge {
namespace {

class CutSearch {
 public:
  CutSearch(const Adjacency& adjacency, Cuts& cuts)
      : adjacency_(adjacency), cuts_(cuts), time_of_(adjacency.size(), 0) {}

  void search_from(NodeId root) {
    if (time_of_[root] != 0) return;
    ++cuts_.components;
    Count subtrees_of_root = 0;
    enter(root, no_node);
    while (true) {
      if (const NodeId child = next_child(path_.back()); child != no_node) {
        enter(child, path_.back().node);
        continue;
      }
      const Frame done = path_.back();
      path_.pop_back();
      if (path_.empty()) break;
      path_.back().low = std::min(path_.back().low, done.low);
      if (done.low > time_of_[done.parent]) {
        cuts_.across_bridge[done.node] = done.parent;
        ++cuts_.bridges;
      }
      if (done.low >= time_of_[done.parent]) cuts_.is_cut_node[done.parent] = true;
      subtrees_of_root += Count{done.parent == root};
    }
    // Nothing lies above the root, so it only separates its subtrees from each other.
    cuts_.is_cut_node[root] = subtrees_of_root > 1;
  }

 private:
  struct Frame {
    NodeId node;
    NodeId parent;
    Count next_arc;
    Count low;
  };

  void enter(NodeId node, NodeId parent) {
    time_of_[node] = ++clock_;
    path_.push_back({node, parent, adjacency_.starts[node], clock_});
  }

  /// The frame's next unvisited neighbour, if any. Those that it passes lower its low point.
  NodeId next_child(Frame& frame) const {
    for (const Count end = adjacency_.starts[frame.node + 1]; frame.next_arc < end;) {
      const NodeId neighbour = adjacency_.values[frame.next_arc++];
      if (time_of_[neighbour] == 0) return neighbour;
      if (neighbour != frame.parent) frame.low = std::min(frame.low, time_of_[neighbour]);
    }
    return no_node;
  }

  const Adjacency& adjacency_;
  Cuts& cuts_;
  /// When each node was entered, from 1.
  Buffer<Count> time_of_;
  Count clock_ = 0;
  std::vector<Frame> path_;
};

}  // namespace

Cuts find_cuts(const Adjacency& adjacency) {
  Cuts cuts{.across_bridge = Buffer<NodeId>(adjacency.size(), no_node),
            .is_cut_node = std::vector<bool>(adjacency.size())};
  CutSearch search(adjacency, cuts);
  for (NodeId root = 0; root < adjacency.size(); ++root) search.search_from(root);
  cuts.cut_nodes = static_cast<Count>(std::ranges::count(cuts.is_cut_node, true));
  return cuts;
}

}  // namespace topoforge
