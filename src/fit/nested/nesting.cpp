// How the upper levels of a nested model bear on a search of the level below. A move there shifts
// edges between parents, at every level up to a common ancestor. The length of each such count is
// concave, so its tangent bounds it from above: with each edge priced by the sum of the slopes, a
// move gains at least what it seems to. A price is one more row for screening, and the levels need
// no updates until the prices are set anew.

#include "fit/nested/nesting.hpp"

#include <cmath>

#include "model/levels.hpp"

namespace topoforge {
namespace {

/// The counts of each level's parents.
std::vector<BlockCounts> count_levels(const Objective& upper, const CoarseGraph& blocks,
                                      const Parents& parents) {
  std::vector<BlockCounts> levels{BlockCounts(upper, blocks, partition_at(parents, 0))};
  for (std::size_t level = 1; level < parents.size(); ++level) {
    const CoarseGraph graph = as_single_nodes(levels.back().block_graph());
    levels.emplace_back(upper, graph, partition_at(parents, level));
  }
  return levels;
}

double score_of(std::span<const BlockCounts> levels, const Parents& parents) {
  double score = 0;
  for (std::size_t level = 0; level < levels.size(); ++level)
    score +=
        levels[level].score() - partition_length(parents[level].size(), levels[level].blocks());
  return score;
}

/// What a level and all above it charge for the edges of its blocks, and for their children.
struct Prices {
  /// By arc key and block.
  std::vector<float> of_edge;
  /// What each block saves by losing a child, beyond the price of the child's edges.
  std::vector<double> of_child;
};

/// The slope of log_multisets() in the edges: between those to its left and to its right.
double slope_at(std::uint64_t pairs, Count edges) {
  const auto cells = static_cast<double>(pairs);
  return std::log(edges == 0 ? cells : (cells + edges - 0.5) / (edges + 0.5));
}

/// What the edges of a block cost less with one child fewer. An only child takes its edges along.
double saving_of_child(const BlockCounts& level, BlockId block) {
  const Objective& upper = level.objective();
  const Count size = level.totals(block).nodes;
  double saving = 0;
  for (Count key = 0; key < level.blocks() * level.keys().directions(); ++key) {
    if (level.keys().neighbour(key) == block && level.keys().direction(key) == 1) continue;
    const auto [pairs, edges] = level.spread(key, block, size);
    if (edges == 0) continue;
    saving += upper.multisets(pairs, edges) -
              (size > 1 ? upper.multisets(level.spread(key, block, size - 1).pairs, edges)
                        : edges * slope_at(pairs, edges));
  }
  return saving;
}

Prices prices_of(const BlockCounts& level, std::size_t children, std::span<const BlockId> parent_of,
                 const Prices& above) {
  const ArcKeys keys = level.keys();
  const BlockId blocks = level.blocks();
  const std::size_t parents = above.of_child.size();
  Prices prices;
  for (Count key = 0; key < blocks * keys.directions(); ++key) {
    const float* inherited =
        &above.of_edge[keys.make(parent_of[keys.neighbour(key)], keys.direction(key)) * parents];
    for (BlockId block = 0; block < blocks; ++block) {
      const auto [pairs, edges] = level.spread(key, block, level.totals(block).nodes);
      prices.of_edge.push_back(static_cast<float>(slope_at(pairs, edges)) +
                               inherited[parent_of[block]]);
    }
  }
  prices.of_child.resize(blocks);
  for (BlockId block = 0; block < blocks && children > 1; ++block) {
    const Count size = level.totals(block).nodes;
    prices.of_child[block] =
        saving_of_child(level, block) + partition_length(children, blocks) +
        (size > 1 ? -partition_length(children - 1, blocks) - std::log(size)
                  : -partition_length(children - 1, blocks - 1) + above.of_child[parent_of[block]]);
  }
  return prices;
}

}  // namespace

CoarseGraph as_single_nodes(CoarseGraph blocks) {
  blocks.classes.clear();
  blocks.class_count = 1;
  for (Totals& totals : blocks.totals) {
    totals.nodes = 1;
    blocks.classes.append(std::array{KeyCount{0, 1}});
  }
  return blocks;
}

double score_of_levels(const Objective& upper, const CoarseGraph& blocks, const Parents& parents) {
  return score_of(count_levels(upper, blocks, parents), parents);
}

Nesting::Nesting(const Objective& upper, const BlockCounts& counts, Parents parents)
    : upper_(&upper),
      keys_(counts.keys()),
      width_(CountMatrix::padded(counts.blocks())),
      parents_(std::move(parents)),
      inner_prices_(width_) {
  const BlockId blocks = counts.blocks();
  const std::vector<BlockCounts> levels =
      count_levels(upper, as_single_nodes(counts.block_graph()), parents_);
  std::size_t nodes = 0;
  for (BlockId block = 0; block < blocks; ++block) nodes += counts.totals(block).nodes;
  score_ = score_of(levels, parents_) - partition_length(nodes, blocks);

  const std::vector<BlockId> top{0};
  Prices prices{std::vector<float>(keys_.directions()), {0}};
  for (std::size_t level = levels.size(); level-- > 0;) {
    prices = prices_of(levels[level], parents_[level].size(),
                       level + 1 < levels.size() ? parents_[level + 1] : top, prices);
  }

  const std::vector<BlockId>& parent_of = parents_.front();
  const std::size_t groups = levels.front().blocks();
  edge_prices_.assign(groups * keys_.directions() * width_, 0);
  for (std::size_t key = 0; key < groups * keys_.directions(); ++key) {
    for (BlockId block = 0; block < blocks; ++block)
      edge_prices_[key * width_ + block] = prices.of_edge[key * groups + parent_of[block]];
  }
  const double fewer_blocks =
      blocks > 1 ? partition_length(nodes, blocks) - partition_length(nodes, blocks - 1) : 0;
  for (BlockId block = 0; block < blocks; ++block) {
    inner_prices_[block] = edge_prices(keys_.make(block, 0))[block] * (keys_.directed() ? 1 : 0.5F);
    removal_gains_.push_back(prices.of_child[parent_of[block]] + fewer_blocks);
  }
}

double Nesting::price(const Mover& mover, BlockId block) const {
  double price = static_cast<double>(mover.inner) * inner_prices_[block];
  for (const auto [key, count] : mover.links)
    price += static_cast<double>(count) * edge_prices(key)[block];
  return price;
}

void nest(BlockCounts& counts, const Objective& upper, Parents parents) {
  counts.set_nesting(std::make_shared<Nesting>(upper, counts, std::move(parents)));
}

}  // namespace topoforge
