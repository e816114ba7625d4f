// Lays a graph out so that distances in the picture are like distances along links. It minimises
// the sparse stress of Ortmann, Klimenta and Brandes (2017): a node keeps its distance only to its
// neighbours and to some well-spread pivots, each of which stands for the nodes around it. In a
// small graph every node is a pivot. The minimiser is stochastic gradient descent (Zheng, Pawar and
// Goodman 2019), which corrects one distance at a time by a share that starts at all and falls, and
// so needs no good start. Links between hubs are made longer, which opens the dense core of an
// Internet graph and keeps leaves near their hubs.

#include "draw/stress_layout.hpp"

#include <numeric>

#include "base/random.hpp"
#include "graph/components.hpp"

namespace topoforge {
namespace {

constexpr Count longest_link = 31;
constexpr double shortest_link = 2;

/// One connected component, with nodes numbered from 0.
class StressLayout {
 public:
  StressLayout(NodeId nodes, std::span<const Edge> links, std::size_t most_pivots)
      : graph_(nodes, links, false), links_(links.begin(), links.end()), reach_(nodes) {
    for (NodeId node = 0; node < nodes; ++node) {
      const auto length =
          static_cast<Count>(std::lround(2 * std::sqrt(graph_.out().size_of(node))));
      reach_[node] = std::min(length, longest_link);
    }
    choose_pivots(most_pivots);
  }

  std::vector<Position> descend() {
    constexpr int rounds = 30;
    const double diameter = std::ranges::max(pivots_[0].distances);
    std::vector<Position> positions(reach_.size());
    for (Position& at : positions) at = Position{random_.unit(), random_.unit()} * diameter;
    const double first_step = diameter * diameter;
    const double last_step = 0.05 * shortest_link * shortest_link;
    random_.shuffle(links_);
    for (int round = 0; round < rounds; ++round) {
      const double step = first_step * std::pow(last_step / first_step, round / (rounds - 1.0));
      random_.shuffle(pivots_);
      for (std::size_t turn = 0; turn < pivots_.size(); ++turn) {
        follow_pivot(positions, pivots_[turn], step);
        const std::size_t end = links_.size() * (turn + 1) / pivots_.size();
        for (std::size_t link = links_.size() * turn / pivots_.size(); link < end; ++link)
          follow_link(positions, links_[link], step);
      }
    }
    return positions;
  }

 private:
  struct Pivot {
    NodeId node;
    std::vector<Count> distances;
    /// The weight in the stress of a node at each distance.
    std::vector<double> weights;
  };

  [[nodiscard]] Count length_of(NodeId from, NodeId to) const {
    return std::min(reach_[from], reach_[to]);
  }

  /// Dijkstra's search with a ring of buckets, since lengths are small integers.
  [[nodiscard]] std::vector<Count> distances_from(NodeId source) const {
    std::vector<Count> distances(reach_.size(), no_node);
    std::array<std::vector<NodeId>, longest_link + 1> buckets;
    distances[source] = 0;
    buckets[0].push_back(source);
    for (Count distance = 0, farthest = 0; distance <= farthest; ++distance) {
      std::vector<NodeId>& bucket = buckets[distance % buckets.size()];
      for (const NodeId node : bucket) {
        if (distances[node] < distance) continue;
        for (const NodeId next : graph_.out()[node]) {
          const Count through = distance + length_of(node, next);
          if (through >= distances[next]) continue;
          distances[next] = through;
          farthest = std::max(farthest, through);
          buckets[through % buckets.size()].push_back(next);
        }
      }
      bucket.clear();
    }
    return distances;
  }

  void choose_pivots(std::size_t most) {
    const std::size_t nodes = reach_.size();
    std::vector<NodeId> order(nodes);
    std::iota(order.begin(), order.end(), 0);
    random_.shuffle(order);
    pivots_.resize(std::min(nodes, most));
    parallel_for(pivots_.size(), [&](std::size_t index) {
      pivots_[index] = {order[index], distances_from(order[index])};
    });

    // Seen from afar, a pivot stands for the nodes that are nearest to it: those of them within
    // half the distance.
    std::vector<std::vector<Count>> regions(pivots_.size());
    for (NodeId node = 0; node < nodes; ++node) {
      const auto nearest = std::ranges::min_element(
          pivots_, {}, [&](const Pivot& pivot) { return pivot.distances[node]; });
      regions[nearest - pivots_.begin()].push_back(nearest->distances[node]);
    }
    for (std::size_t index = 0; index < pivots_.size(); ++index) {
      std::vector<Count>& region = regions[index];
      std::ranges::sort(region);
      std::vector<double>& weights = pivots_[index].weights;
      weights.resize(std::ranges::max(pivots_[index].distances) + 1);
      for (Count distance = 1; distance < weights.size(); ++distance) {
        const auto members = std::ranges::upper_bound(region, distance / 2) - region.begin();
        weights[distance] = static_cast<double>(members) / distance / distance;
      }
    }
  }

  /// Half of the move that would bring `offset` to `length`, times a share of at most 1.
  static Position correction(Position offset, double length, double share) {
    return offset * (std::min(share, 1.0) / 2 * (length / std::sqrt(std::norm(offset) + 1e-9) - 1));
  }

  static void follow_pivot(std::span<Position> positions, const Pivot& pivot, double step) {
    const Position centre = positions[pivot.node];
    for (NodeId node = 0; node < positions.size(); ++node) {
      const Count distance = pivot.distances[node];
      positions[node] +=
          correction(positions[node] - centre, distance, step * pivot.weights[distance]);
    }
  }

  void follow_link(std::span<Position> positions, Edge link, double step) const {
    const double length = length_of(link.source, link.target);
    const Position move = correction(positions[link.source] - positions[link.target], length,
                                     step / (length * length));
    positions[link.source] += move;
    positions[link.target] -= move;
  }

  Graph graph_;
  std::vector<Edge> links_;
  /// The length of each node's links to nodes of no lower degree.
  std::vector<Count> reach_;
  std::vector<Pivot> pivots_;
  Random random_{0};
};

/// Turns the positions so that their principal axis lies level.
void turn_level(std::span<Position> positions) {
  const Position mean = std::accumulate(positions.begin(), positions.end(), Position()) /
                        static_cast<double>(positions.size());
  Position doubled;  // Squaring doubles the angles, so that opposite directions add up.
  for (const Position at : positions) doubled += (at - mean) * (at - mean);
  const Position turn = std::polar(1.0, -std::arg(doubled) / 2);
  for (Position& at : positions) at *= turn;
}

/// Stacks the boxes in columns, widest first, and returns how far each must move.
std::vector<Position> pack(std::span<const Box> boxes, double aspect) {
  double area = 0;
  double height = 0;
  for (const Box& box : boxes) {
    area += box.width() * box.height();
    height = std::max(height, box.height());
  }
  height = std::max(height, std::sqrt(area / aspect));
  std::vector<std::size_t> order(boxes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](auto index) { return boxes[index].width(); });
  std::vector<Position> moves(boxes.size());
  Position corner;
  double next_column = 0;
  for (const std::size_t index : order) {
    if (corner.imag() + boxes[index].height() > height) corner = next_column;
    moves[index] = corner - boxes[index].low;
    next_column = std::max(next_column, corner.real() + boxes[index].width());
    corner += Position(0, boxes[index].height());
  }
  return moves;
}

}  // namespace

std::vector<Position> stress_layout(const EdgeList& graph, double aspect) {
  const EdgeList simple = without_direction(graph);
  const Components components = find_components(simple.node_count, simple.edges);
  const Groups<NodeId> members = group_indices(components.component_of, components.count());
  std::vector<NodeId> rank(simple.node_count);
  for (NodeId index = 0; index < simple.node_count; ++index) {
    const NodeId node = members.values[index];
    rank[node] = index - members.starts[components.component_of[node]];
  }
  const Groups<Edge> links = group_by_key<Edge>(
      simple.edges.size(), components.count(), [&](std::size_t index, const auto& emit) {
        const auto [source, target] = simple.edges[index];
        emit(components.component_of[source], Edge{rank[source], rank[target]});
      });

  std::vector<Position> positions(simple.node_count);
  std::vector<Box> boxes(components.count());
  const auto most_pivots = std::clamp<std::size_t>(600'000 / (simple.node_count + 1), 60, 400);
  parallel_for(components.count(), [&](std::size_t component) {
    std::vector<Position> own(1);
    if (links.size_of(component) > 0)
      own = StressLayout(members.size_of(component), links[component], most_pivots).descend();
    turn_level(own);
    boxes[component] = Box::around(own).widened(shortest_link / 2);
    for (const NodeId node : members[component]) positions[node] = own[rank[node]];
  });
  const std::vector<Position> moves = pack(boxes, aspect);
  for (NodeId node = 0; node < simple.node_count; ++node)
    positions[node] += moves[components.component_of[node]];
  return positions;
}

}  // namespace topoforge
