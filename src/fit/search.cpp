// The entry to fitting. Twins are contracted first, which shrinks a graph with many leaves and
// loses nothing. Independent searches then run in parallel, each from its own seed, and the best is
// kept.

#include "topoforge/fit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "fit/kernighan_lin.hpp"
#include "fit/multilevel.hpp"
#include "model/structure.hpp"
#include "topoforge/error.hpp"

namespace topoforge {
namespace {

void check_options(const EdgeList& graph, const SearchOptions& options) {
  if (options.blocks > graph.node_count) {
    throw UsageError(fmt::format("-k {} asks for more blocks than the graph's {}", *options.blocks,
                                 counted(graph.node_count, "node")));
  }
  if (options.method != SearchMethod::kernighan_lin) return;
  if (!options.blocks) throw UsageError("--search kl needs a number of blocks: give -k N");
  if (graph.node_count > most_kernighan_lin_nodes) {
    throw UsageError(fmt::format("--search kl takes at most {} nodes, and the graph has {}",
                                 most_kernighan_lin_nodes, graph.node_count));
  }
}

std::size_t default_restarts(const EdgeList& graph, const SearchOptions& options) {
  constexpr std::size_t as_in_the_paper = 10;
  if (options.method == SearchMethod::kernighan_lin) return as_in_the_paper;
  // With few blocks for the graph there are deep local optima, and small graphs can afford more.
  if (!options.blocks) return std::clamp<std::size_t>(4000 / graph.edges.size(), 1, 4);
  return std::clamp<std::size_t>(200'000 / graph.edges.size(), 1, as_in_the_paper);
}

/// Splits single nodes off their twins until there are enough supernodes to fill the wanted blocks.
/// Separating twins does not change the best likelihood, so it does not matter which.
void split_off_nodes(Partition& twins, BlockId least_groups) {
  std::vector<bool> has_member(twins.blocks);
  for (BlockId& group : twins.block_of) {
    if (twins.blocks >= least_groups) return;
    if (has_member[group]) {
      group = twins.blocks++;
    } else {
      has_member[group] = true;
    }
  }
}

Partition by_falling_mean_degree(const BlockState& state) {
  const BlockId blocks = state.partition.blocks;
  std::vector<BlockId> order = Partition::singletons(blocks).block_of;
  std::ranges::stable_sort(order, std::greater(),
                           [&](BlockId block) { return state.counts.totals(block).mean_degree(); });
  return state.partition.merged_by(Partition::from_order(order));
}

}  // namespace

Partition find_partition(const EdgeList& graph, const SearchOptions& options) {
  check_options(graph, options);
  if (options.blocks == 1U) return {std::vector<BlockId>(graph.node_count), 1};
  const Objective objective(options.blocks ? Criterion::likelihood : Criterion::description_length,
                            options.kind, graph.directed, graph.node_count, graph.edges.size());
  const bool is_multilevel = options.method == SearchMethod::multilevel;
  CoarseGraph supernodes = coarse_graph_of(graph, objective.has_degree_classes());
  Partition twins =
      is_multilevel ? group_twins(supernodes) : Partition::singletons(supernodes.size());
  split_off_nodes(twins, options.blocks.value_or(1));
  supernodes = contract(supernodes, twins);

  const std::size_t restarts =
      options.restarts > 0 ? options.restarts : default_restarts(graph, options);
  const Progress silent;
  ProgressCounter counter(restarts > 1 ? options.progress : silent, restarts);
  const auto search = [&](std::size_t restart) {
    const Seed seed = derive_seed(options.seed, restart);
    if (!is_multilevel) return kernighan_lin_search(supernodes, objective, *options.blocks, seed);
    return multilevel_search(
        supernodes, objective,
        {options.blocks, options.effort, seed, restarts > 1 ? silent : options.progress});
  };
  std::optional<BlockState> best;
  parallel_in_order(restarts, 4 * thread_count(), search, [&](std::size_t, BlockState&& state) {
    if (!best || state.counts.score() > best->counts.score()) best = std::move(state);
    counter.advance();
  });
  return twins.merged_by(by_falling_mean_degree(*best));
}

FittedModel fit_model(const LoadedGraph& loaded, const SearchOptions& options) {
  check_options(loaded.graph, options);
  return build_model(
      loaded, [&] { return find_partition(loaded.graph, options); }, options.kind);
}

}  // namespace topoforge
