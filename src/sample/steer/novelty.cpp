// Steering leads a small or tightly constrained graph to the few shapes that fit best, and the best
// is the original. So the shapes around the steered graph are explored by swaps, the good ones
// first, and one of the best is drawn with equal chances.
//
// Swaps first keep the links between groups. If those leave too few shapes, swaps keep only the
// degrees. Any connected undirected graph with the same degrees can be reached so, by way of
// connected ones (Taylor 1981). If no swap leads to another shape, there is none.

#include "sample/steer/novelty.hpp"

#include <tsl/robin_set.h>

#include "graph/components.hpp"
#include "realise/connect.hpp"
#include "realise/shape.hpp"

namespace topoforge {
namespace {

/// Found by trial on the Topology Zoo and on dense host graphs.
struct NoveltyTuning {
  /// The shapes among which one is drawn. Samples of a graph that has more link ends at branching
  /// nodes end far apart by themselves, and so each so many ends beyond the first figure halve
  /// them.
  double finalists = 128;
  double few_ends = 20;
  double ends_per_halving = 10;
  /// The shapes that are explored beyond those.
  std::size_t spare_per_finalist = 3;
  std::size_t spare_shapes = 600;
  /// A large graph gets fewer of both, and fewer failures.
  std::size_t links_in_all_explored = 200'000;
  std::size_t links_in_all_failures = 1'000'000;
  /// The search gives up after so many swaps in a row have led to no new shape.
  std::size_t most_failures = 600;
  std::size_t least_failures = 4;
  std::size_t tries_per_swap = 200;
  std::size_t contestants = 24;
};
constexpr NoveltyTuning tuning;

/// Leaves and chains add little choice: all that matters is how many there are, and where.
Count branching_ends(const Links& links) {
  const std::vector<Count> degrees = count_degrees(links.list).out;
  Count ends = 0;
  for (const auto [source, target] : links.list.edges) {
    if (std::min(degrees[source], degrees[target]) == 1) continue;
    ends += (degrees[source] > 2 ? 1 : 0) + (degrees[target] > 2 ? 1 : 0);
  }
  return ends;
}

class ShapeSearch {
 public:
  ShapeSearch(const Links& start, std::uint64_t its_shape, const NoveltyOptions& options,
              Random& random)
      : links_(start),
        degrees_(count_degrees(start.list).out),
        options_(options),
        random_(random),
        seen_{its_shape},
        is_start_new_(its_shape != options.original) {
    links_.cell_of_end.clear();
    shapes_.push_back({start.list.edges, options.loss_of(start.list.edges)});
    if (options.original) seen_.insert(*options.original);
  }

  /// The shapes that were found, other than the original.
  [[nodiscard]] std::size_t size() const { return shapes_.size() - (is_start_new_ ? 0 : 1); }

  void forget_groups() {
    std::ranges::fill(links_.group_of, 0);
    keeps_groups_ = false;
  }

  void explore(std::size_t wanted) {
    const std::size_t patience = std::clamp(tuning.links_in_all_failures / links_.list.edges.size(),
                                            tuning.least_failures, tuning.most_failures);
    for (std::size_t failures = 0; size() < wanted && failures < patience; ++failures) {
      // Good shapes have good neighbours, but those are used up first.
      const std::size_t contestants = 8 * failures < patience ? tuning.contestants : 1;
      const Shape* parent = &shapes_[random_.below(shapes_.size())];
      for (std::size_t other = 1; other < contestants; ++other) {
        const Shape& rival = shapes_[random_.below(shapes_.size())];
        if (rival.loss < parent->loss) parent = &rival;
      }
      links_.list.edges = parent->links;
      if (!swap_once() || !is_connected() ||
          !seen_.insert(shape_of(links_, options_.directed)).second)
        continue;
      shapes_.push_back({links_.list.edges, options_.loss_of(links_.list.edges), keeps_groups_});
      failures = 0;
    }
  }

  NewGraph draw_among_best(std::size_t finalists) && {
    if (size() == 0) return {.novelty = Novelty::is_original};
    const auto candidates = std::span(shapes_).last(size());
    std::ranges::stable_sort(candidates, {}, &Shape::loss);
    Shape& drawn = candidates[random_.below(std::min(finalists, size()))];
    return {std::move(drawn.links), drawn.keeps_groups ? Novelty::is_new : Novelty::leaves_blocks};
  }

 private:
  struct Shape {
    Buffer<Edge> links;
    double loss;
    bool keeps_groups = true;
  };

  bool swap_once() {
    EdgeSwapper swapper = links_.swapper();
    // A swap of two links that both end in leaves changes no shape, or cuts those off.
    std::vector<End> inner_ends;
    for (End end = 0; end < swapper.end_count(); ++end) {
      if (std::min(degrees_[swapper.node_at(end)], degrees_[swapper.node_at(end ^ 1)]) > 1)
        inner_ends.push_back(end);
    }
    for (std::size_t tries = 0; tries < std::min(tuning.tries_per_swap, 8 * inner_ends.size());
         ++tries) {
      const End first = random_.pick(inner_ends);
      const End second = swapper.random_peer(first, random_);
      if (!swapper.allows(first, second)) continue;
      swapper.swap(first, second);
      return true;
    }
    return false;
  }

  [[nodiscard]] bool is_connected() const {
    if (links_.connectivity == Connectivity::strong)
      return is_strongly_connected(links_.directed_graph());
    return find_components(links_.list.node_count, links_.list.edges).count() == 1;
  }

  Links links_;
  std::vector<Count> degrees_;
  const NoveltyOptions& options_;
  Random& random_;
  /// The first is the start, even if that is the original.
  std::vector<Shape> shapes_;
  tsl::robin_set<std::uint64_t> seen_;
  bool is_start_new_;
  bool keeps_groups_ = true;
};

}  // namespace

NewGraph find_new_graph(const Links& steered, const NoveltyOptions& options, Random& random) {
  const std::uint64_t shape = shape_of(steered, options.directed);
  const double spare_ends = shape == options.original || options.is_rigid
                                ? 0
                                : std::max(branching_ends(steered) - tuning.few_ends, 0.0);
  const auto wanted =
      static_cast<std::size_t>(tuning.finalists / std::exp2(spare_ends / tuning.ends_per_halving));
  if (wanted <= 1) return {};
  const std::size_t explored = std::min(
      wanted + static_cast<std::size_t>(
                   options.effort *
                   static_cast<double>(tuning.spare_shapes + tuning.spare_per_finalist * wanted)),
      divide_up(tuning.links_in_all_explored, steered.list.edges.size()));
  const std::size_t finalists = std::min(wanted, explored);
  ShapeSearch search(steered, shape, options, random);
  search.explore(explored);
  if (search.size() < finalists) {
    search.forget_groups();
    search.explore(explored);
  }
  return std::move(search).draw_among_best(finalists);
}

}  // namespace topoforge
