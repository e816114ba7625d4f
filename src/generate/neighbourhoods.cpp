#include "topoforge/generate/neighbourhoods.hpp"

#include <array>

namespace topoforge {

Neighbourhoods::Neighbourhoods(EdgeSwapper& swapper)
    : swapper_(swapper),
      slots_(group_by_key<Slot>(swapper.end_count(), swapper.graph().node_count,
                                [&](std::size_t index, const auto& emit) {
                                  const auto end = static_cast<End>(index);
                                  emit(swapper.node_at(end), Slot{swapper.node_at(end ^ 1), end});
                                })),
      place_of_(swapper.end_count()),
      row_of_(slots_.size(), no_node),
      row_words_(divide_up(slots_.size(), 64)),
      stamps_(slots_.size(), 0) {
  constexpr std::size_t most_words_per_edge = 8;
  for (Count place = 0; place < place_of_.size(); ++place)
    place_of_[slots_.values[place].end] = place;
  Count hubs = 0;
  for (NodeId node = 0; node < slots_.size(); ++node) {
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
  const auto& edges = swapper_.graph().edges;
  for (const End end : {first, second}) flip_bits(edges[end / 2]);
  swapper_.swap(first, second);
  std::swap(place_of_[first], place_of_[second]);
  for (const End end : {first, second}) {
    flip_bits(edges[end / 2]);
    slots_.values[place_of_[end]] = {swapper_.node_at(end ^ 1), end};
    slots_.values[place_of_[end ^ 1]].neighbour = swapper_.node_at(end);
  }
}

bool Neighbourhoods::is_cut_off(NodeId node) const {
  constexpr std::size_t most_inner_nodes = 16;
  constexpr std::size_t most_ends = 128;
  std::array<NodeId, most_inner_nodes> inner{node};
  std::size_t inner_count = 1;
  std::size_t count = 1;
  std::size_t ends = 0;
  stamps_[node] = ++stamp_;
  for (std::size_t head = 0; head < inner_count; ++head) {
    if ((ends += degree(inner[head])) > most_ends) return false;
    for (const auto [neighbour, end] : slots_[inner[head]]) {
      if (std::exchange(stamps_[neighbour], stamp_) == stamp_) continue;
      ++count;
      if (degree(neighbour) == 1) continue;
      if (inner_count == most_inner_nodes || degree(neighbour) > most_ends) return false;
      inner[inner_count++] = neighbour;
    }
  }
  return count < slots_.size();
}

}  // namespace topoforge
