// The search for the upper levels of a nested model, by the same sweeps and merges as the lowest.
// What a level's blocks are worth shows only once there are levels above it. So the first levels
// are made by merging each to a fixed share of the one below, which gives too many blocks and
// levels. Each level is then searched at the prices of those above, and sheds what does not pay.

#include "fit/nested/level_search.hpp"

#include <algorithm>

#include "fit/moves/merges.hpp"
#include "fit/moves/splits.hpp"
#include "fit/moves/sweeps.hpp"
#include "model/levels.hpp"

namespace topoforge {
namespace {

constexpr double temperature = 0.5;
/// A level first has so many children to a block. Whole searches try from half to twice as many.
constexpr double usual_children = 3;
/// The least share of a level's blocks that a round of merges keeps, at first and when improving.
constexpr double first_kept = 0.6;
constexpr double later_kept = 0.85;
/// A gain takes time in the number of blocks, so a level starts with no more.
constexpr BlockId most_blocks = 1000;
constexpr std::size_t improvements = 12;

Parents merge_into_levels(const Objective& upper, CoarseGraph graph, double children,
                          Random& random) {
  Parents parents;
  do {
    const BlockId first = std::min(graph.size(), most_blocks);
    const auto wanted =
        static_cast<BlockId>(std::clamp<double>(graph.size() / children, 1, most_blocks / 2.0));
    BlockState state(upper, graph, grow_regions(graph, first, random));
    Sweeper sweeper(graph);
    while (state.counts.blocks() > wanted) {
      merge_blocks(state,
                   std::max(wanted, static_cast<BlockId>(first_kept * state.counts.blocks())),
                   false, random);
      sweeper.sweep(state, temperature, random);
    }
    parents.push_back(std::move(state.partition.block_of));
    graph = as_single_nodes(state.counts.block_graph());
  } while (graph.size() > 1);
  return parents;
}

/// Takes out the level above the blocks as long as that scores better.
void skip_levels(const Objective& upper, const CoarseGraph& blocks, Parents& parents) {
  for (double score = score_of_levels(upper, blocks, parents); parents.size() > 1;) {
    Parents fewer(parents.begin() + 1, parents.end());
    fewer.front() = partition_at(parents, 0).merged_by(partition_at(parents, 1)).block_of;
    const double before = std::exchange(score, score_of_levels(upper, blocks, fewer));
    if (score < before) return;
    parents = std::move(fewer);
  }
}

}  // namespace

Parents improve_levels(const Objective& upper, const CoarseGraph& blocks, Parents parents,
                       Random& random) {
  Parents improved;
  CoarseGraph graph = blocks;
  for (skip_levels(upper, graph, parents); parents.size() > 1; skip_levels(upper, graph, parents)) {
    BlockState state(upper, graph, partition_at(parents, 0));
    nest(state.counts, upper, {parents.begin() + 1, parents.end()});
    const auto fewest = static_cast<BlockId>(std::max(1.0, later_kept * state.counts.blocks() - 1));
    merge_blocks(state, fewest, true, random);
    Sweeper(graph).sweep(state, 0, random);
    improved.push_back(std::move(state.partition.block_of));
    if (state.counts.blocks() == 1) return improved;
    parents = state.counts.nesting()->parents();
    graph = as_single_nodes(state.counts.block_graph());
  }
  improved.push_back(std::move(parents.front()));
  return improved;
}

Parents first_levels(const Objective& upper, const CoarseGraph& blocks, Random& random) {
  return improve_levels(upper, blocks, merge_into_levels(upper, blocks, usual_children, random),
                        random);
}

Parents find_levels(const Objective& upper, const CoarseGraph& blocks, std::size_t searches,
                    Random& random) {
  const Seed seed = random();
  std::vector<std::pair<double, Parents>> found(searches);
  parallel_for(searches, [&](std::size_t search) {
    Random own(derive_seed(seed, search));
    const double children = usual_children * (search == 0 ? 1 : std::exp2(2 * own.unit() - 1));
    Parents parents = merge_into_levels(upper, blocks, children, own);
    for (std::size_t round = 0; round < improvements; ++round)
      parents = improve_levels(upper, blocks, std::move(parents), own);
    found[search] = {score_of_levels(upper, blocks, parents), parents};
  });
  return std::ranges::max(found).second;
}

}  // namespace topoforge
