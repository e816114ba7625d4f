// Double edge swaps, and the repair of a random matching by them. Repair is a local search on the
// number of defects: it swaps a defect with a random edge unless that makes matters worse. Swaps
// that change nothing on balance move a defect about until it meets a free pair of nodes, and a
// rare step uphill leaves a local minimum. In a sparse graph nearly every first try succeeds.

#include "realise/edge_swaps.hpp"

#include <algorithm>
#include <array>

namespace topoforge {

EdgeSwapper::EdgeSwapper(EdgeList& graph, const SwapRules& rules)
    : graph_(graph), edges_(graph.edges), rules_(rules), present_(edges_.size(), graph.directed) {
  const auto list_ends = [&] {
    const std::size_t last_group =
        rules.end_group.empty()
            ? std::max(std::ranges::max(rules.source_group), std::ranges::max(rules.target_group))
            : std::ranges::max(rules.end_group);
    first_sibling_class_ = end_class(last_group + 1, two_way);
    const std::size_t classes =
        first_sibling_class_ + (rules.sibling_count > 0 ? last_group + 1 : 0);
    ends_by_class_ =
        group_by_key<End>(end_count(), classes, [&](std::size_t end, const auto& emit) {
          emit(class_of(static_cast<End>(end)), static_cast<End>(end));
        });
  };
  const auto fill_set = [&] {
    constexpr std::size_t lookahead = 24;
    for (Count index = 0; index < edges_.size(); ++index) {
      present_.prefetch(edges_[std::min(index + lookahead, edges_.size() - 1)]);
      const Edge edge = edges_[index];
      if (!present_.insert(edge) || edge.source == edge.target || descent(edge, index) > 0) {
        suspects_.push_back(index);
      }
    }
  };
  constexpr std::size_t least_for_threads = 1 << 10;
  if (edges_.size() < least_for_threads) {
    fill_set();
    list_ends();
  } else {
    parallel_for(2, [&](std::size_t task) { task == 0 ? fill_set() : list_ends(); });
  }
}

void EdgeSwapper::swap(End first, End second) {
  const Edge new_first = with_node(first, node_at(second));
  const Edge new_second = with_node(second, node_at(first));
  present_.erase(std::exchange(edges_[first / 2], new_first));
  present_.erase(std::exchange(edges_[second / 2], new_second));
  present_.insert(new_first);
  present_.insert(new_second);
}

void EdgeSwapper::restore(std::span<const Edge> earlier) {
  for (std::size_t index = 0; index < edges_.size(); ++index) {
    if (edges_[index] == earlier[index]) continue;
    present_.erase(std::exchange(edges_[index], earlier[index]));
    present_.insert(edges_[index]);
  }
}

bool EdgeSwapper::swap_unless_worse(End first, End second, Random& random) {
  const Edge new_first = with_node(first, node_at(second));
  const Edge new_second = with_node(second, node_at(first));
  const auto key_of = [&](Edge edge) { return canonical(edge, graph_.directed); };
  const Edge old_first = edges_[first / 2];
  const Edge old_second = edges_[second / 2];
  const int most_added = random.below(256 + 16 * edges_.size()) == 0 ? 1 : 0;
  std::int64_t change = (key_of(new_first) == key_of(new_second) ? 1 : 0) +
                        descent(new_first, first / 2) + descent(new_second, second / 2) -
                        descent(old_first, first / 2) - descent(old_second, second / 2);
  // The set is asked only while its answer can matter: each old edge takes one off at most.
  if (change - 2 > most_added) return false;
  for (const Edge edge : {new_first, new_second}) change += is_new(edge) ? 0 : 1;
  for (const Edge edge : {old_first, old_second}) {
    if (change > most_added && (edge.source == edge.target || present_.is_repeated(edge))) --change;
  }
  if (change > most_added) return false;
  swap(first, second);
  return true;
}

bool EdgeSwapper::is_defect(Count edge) const {
  return edges_[edge].source == edges_[edge].target || descent(edges_[edge], edge) > 0 ||
         present_.is_repeated(edges_[edge]);
}

void EdgeSwapper::try_to_repair(std::span<const Count> defects, double indirect_share,
                                Random& random, std::vector<Count>& left) {
  // An end keeps its class, so the swaps can be drawn ahead and their cache misses overlapped.
  std::array<End, repair_batch> firsts{};
  std::array<End, repair_batch> seconds{};
  for (const Count edge : defects) prefetch(2 * edge);
  for (std::size_t index = 0; index < defects.size(); ++index) {
    End& first = firsts[index] = 2 * defects[index] + random.below(2U);
    if (random.unit() >= indirect_share) continue;
    const auto nearby = ends_by_class_[end_class(group_of(first), random.pick(all_roles))];
    if (nearby.empty()) continue;
    first = random.pick(nearby);
    first ^= random.below(2U);
  }
  for (std::size_t index = 0; index < defects.size(); ++index) {
    prefetch(seconds[index] = random_peer(firsts[index], random));
  }
  for (std::size_t index = 0; index < defects.size(); ++index) {
    prefetch(firsts[index], seconds[index]);
  }

  for (std::size_t index = 0; index < defects.size(); ++index) {
    const Count edge = defects[index];
    if (!is_defect(edge)) continue;
    const End first = firsts[index];
    const End second = seconds[index];
    const bool changes_graph = first / 2 != second / 2 && node_at(first) != node_at(second) &&
                               node_at(first ^ 1) != node_at(second ^ 1);
    if (changes_graph && swap_unless_worse(first, second, random)) {
      for (const End end : {first, second}) {
        if (end / 2 != edge && is_defect(end / 2)) left.push_back(end / 2);
      }
      if (!is_defect(edge)) continue;
    }
    left.push_back(edge);
  }
}

std::vector<Count> EdgeSwapper::repair(Random& random, std::size_t attempts) {
  std::vector<Count> defects = std::exchange(suspects_, {});
  std::vector<Count> left;
  for (std::size_t done = 0, pass = 0; !defects.empty() && done < attempts; ++pass) {
    // A defect that lasts may be stuck until swaps of other edges open a way out.
    const double indirect_share = pass < 16 ? 0 : 0.5;
    for (std::size_t first = 0; first < defects.size(); first += repair_batch) {
      const std::size_t count = std::min(repair_batch, defects.size() - first);
      try_to_repair(std::span(defects).subspan(first, count), indirect_share, random, left);
    }
    done += defects.size();
    defects.swap(left);
    left.clear();
    // An edge that was moved while it was listed is now listed twice.
    if (pass % 8 == 7) {
      std::ranges::sort(defects);
      defects.erase(std::unique(defects.begin(), defects.end()), defects.end());
    }
  }
  std::erase_if(defects, [&](Count edge) { return !is_defect(edge); });
  return defects;
}

}  // namespace topoforge
