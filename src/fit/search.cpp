// The entry to fitting. Twins are contracted first, which shrinks a graph with many leaves and
// loses nothing. Independent searches then run in parallel, each from its own seed, and the best is
// kept.

#include "topoforge/fit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "fit/kernighan_lin.hpp"
#include "fit/multilevel.hpp"
#include "fit/nested/level_search.hpp"
#include "model/levels.hpp"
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

std::vector<BlockId> by_falling_mean_degree(const BlockCounts& counts) {
  std::vector<BlockId> order = Partition::singletons(counts.blocks()).block_of;
  std::ranges::stable_sort(order, std::greater(),
                           [&](BlockId block) { return counts.totals(block).mean_degree(); });
  return order;
}

struct Blocks {
  Partition partition;
  /// Empty unless the search was for a nested model's shortest description.
  Parents parents;
};

Blocks find_blocks(const EdgeList& graph, const SearchOptions& options) {
  if (options.blocks == 1U) return {{std::vector<BlockId>(graph.node_count), 1}};
  std::optional<Objective> upper;
  constexpr NodeId usual_blocks = 256;
  if (options.nested && !options.blocks)
    upper = Objective::upper_level(graph.directed, std::min(graph.node_count, usual_blocks),
                                   graph.edges.size());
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
    return multilevel_search(supernodes, objective,
                             {options.blocks, options.effort, seed,
                              restarts > 1 ? silent : options.progress, upper ? &*upper : nullptr});
  };
  std::optional<BlockState> best;
  parallel_in_order(restarts, 4 * thread_count(), search, [&](std::size_t, BlockState&& state) {
    if (!best || state.counts.score() > best->counts.score()) best = std::move(state);
    counter.advance();
  });
  const std::vector<BlockId> order = by_falling_mean_degree(best->counts);
  const Nesting* nesting = best->counts.nesting();
  return {twins.merged_by(best->partition.merged_by(Partition::from_order(order))),
          nesting != nullptr ? parents_of(nesting->parents(), order) : Parents()};
}

/// The multigraph with a node for each block.
CoarseGraph graph_of_blocks(const Model& model) {
  EdgeList edges{model.blocks(), model.directed};
  edges.edges.reserve(model.edges);
  for (const auto [source, target, count] : model.block_edges)
    edges.edges.insert(edges.edges.end(), count, {source, target});
  return contract(coarse_graph_of(edges, false), Partition::singletons(model.blocks()));
}

}  // namespace

Partition find_partition(const EdgeList& graph, const SearchOptions& options) {
  check_options(graph, options);
  return find_blocks(graph, options).partition;
}

FittedModel fit_model(const LoadedGraph& loaded, const SearchOptions& options) {
  check_options(loaded.graph, options);
  Blocks found;
  FittedModel fitted = build_model(
      loaded, [&] { return (found = find_blocks(loaded.graph, options)).partition; }, options.kind);
  if (options.nested)
    nest_model(fitted.model, options.blocks ? find_parents(fitted.model, options.seed)
                                            : std::move(found.parents));
  return fitted;
}

Parents find_parents(const Model& model, Seed seed) {
  const Objective upper = Objective::upper_level(model.directed, model.blocks(), model.edges);
  const std::size_t searches = std::clamp<std::size_t>(2000 / model.blocks(), 1, 16);
  Random random(seed);
  return parents_of(find_levels(upper, graph_of_blocks(model), searches, random),
                    Partition::singletons(model.blocks()).block_of);
}

}  // namespace topoforge
