#pragma once

#include <memory>
#include <optional>

#include "topoforge/model.hpp"

namespace topoforge {

/// How far a steered sample is from its targets, as signed shares of them. Undefined without one.
struct Misses {
  double assortativity = undefined;
  double clustering = undefined;
  double neighbour_degree = undefined;
  double knn = undefined;
  double coreness = undefined;
  double mean_path_length = undefined;
  double closeness = undefined;

  /// The sum of their sizes.
  [[nodiscard]] double total() const;
};

enum class SampleMethod {
  faithful,       ///< As exact, and then steered to the model's targets.
  exact,          ///< Exact degrees and block counts.
  sbm,            ///< Poisson, with a block's nodes equally likely.
  dcbm,           ///< Poisson, with a block's nodes drawn by their degree.
  joint_degrees,  ///< Exact joint degrees, without regard to blocks.
};

inline constexpr Names<SampleMethod, 5> sample_method_names{{{"faithful", SampleMethod::faithful},
                                                             {"exact", SampleMethod::exact},
                                                             {"sbm", SampleMethod::sbm},
                                                             {"dcbm", SampleMethod::dcbm},
                                                             {"2k", SampleMethod::joint_degrees}}};

constexpr bool is_poisson(SampleMethod method) {
  return method == SampleMethod::sbm || method == SampleMethod::dcbm;
}

struct SampleOptions {
  SampleMethod method = SampleMethod::faithful;
  /// Keeps the loops and repeated edges of a Poisson draw.
  bool multigraph = false;
  /// Merges the components of a Poisson or exact draw.
  bool connect = true;
  /// Scales the swaps that faithful and joint_degrees try.
  double effort = 1;
  Progress progress;
};

struct Sample {
  EdgeList graph;
  DroppedEdges dropped;
  /// How many Poisson draws were made.
  std::size_t draws = 1;
  /// Nodes that should have been merged into the largest component, and could not be.
  std::size_t unconnected_nodes = 0;
  /// Of a steered sample.
  std::optional<Misses> misses;
};

class NodeWeights;

/// Draws graphs from a valid model, which must outlive it. Threads may share one.
class Sampler {
 public:
  Sampler(const Model& model, const SampleOptions& options);

  /// If the original was connected, a Poisson draw that cannot be connected is drawn again, up to
  /// a bound. If none can be, the first is returned, which the retries have not biased.
  [[nodiscard]] Sample draw(Seed seed) const;

 private:
  [[nodiscard]] Sample draw_once(Seed seed) const;
  [[nodiscard]] Sample draw_until_connected(Seed seed) const;

  const Model& model_;
  SampleOptions options_;
  std::shared_ptr<const NodeWeights> weights_;
  std::vector<BlockId> block_of_;
  Degrees node_weights_;
};

/// A model of `nodes` nodes with the block shares, mean degree, shape of the degree distribution,
/// assortativity and clustering of the given one's simple graph. docs/methods.md says how hubs
/// scale. Throws a UsageError if there are too few nodes for the groups, or too many for the
/// limits.
Model rescale(const Model& model, NodeId nodes, Seed seed);

}  // namespace topoforge
