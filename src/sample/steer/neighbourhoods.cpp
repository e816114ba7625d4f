// Adjacency lists under swaps. Degrees never change, so each list keeps its place, and a swap
// overwrites four entries. The lists are unsorted. Common neighbours are found by looking the
// shorter list up in a hub's row of bits, or else in the cheapest of three ways: comparing all
// pairs in SIMD, marking the shorter list in a row of its own, or asking the swapper's hash set.

#include "sample/steer/neighbourhoods.hpp"

#include <array>

namespace topoforge {

Neighbourhoods::Neighbourhoods(EdgeSwapper& swapper)
    : swapper_(&swapper),
      place_of_(swapper.end_count()),
      row_of_(swapper.graph().node_count, no_node),
      row_words_(divide_up(row_of_.size(), 64)) {
  Groups<End> ends = group_by_key<End>(
      swapper.end_count(), row_of_.size(), [&](std::size_t end, const auto& emit) {
        emit(swapper.node_at(static_cast<End>(end)), static_cast<End>(end));
      });
  ends_ = std::move(ends.values);
  lists_ = {std::move(ends.starts), Buffer<NodeId>(ends_.size() + intersection_padding, no_node)};
  parallel_chunks(ends_.size(), 1 << 16, [&](std::size_t begin, std::size_t end) {
    for (auto place = static_cast<Count>(begin); place < end; ++place) {
      place_of_[ends_[place]] = place;
      lists_.values[place] = swapper.node_at(ends_[place] ^ 1);
    }
  });

  constexpr std::size_t most_words_per_edge = 8;
  Count hubs = 0;
  for (NodeId node = 0; node < lists_.size(); ++node) {
    if (most_words_per_edge * degree(node) >= row_words_) row_of_[node] = hubs++;
  }
  hub_rows_.assign(hubs * row_words_, 0);
  for (const Edge edge : swapper.graph().edges) flip_bits(edge);
}

void Neighbourhoods::flip_bits(Edge edge) {
  for (const auto [node, neighbour] : {edge, Edge{edge.target, edge.source}}) {
    if (row_of_[node] == no_node) continue;
    hub_rows_[row_of_[node] * row_words_ + neighbour / 64] ^= std::uint64_t{1} << neighbour % 64;
  }
}

void Neighbourhoods::swap(End first, End second) {
  const auto& edges = swapper_->graph().edges;
  for (const End end : {first, second}) flip_bits(edges[end / 2]);
  swapper_->swap(first, second);
  std::swap(place_of_[first], place_of_[second]);
  for (const End end : {first, second}) {
    flip_bits(edges[end / 2]);
    ends_[place_of_[end]] = end;
    lists_.values[place_of_[end]] = swapper_->node_at(end ^ 1);
    lists_.values[place_of_[end ^ 1]] = swapper_->node_at(end);
  }
}

std::span<const NodeId> Neighbourhoods::common(NodeId first, NodeId second, Room& room) const {
  if (degree(first) > degree(second)) std::swap(first, second);
  const std::span<const NodeId> fewer = lists_[first];
  const std::span<const NodeId> more = lists_[second];
  if (room.nodes.size() <= fewer.size()) room.nodes.resize(fewer.size() + 1);
  const auto those_of = [&](std::span<const NodeId> list, const auto& is_shared) {
    NodeId* found = room.nodes.data();
    for (const NodeId neighbour : list) {
      *found = neighbour;
      found += is_shared(neighbour);
    }
    return std::span(room.nodes.data(), found);
  };
  const auto in_row = [](const std::uint64_t* row) {
    return [row](NodeId node) { return row[node / 64] >> node % 64 & 1; };
  };
  if (row_of_[second] != no_node)
    return those_of(fewer, in_row(&hub_rows_[row_of_[second] * row_words_]));

  // In about nanoseconds.
  const std::size_t comparing = more.size() * (fewer.size() + 8) / 48;
  const std::size_t marking = more.size() * 3 / 4 + 2 * fewer.size();
  const std::size_t hashing = 40 + 14 * fewer.size();
  if (comparing <= std::min(marking, hashing))
    return {room.nodes.data(), intersect_(fewer, more, room.nodes.data())};
  if (hashing <= marking) {
    for (const NodeId neighbour : fewer) swapper_->prefetch_edge({neighbour, second});
    return those_of(fewer, [&](NodeId node) { return swapper_->has_edge({node, second}); });
  }
  room.row.resize(row_words_);
  for (const NodeId node : fewer) room.row[node / 64] |= std::uint64_t{1} << node % 64;
  const std::span<const NodeId> found = those_of(more, in_row(room.row.data()));
  for (const NodeId node : fewer) room.row[node / 64] = 0;
  return found;
}

bool Neighbourhoods::would_cut_off(const Swap& swap, NodeMarks& marks,
                                   std::vector<NodeId>& read_nodes) const {
  read_nodes.push_back(swap.first_partner);
  read_nodes.push_back(swap.second_partner);
  return would_be_in_small_piece(swap.first, swap, marks, read_nodes) ||
         would_be_in_small_piece(swap.second, swap, marks, read_nodes);
}

bool Neighbourhoods::would_be_in_small_piece(NodeId node, const Swap& swap, NodeMarks& marks,
                                             std::vector<NodeId>& read_nodes) const {
  constexpr std::size_t most_inner_nodes = 16;
  constexpr std::size_t most_ends = 128;
  std::array<NodeId, most_inner_nodes> inner{node};
  std::size_t inner_count = 1;
  std::size_t ends = degree(node);
  read_nodes.push_back(node);
  if (ends > most_ends) return false;
  marks.restart(most_ends);
  marks.insert(node);
  std::size_t count = 1;
  for (std::size_t head = 0; head < inner_count; ++head) {
    if (head > 0) read_nodes.push_back(inner[head]);
    for (const NodeId before : lists_[inner[head]]) {
      const NodeId neighbour = swap.neighbour_after(inner[head], before);
      if (!marks.insert(neighbour)) continue;
      ++count;
      if (degree(neighbour) == 1) continue;
      if ((ends += degree(neighbour)) > most_ends || inner_count == most_inner_nodes) return false;
      prefetch_line(lists_[inner[inner_count++] = neighbour].data());
    }
  }
  return count < lists_.size();
}

Graph Neighbourhoods::graph() const {
  Adjacency lists = lists_;
  lists.values.resize(ends_.size());
  return Graph(std::move(lists));
}

}  // namespace topoforge
