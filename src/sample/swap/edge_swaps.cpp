#include "sample/swap/edge_swaps.hpp"

#include <algorithm>
#include <array>

namespace topoforge {

EdgeSwapper::EdgeSwapper(EdgeList& graph, const EndClasses& classes)
    : graph_(graph),
      edges_(graph.edges),
      classes_(classes),
      present_(edges_.size(), graph.directed) {
  const auto list_ends = [&] {
    const std::size_t top =
        std::max(std::ranges::max(classes.of_source), std::ranges::max(classes.of_target));
    ends_by_class_ =
        group_by_key<End>(end_count(), 3 * (top + 1), [&](std::size_t end, const auto& emit) {
          emit(class_of(static_cast<End>(end)), static_cast<End>(end));
        });
  };
  const auto fill_set = [&] {
    constexpr std::size_t lookahead = 24;
    for (Count index = 0; index < edges_.size(); ++index) {
      present_.prefetch(edges_[std::min(index + lookahead, edges_.size() - 1)]);
      if (!present_.insert(edges_[index]) || edges_[index].source == edges_[index].target)
        flaws_.push_back(index);
    }
  };
  parallel_for(2, [&](std::size_t task) { task == 0 ? fill_set() : list_ends(); });
}

void EdgeSwapper::swap(End first, End second) {
  const Edge new_first = with_node(first, node_at(second));
  const Edge new_second = with_node(second, node_at(first));
  present_.erase(std::exchange(edges_[first / 2], new_first));
  present_.erase(std::exchange(edges_[second / 2], new_second));
  present_.insert(new_first);
  present_.insert(new_second);
}

bool EdgeSwapper::swap_unless_worse(End first, End second, Random& random) {
  const std::array swapped{with_node(first, node_at(second)), with_node(second, node_at(first))};
  int change = 0;
  for (const End end : {first, second}) {
    present_.erase(edges_[end / 2]);
    change -= is_flawed(edges_[end / 2]) ? 1 : 0;
  }
  edges_[first / 2] = swapped[0];
  edges_[second / 2] = swapped[1];
  for (const Edge edge : swapped)
    change += !present_.insert(edge) || edge.source == edge.target ? 1 : 0;
  const int most_added = random.below(256 + 16 * edges_.size()) == 0 ? 1 : 0;
  if (change > most_added) swap(first, second);
  return change <= most_added;
}

bool EdgeSwapper::is_flaw(Count edge) const {
  return edges_[edge].source == edges_[edge].target || present_.is_repeated(edges_[edge]);
}

void EdgeSwapper::try_to_mend(std::span<const Count> flaws, double share_beside, Random& random,
                              std::vector<Count>& left) {
  // An end keeps its class, so the swaps can be drawn ahead and their cache misses overlapped.
  std::array<End, mending_batch> firsts{};
  std::array<End, mending_batch> seconds{};
  for (const Count edge : flaws) prefetch(2 * edge);
  for (std::size_t index = 0; index < flaws.size(); ++index) {
    End& first = firsts[index] = 2 * flaws[index] + random.below(2U);
    if (random.unit() >= share_beside) continue;
    const std::span<const End> beside = ends_by_class_[class_of(first) / 3 * 3 + random.below(3U)];
    if (!beside.empty()) first = random.pick(beside) ^ random.below(2U);
  }
  for (std::size_t index = 0; index < flaws.size(); ++index) {
    prefetch(seconds[index] = random_peer(firsts[index], random));
  }
  for (std::size_t index = 0; index < flaws.size(); ++index)
    prefetch(firsts[index], seconds[index]);

  for (std::size_t index = 0; index < flaws.size(); ++index) {
    const Count edge = flaws[index];
    if (!is_flaw(edge)) continue;
    const End first = firsts[index];
    const End second = seconds[index];
    if (first / 2 != second / 2 && swap_unless_worse(first, second, random)) {
      for (const End end : {first, second}) {
        if (end / 2 != edge && is_flaw(end / 2)) left.push_back(end / 2);
      }
    }
    if (is_flaw(edge)) left.push_back(edge);
  }
}

std::vector<Count> EdgeSwapper::make_simple(Random& random, Patience patience) {
  std::vector<Count> flaws = std::move(flaws_);
  const std::size_t reserve = 3'000'000 + 1000 * std::min<std::size_t>(flaws.size(), 30'000);
  const std::size_t budget =
      10 * edges_.size() + (patience == Patience::high ? reserve : reserve / 30);
  std::vector<Count> left;
  for (std::size_t attempts = 0, pass = 0; !flaws.empty() && attempts < budget; ++pass) {
    // A flaw that lasts may be stuck until swaps beside it open a way out.
    const double share_beside = pass < 16 ? 0 : 0.5;
    for (std::size_t first = 0; first < flaws.size(); first += mending_batch) {
      const std::size_t count = std::min(mending_batch, flaws.size() - first);
      try_to_mend(std::span(flaws).subspan(first, count), share_beside, random, left);
    }
    attempts += flaws.size();
    flaws.swap(left);
    left.clear();
  }
  std::erase_if(flaws, [&](Count edge) { return !is_flaw(edge); });
  return flaws;
}

}  // namespace topoforge
