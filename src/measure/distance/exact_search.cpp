// All distances, by multi-source breadth-first search in batches of 512 sources, with one bit (a
// lane) for each. Twins are equally far from all other nodes, so where there are many, as in the
// Internet, each class of them is searched as one node that counts several times.

#include "measure/distance/exact_search.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <mutex>

#include "graph/twins.hpp"

namespace topoforge {
namespace {

constexpr std::size_t wide_lanes = lanes_of(Sketch::bits512);

std::size_t largest_size(const Groups<NodeId>& components) {
  Count largest = 0;
  for (std::size_t index = 0; index < components.size(); ++index) {
    largest = std::max(largest, components.size_of(index));
  }
  return largest;
}

}  // namespace

double wide_batch_work(const Graph& graph, Count depth) {
  return static_cast<double>(graph.arc_count() + graph.node_count()) *
         std::min<double>(depth + 1, wide_lanes);
}

ExactSearch::ExactSearch(const Graph& graph, const BreadthFirstOrder& order)
    : graph_(graph), depth_(order.depth()), sketch_(sketch_for(largest_size(order.components))) {
  constexpr std::size_t least_nodes_to_fold = 8 * wide_lanes;
  if (!graph.directed() && largest_size(order.components) > least_nodes_to_fold) {
    fold_twins(order.components);
  }
  if (!without_twins_) add_batches(order.components, 1);
}

void ExactSearch::fold_twins(const Groups<NodeId>& components) {
  Partition twins = find_twins(graph_.out());
  if (10 * std::size_t{twins.blocks} > 9 * std::size_t{graph_.node_count()}) return;
  class_of_ = std::move(twins.block_of);
  class_sizes_.resize(twins.blocks);
  Buffer<std::uint8_t> is_first(class_of_.size());  // The first node of a class stands for it.
  for (NodeId node = 0; node < class_of_.size(); ++node)
    is_first[node] = ++class_sizes_[class_of_[node]] == 1;

  Adjacency folded;
  for (NodeId node = 0; node < class_of_.size(); ++node) {
    if (!is_first[node]) continue;
    for (const NodeId neighbour : graph_.out()[node]) {
      if (is_first[neighbour]) folded.values.push_back(class_of_[neighbour]);
    }
    folded.starts.push_back(static_cast<Count>(folded.values.size()));
  }
  without_twins_.emplace(std::move(folded));

  // All sources of a batch count equally often. So a class of 5 twins is a source in a batch that
  // counts once, and in one that counts four times.
  const auto largest_class = static_cast<Count>(std::ranges::max(class_sizes_));
  std::vector<Groups<NodeId>> by_digit(std::bit_width(largest_class));
  for (std::size_t component = 0; component < components.size(); ++component) {
    for (const NodeId node : components[component]) {
      if (!is_first[node]) continue;
      for (auto size = static_cast<Count>(class_sizes_[class_of_[node]]); size > 0;
           size &= size - 1) {
        by_digit[std::countr_zero(size)].values.push_back(class_of_[node]);
      }
    }
    for (auto& lanes : by_digit) lanes.starts.push_back(static_cast<Count>(lanes.values.size()));
  }
  for (Count digit = 0; digit < by_digit.size(); ++digit) add_batches(by_digit[digit], 1U << digit);
}

/// Components cannot reach each other, so all of them use the same lanes at once. Nodes that are
/// near in breadth-first order arrive everywhere at about the same time, which saves rounds.
void ExactSearch::add_batches(const Groups<NodeId>& components, Count multiplicity) {
  const std::size_t first = batches_.size();
  batches_.resize(first + divide_up(largest_size(components), wide_lanes), {multiplicity, {}});
  for (std::size_t component = 0; component < components.size(); ++component) {
    const std::span<const NodeId> nodes = components[component];
    for (Count place = 0; place < nodes.size(); ++place) {
      batches_[first + place / wide_lanes].sources.push_back(
          {nodes[place], place % Count{wide_lanes}});
    }
  }
}

double ExactSearch::work() const {
  return static_cast<double>(batches_.size()) * wide_batch_work(searched(), depth_);
}

Reach ExactSearch::run(const Progress& progress) const {
  const Graph& graph = searched();
  const auto weights = without_twins_ ? std::span(class_sizes_) : std::span<const double>();
  ProgressCounter counter(progress, batches_.size());
  std::atomic<std::size_t> next_batch = 0;
  // The sums are whole numbers, so the order in which threads add to them does not matter.
  std::mutex mutex;
  Reach total(graph.node_count());
  parallel_for(std::min(batches_.size(), thread_count()), [&](std::size_t /*worker*/) {
    Balls balls(graph, sketch_);
    Reach reach(graph.node_count());
    for (std::size_t batch = next_batch++; batch < batches_.size(); batch = next_batch++) {
      for (const auto [node, lane] : batches_[batch].sources) balls.mark_bit(node, lane);
      balls.grow(reach, weights, batches_[batch].multiplicity);
      counter.advance();
    }
    const std::scoped_lock lock(mutex);
    total.add(reach);
  });
  if (without_twins_) return unfold_twins(std::move(total));
  return total;
}

/// Twins are two hops from each other, and equally far from all else.
Reach ExactSearch::unfold_twins(Reach folded) const {
  Reach reach(graph_.node_count());
  reach.pairs_at = std::move(folded.pairs_at);
  for (const double size : class_sizes_) reach.add_pairs(2, size * (size - 1));
  for (NodeId node = 0; node < graph_.node_count(); ++node) {
    const double twins = class_sizes_[class_of_[node]] - 1;
    const auto [reached, distance_sum] = folded.nodes[class_of_[node]];
    reach.nodes[node] = {reached + twins, distance_sum + 2 * twins};
  }
  return reach;
}

}  // namespace topoforge
