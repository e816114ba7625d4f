// A node's ball of radius r is the union of its own and its neighbours' balls of radius r - 1. With
// each ball as a row of bits or registers, a union is a few SIMD instructions, and how much a row
// grows in round r is the number of nodes at distance r. As in direction-optimising search, a round
// either pushes the rows that changed to their neighbours, or, if those are many, has every node
// pull.

#include "measure/distance/balls.hpp"

#include <bit>
#include <cstring>

#include "measure/distance/hyperloglog.hpp"

namespace topoforge {
namespace {

constexpr std::size_t nodes_per_chunk = 1 << 12;
/// Pushing along an arc costs about this many times as much as pulling.
constexpr std::size_t push_cost = 4;

}  // namespace

void Reach::add(const Reach& other) {
  for (std::size_t hops = 1; hops < other.pairs_at.size(); ++hops)
    add_pairs(hops, other.pairs_at[hops]);
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    nodes[node].reached += other.nodes[node].reached;
    nodes[node].distance_sum += other.nodes[node].distance_sum;
  }
}

Balls::Balls(const Graph& graph, Sketch sketch)
    : graph_(graph),
      sketch_(sketch),
      kernels_(ball_kernels(sketch)),
      now_(graph.node_count() * row_bytes(sketch)),
      next_(now_.size()),
      listed_(graph.node_count(), 0),
      frontier_(listed_.size() + 1),
      grown_(frontier_.size()) {}

void Balls::mark_bit(NodeId node, std::size_t lane) {
  mark(node, lane / 8, static_cast<std::uint8_t>(1U << lane % 8));
}

void Balls::mark_hash(NodeId node, std::uint64_t hash) {
  const int rank = std::min(std::countl_zero(hash) + 1, top_register);
  mark(node, hash % hyperloglog_registers, static_cast<std::uint8_t>(rank));
}

void Balls::mark(NodeId node, std::size_t byte, std::uint8_t value) {
  if (!std::exchange(is_clear_, true)) {
    std::memset(now_.data(), 0, now_.size());
    std::memset(next_.data(), 0, next_.size());
    full_row_.fill(0);
  }
  const std::size_t place = node * row_bytes(sketch_) + byte;
  now_[place] = next_[place] = value;
  full_row_[byte] =
      sketch_ == Sketch::hyperloglog ? std::max(full_row_[byte], value) : full_row_[byte] | value;
  frontier_[frontier_size_++] = node;
}

template <class AfterRound>
void Balls::grow_rounds(Reach& reach, std::span<const double> weights, double multiplicity,
                        const AfterRound& after_round) {
  const BallRows rows{&graph_,          now_.data(),    next_.data(),
                      full_row_.data(), listed_.data(), multiplicity};
  RoundTotals totals;
  for (const NodeId node : std::span(frontier_).first(frontier_size_)) {
    totals.arcs += graph_.in().size_of(node);
  }
  for (std::size_t radius = 1; frontier_size_ > 0; ++radius) {
    if (push_cost * totals.arcs > graph_.arc_count() + graph_.node_count()) {
      totals = pull_round(rows, static_cast<double>(radius), weights, reach);
    } else {
      frontier_size_ = kernels_.push(rows, {frontier_.data(), frontier_size_}, grown_.data());
      frontier_.swap(grown_);
      totals = kernels_.commit(rows, {frontier_.data(), frontier_size_},
                               static_cast<double>(radius), weights, reach.nodes);
    }
    if (frontier_size_ == 0) break;
    reach.add_pairs(radius, totals.pairs);
    after_round(static_cast<Count>(radius), std::span(frontier_).first(frontier_size_));
  }
  is_clear_ = false;
}

void Balls::grow(Reach& reach, std::span<const double> weights, double multiplicity) {
  grow_rounds(reach, weights, multiplicity,
              [](Count /*radius*/, std::span<const NodeId> /*grown*/) {});
}

std::vector<Count> Balls::grow_to_farthest(std::span<Count> farthest) {
  const std::size_t width = row_bytes(sketch_);
  std::vector<Count> of_lane(lanes());
  Buffer<std::uint8_t> before = now_;
  Reach unused(0);
  grow_rounds(unused, {}, 1, [&](Count radius, std::span<const NodeId> grown) {
    std::array<std::uint64_t, widest_row / 8> arrived{};
    for (const NodeId node : grown) {
      farthest[node] = std::max(farthest[node], radius);
      for (std::size_t byte = 0; byte < width; byte += 8) {
        std::uint64_t old_bits = 0;
        std::uint64_t new_bits = 0;
        std::memcpy(&old_bits, &before[node * width + byte], 8);
        std::memcpy(&new_bits, &now_[node * width + byte], 8);
        std::memcpy(&before[node * width + byte], &new_bits, 8);
        arrived[byte / 8] |= old_bits ^ new_bits;
      }
    }
    const auto bytes = std::bit_cast<std::array<std::uint8_t, widest_row>>(arrived);
    for (std::size_t lane = 0; lane < of_lane.size(); ++lane) {
      if ((bytes[lane / 8] >> lane % 8 & 1) != 0) of_lane[lane] = radius;
    }
  });
  return of_lane;
}

RoundTotals Balls::pull_round(const BallRows& rows, double radius, std::span<const double> weights,
                              Reach& reach) {
  // Each chunk lists its grown nodes in its own part of grown_.
  const std::size_t nodes = graph_.node_count();
  std::vector<std::span<const NodeId>> lists(divide_up(nodes, nodes_per_chunk));
  parallel_chunks(nodes, nodes_per_chunk, [&](std::size_t begin, std::size_t end) {
    NodeId* list = &grown_[begin];
    lists[begin / nodes_per_chunk] = {
        list, kernels_.pull(rows, static_cast<NodeId>(begin), static_cast<NodeId>(end), list)};
  });
  frontier_size_ = 0;
  for (const auto list : lists) {
    std::ranges::copy(list, &frontier_[frontier_size_]);
    frontier_size_ += list.size();
  }
  return parallel_sum(lists.size(), 1, [&](std::size_t chunk, std::size_t /*end*/) {
    return kernels_.commit(rows, lists[chunk], radius, weights, reach.nodes);
  });
}

}  // namespace topoforge
