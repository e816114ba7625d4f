#pragma once

#include <functional>

#include "realise/links.hpp"
#include "topoforge/sample.hpp"

namespace topoforge {

struct NoveltyOptions {
  bool directed = false;
  /// Scales the shapes that are explored beyond those among which one is drawn.
  double effort = 1;
  /// The shape_of() the original, if it is known.
  std::optional<std::uint64_t> original;
  /// Whether the counts were seen to allow hardly any swap.
  bool is_rigid = false;
  /// How unlike the original a graph with these links is. It may put them into the steered graph,
  /// and is asked about other links only if a new graph is returned.
  std::function<double(std::span<const Edge>)> loss_of;
};

struct NewGraph {
  /// Empty if the graph is to stay as it is.
  Buffer<Edge> links;
  Novelty novelty = Novelty::is_new;
};

/// A connected graph with the degrees of a steered one that is not the original, and that other
/// samples are unlikely to be. Most graphs are so already, which takes O(n + m) to see.
NewGraph find_new_graph(const Links& steered, const NoveltyOptions& options, Random& random);

}  // namespace topoforge
