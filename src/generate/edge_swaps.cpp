#include "topoforge/generate/edge_swaps.hpp"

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

int EdgeSwapper::rotate(std::span<const End> ends) {
  int change = 0;
  for (const End end : ends) {
    present_.erase(edges_[end / 2]);
    change -= is_flawed(edges_[end / 2]) ? 1 : 0;
  }
  const NodeId first_node = node_at(ends.front());
  for (std::size_t index = 0; index < ends.size(); ++index) {
    const NodeId node = index + 1 < ends.size() ? node_at(ends[index + 1]) : first_node;
    const Edge edge = edges_[ends[index] / 2] = with_node(ends[index], node);
    change += !present_.insert(edge) || edge.source == edge.target ? 1 : 0;
  }
  return change;
}

bool EdgeSwapper::is_flaw(Count edge) {
  present_.erase(edges_[edge]);
  return !present_.insert(edges_[edge]) || edges_[edge].source == edges_[edge].target;
}

std::vector<Count> EdgeSwapper::make_simple(Random& random) {
  std::vector<Count> flaws = std::move(flaws_);
  const std::size_t budget =
      3'000'000 + 10 * edges_.size() + 1000 * std::min<std::size_t>(flaws.size(), 30'000);
  for (std::size_t attempt = 0; !flaws.empty() && attempt < budget; ++attempt) {
    const std::size_t place = random.below(flaws.size());
    const Count edge = flaws[place];
    if (!is_flaw(edge)) {
      flaws[place] = flaws.back();
      flaws.pop_back();
      continue;
    }
    // Some swaps are made beside the flaw, or only move it, since that can open a way out. Now
    // and then one may even add a flaw.
    End first = 2 * edge + random.below(2U);
    if (attempt % 2 == 1) {
      const std::span<const End> beside =
          ends_by_class_[class_of(first) / 3 * 3 + random.below(3U)];
      if (!beside.empty()) first = random.pick(beside) ^ random.below(2U);
    }
    const std::array ends{first, random_peer(first, random)};
    if (ends[0] / 2 == ends[1] / 2) continue;
    if (rotate(ends) > (random.below(256 + 16 * edges_.size()) == 0 ? 1 : 0)) {
      rotate(ends);
      continue;
    }
    for (const End end : ends) {
      if (end / 2 != edge && is_flaw(end / 2)) flaws.push_back(end / 2);
    }
  }
  std::erase_if(flaws, [&](Count edge) { return !is_flaw(edge); });
  return flaws;
}

}  // namespace topoforge
