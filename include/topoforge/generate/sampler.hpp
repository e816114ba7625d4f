#pragma once

#include <optional>

#include "topoforge/base/named.hpp"
#include "topoforge/generate/node_weights.hpp"

namespace topoforge {

enum class SampleMethod {
  sbm,            ///< Poisson, with a block's nodes equally likely.
  dcbm,           ///< Poisson, with a block's nodes drawn by their degree.
  joint_degrees,  ///< Exact joint degrees, without regard to blocks.
};

inline constexpr Names<SampleMethod, 3> sample_method_names{{{"sbm", SampleMethod::sbm},
                                                             {"dcbm", SampleMethod::dcbm},
                                                             {"2k", SampleMethod::joint_degrees}}};

struct SampleOptions {
  SampleMethod method = SampleMethod::dcbm;
  /// Keeps the loops and repeated edges of a Poisson draw.
  bool multigraph = false;
  /// Merges the components of a Poisson draw.
  bool connect = true;
  std::size_t swaps_per_edge = 20;
};

struct Sample {
  EdgeList graph;
  DroppedEdges dropped;
  /// How many Poisson draws were made.
  std::size_t draws = 1;
  /// Nodes that should have been merged into the largest component, and could not be.
  std::size_t unconnected_nodes = 0;
};

/// Draws graphs from a valid model, which must outlive it. Threads may share one.
class Sampler {
 public:
  Sampler(const Model& model, const SampleOptions& options);

  /// If the original was connected, a Poisson draw that cannot be connected is drawn again, up to
  /// a bound. If none can be, the first is returned, which the retries have not biased.
  [[nodiscard]] Sample draw(Seed seed) const;

 private:
  [[nodiscard]] Sample draw_once(Seed seed) const;

  const Model& model_;
  SampleOptions options_;
  NodeWeights weights_;
  std::vector<BlockId> block_of_;
  Degrees node_weights_;
};

}  // namespace topoforge
