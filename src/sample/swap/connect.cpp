#include "sample/swap/connect.hpp"

#include <algorithm>

#include "graph/components.hpp"
#include "graph/union_find.hpp"

namespace topoforge {
namespace {

/// Visits the indices below `count` from a random one on, by a random stride that reaches all.
template <class Visit>
void visit_scattered(std::size_t count, Random& random, const Visit& visit) {
  if (count == 0) return;
  std::size_t stride = 1 + random.below(std::min<std::size_t>(count, 64));
  while (std::gcd(stride, count) > 1) --stride;
  std::size_t index = random.below(count);
  for (std::size_t left = count; left > 0 && visit(index); --left) {
    index += stride;
    if (index >= count) index -= count;
  }
}

/// One spanning forest, and the swaps that it shows to be safe.
class Round {
 public:
  Round(EdgeSwapper& swapper, Random& random)
      : swapper_(swapper),
        random_(random),
        sets_(swapper.graph().node_count),
        is_spare_(swapper.graph().edges.size()),
        components_(swapper.graph().node_count) {
    visit_scattered(is_spare_.size(), random, [&](std::size_t index) {
      const auto [source, target] = swapper.graph().edges[index];
      const bool joins = sets_.join(source, target);
      is_spare_[index] = !joins;
      components_ -= joins ? 1 : 0;
      return true;
    });
  }

  [[nodiscard]] std::size_t components() const { return components_; }

  /// With a spare edge's ends on either side of it, another component's edge may be a bridge.
  void join_components(std::span<const End> ends) {
    spares_.clear();
    visit_scattered(ends.size(), random_, [&](std::size_t index) {
      if (is_spare_[ends[index] / 2]) spares_.push_back(ends[index]);
      return spares_.size() < 2 * components_;
    });
    visit_scattered(ends.size(), random_, [&](std::size_t index) {
      while (!spares_.empty() && !is_spare_[spares_.back() / 2]) spares_.pop_back();
      if (spares_.empty() || components_ == 1) return false;
      const End spare = spares_.back();
      const End other = ends[index];
      if (!sets_.join(swapper_.node_at(spare), swapper_.node_at(other))) return true;
      swapper_.swap(spare, other);
      is_spare_[spare / 2] = is_spare_[other / 2] = false;
      --components_;
      return true;
    });
  }

  /// Swaps some spare edges with random others, which moves cycles to other classes, and a few
  /// edges of any kind.
  void stir() {
    const auto try_swap = [&](End first) {
      const End second = swapper_.random_peer(first, random_);
      if (swapper_.allows(first, second)) swapper_.swap(first, second);
    };
    for (Count edge = 0; edge < is_spare_.size(); ++edge) {
      if (is_spare_[edge] && random_.below(2) == 1) try_swap(2 * edge + random_.below(2U));
    }
    for (int count = 0; count < 64; ++count) try_swap(random_.below(swapper_.end_count()));
  }

 private:
  EdgeSwapper& swapper_;
  Random& random_;
  UnionFind sets_;
  /// Whether an edge lies outside the forest, so that taking it away splits nothing.
  std::vector<bool> is_spare_;
  std::size_t components_;
  std::vector<End> spares_;
};

}  // namespace

bool connect_by_swaps(EdgeSwapper& swapper, Random& random, Patience patience) {
  const EdgeList& graph = swapper.graph();
  if (graph.edges.size() + 1 < graph.node_count) return false;
  if (find_components(graph.node_count, graph.edges).count() <= 1) return true;
  const std::size_t most_rounds =
      std::clamp<std::size_t>(100'000'000 / graph.edges.size(), 100, 20'000) /
      (patience == Patience::high ? 1 : 30);
  for (std::size_t number = 0; number < most_rounds; ++number) {
    Round round(swapper, random);
    const std::size_t before = round.components();
    visit_scattered(swapper.ends_by_class().size(), random, [&](std::size_t end_class) {
      round.join_components(swapper.ends_by_class()[end_class]);
      return round.components() > 1;
    });
    if (round.components() == 1) return true;
    if (round.components() == before) round.stir();
  }
  return false;
}

}  // namespace topoforge
