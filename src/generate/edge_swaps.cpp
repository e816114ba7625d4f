#include "topoforge/generate/edge_swaps.hpp"

#include <algorithm>
#include <array>

namespace topoforge {

EdgeSwapper::EdgeSwapper(EdgeList& graph, std::span<const Count> source_class,
                         std::span<const Count> target_class)
    : edges_(graph.edges),
      directed_(graph.directed),
      source_class_(source_class),
      target_class_(target_class),
      target_offset_(directed_ ? std::size_t{std::ranges::max(source_class)} + 1 : 0),
      ends_by_class_(
          group_by_key<End>(edges_.size(), target_offset_ + std::ranges::max(target_class) + 1,
                            [&](std::size_t index, const auto& emit) {
                              emit(source_class[edges_[index].source], static_cast<End>(2 * index));
                              emit(target_offset_ + target_class[edges_[index].target],
                                   static_cast<End>(2 * index + 1));
                            })),
      present_(edges_.size(), directed_) {
  constexpr std::size_t lookahead = 16;
  for (std::size_t index = 0; index < edges_.size(); ++index) {
    present_.prefetch(edges_[std::min(index + lookahead, edges_.size() - 1)]);
    present_.insert(edges_[index]);
  }
}

bool EdgeSwapper::try_swap(End first, End second) {
  const Edge new_first = with_node(first, node_at(second));
  const Edge new_second = with_node(second, node_at(first));
  if (is_flawed(new_first) || is_flawed(new_second)) return false;
  present_.erase(std::exchange(edges_[first / 2], new_first));
  present_.erase(std::exchange(edges_[second / 2], new_second));
  present_.insert(new_first);
  present_.insert(new_second);
  return true;
}

int EdgeSwapper::rotate(std::span<const End> ends) {
  int change = 0;
  for (const End end : ends) {
    present_.erase(edges_[end / 2]);
    change -= int{is_flawed(edges_[end / 2])};
  }
  for (std::size_t index = 1; index < ends.size(); ++index) {
    std::swap(node_at(ends[index - 1]), node_at(ends[index]));
  }
  for (const End end : ends) {
    change += int{is_flawed(edges_[end / 2])};
    present_.insert(edges_[end / 2]);
  }
  return change;
}

bool EdgeSwapper::is_flaw(Count edge) {
  present_.erase(edges_[edge]);
  const bool flawed = is_flawed(edges_[edge]);
  present_.insert(edges_[edge]);
  return flawed;
}

bool EdgeSwapper::make_simple(Random& random) {
  std::vector<Count> flaws;
  for (Count edge = 0; edge < edges_.size(); ++edge) {
    if (is_flaw(edge)) flaws.push_back(edge);
  }
  const std::size_t budget = 1'000'000 + 100 * edges_.size();
  for (std::size_t attempt = 0; !flaws.empty(); ++attempt) {
    if (attempt == budget) return false;
    const std::size_t place = random.below(flaws.size());
    const Count edge = flaws[place];
    if (!is_flaw(edge)) {
      flaws[place] = flaws.back();
      flaws.pop_back();
      continue;
    }
    // Some swaps are made elsewhere, or only move the flaw, since that can open a way out.
    const End first = attempt % 4 == 3 ? random.below(static_cast<End>(2 * edges_.size()))
                                       : 2 * edge + random.below(2U);
    const std::array ends{first, random.pick(class_of(first))};
    if (ends[0] / 2 == ends[1] / 2) continue;
    if (rotate(ends) > 0) {
      rotate(ends);
      continue;
    }
    for (const End end : ends) {
      if (end / 2 != edge && is_flaw(end / 2)) flaws.push_back(end / 2);
    }
  }
  return true;
}

void EdgeSwapper::randomise(std::size_t attempts, Random& random) {
  if (edges_.empty()) return;
  // An end keeps its class, so swaps can be drawn ahead. Each is a chain of cache misses, and
  // each loop below fetches one link of that chain for a whole batch.
  constexpr std::size_t batch = 64;
  std::array<End, batch> firsts{};
  std::array<const End*, batch> seconds{};
  for (std::size_t done = 0; done < attempts; done += batch) {
    for (End& first : firsts) {
      first = random.below(static_cast<End>(2 * edges_.size()));
      prefetch_line(&edges_[first / 2]);
    }
    for (std::size_t index = 0; index < batch; ++index) {
      const std::span<const End> peers = class_of(firsts[index]);
      seconds[index] = &peers[random.below(peers.size())];
      prefetch_line(seconds[index]);
    }
    for (const End* second : seconds) prefetch_line(&edges_[*second / 2]);
    for (std::size_t index = 0; index < batch; ++index) {
      const End first = firsts[index];
      const End second = *seconds[index];
      present_.prefetch(with_node(first, node_at(second)));
      present_.prefetch(with_node(second, node_at(first)));
      present_.prefetch(edges_[first / 2]);
      present_.prefetch(edges_[second / 2]);
    }
    for (std::size_t index = 0; index < batch; ++index) try_swap(firsts[index], *seconds[index]);

    // No swap of two ends can reverse a directed triangle, but a rotation of three can.
    if (!directed_) continue;
    const End first = random.below(static_cast<End>(2 * edges_.size()));
    const std::array ends{first, random.pick(class_of(first)), random.pick(class_of(first))};
    if (ends[0] == ends[1] || ends[1] == ends[2] || ends[0] == ends[2]) continue;
    if (rotate(ends) > 0) rotate(std::array{ends[2], ends[1], ends[0]});
  }
}

}  // namespace topoforge
