#pragma once

#include <optional>

#include "topoforge/model.hpp"

namespace topoforge {

enum class SearchMethod { multilevel, kernighan_lin };

inline constexpr Names<SearchMethod, 2> search_method_names{
    {{"multilevel", SearchMethod::multilevel}, {"kl", SearchMethod::kernighan_lin}}};

struct SearchOptions {
  ModelKind kind = ModelKind::dcbm;
  /// With a number the likelihood is maximised, and without one the description length minimised.
  std::optional<BlockId> blocks;
  /// Peixoto's nested model. With a number of blocks, levels are found above those.
  bool nested = false;
  SearchMethod method = SearchMethod::multilevel;
  /// Independent searches, of which the best is kept. 0 chooses by the graph's size.
  std::size_t restarts = 0;
  /// Scales the work of each multilevel search.
  double effort = 1;
  Seed seed = 0;
  Progress progress;
};

/// The best partition found, with its blocks numbered by falling mean degree. The graph must have
/// edges. Throws a UsageError if it does not allow the options.
Partition find_partition(const EdgeList& graph, const SearchOptions& options);

/// build_model() of find_partition(), which is quicker than the two in turn and keeps any levels.
FittedModel fit_model(const LoadedGraph& loaded, const SearchOptions& options);

/// The levels above a model's blocks that give the shortest description found, for nest_model().
Parents find_parents(const Model& model, Seed seed);

}  // namespace topoforge
