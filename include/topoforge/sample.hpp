#pragma once

#include <map>
#include <memory>
#include <optional>

#include "topoforge/model.hpp"

namespace topoforge {

/// How far a steered sample is from its targets.
struct Misses {
  /// Signed shares of the targets, by the names of figure_table(). A figure without a target, or
  /// without a value, is left out.
  std::map<std::string_view, double> figures;

  void add(std::string_view name, double miss) {
    if (!std::isnan(miss)) figures[name] = miss;
  }
  /// 0 for a figure that is left out.
  [[nodiscard]] double of(std::string_view name) const {
    const auto found = figures.find(name);
    return found == figures.end() ? 0 : found->second;
  }
  /// The sum of their sizes.
  [[nodiscard]] double total() const {
    double sum = 0;
    for (const auto& [name, miss] : figures) sum += std::abs(miss);
    return sum;
  }
};

/// Whether a steered sample's largest component is a graph of its own.
enum class Novelty {
  is_new,
  leaves_blocks,  ///< It is new, but for that it had to give up the links between blocks.
  is_original,    ///< No other connected graph with its degrees was found.
};

enum class SampleMethod {
  faithful,       ///< As exact, and then steered to the model's targets.
  exact,          ///< Exact degrees, block counts and components.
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
  /// Gives samples the attributes that the model has. The edges do not depend on it.
  bool attributes = true;
  Progress progress;
};

struct Sample {
  EdgeList graph;
  Attributes node_attributes;
  Attributes edge_attributes;
  /// Of each node. Empty if the method has no regard for them.
  std::vector<BlockId> blocks;
  DroppedEdges dropped;
  /// How many Poisson draws were made.
  std::size_t draws = 1;
  /// Nodes that should have been merged into the largest component, and could not be.
  std::size_t unconnected_nodes = 0;
  /// Of a steered sample.
  std::optional<Misses> misses;
  Novelty novelty = Novelty::is_new;
};

class NodeWeights;
class ScalingLaw;
struct Draft;
struct Places;

/// Draws graphs from a valid model, which must outlive it. Threads may share one.
class Sampler {
 public:
  /// Throws a UsageError if a sample cannot fit in memory.
  Sampler(const Model& model, const SampleOptions& options);

  /// If the original was connected, a Poisson draw that cannot be connected is drawn again, up to
  /// a bound. If none can be, the first is returned, which the retries have not biased.
  [[nodiscard]] Sample draw(Seed seed, const Draft* draft = nullptr) const;

 private:
  [[nodiscard]] Sample draw_graph(Seed seed, Places& places, const Draft* draft) const;
  [[nodiscard]] Sample draw_once(Seed seed) const;
  [[nodiscard]] Sample draw_until_connected(Seed seed) const;

  const Model& model_;
  SampleOptions options_;
  std::shared_ptr<const NodeWeights> weights_;
  std::vector<BlockId> block_of_;
  Degrees node_weights_;
};

struct RescaleOptions {
  /// At least 2.
  NodeId nodes;
  /// 0 keeps the mean degree.
  std::size_t edges = 0;
  /// Of the faithful sample that the new model is made from. Without one the model gets no targets,
  /// which only that method needs.
  std::optional<double> effort = 1;
  Seed seed = 0;
};

struct Rescaled {
  Model model;
  /// Of a flat network, whose mean hops scale as this root of its size. 0 for a small world.
  int dimension = 0;
};

/// A model of the same kind of network at another size, as docs/sizes.md describes. Throws a
/// UsageError that names the nearest request that can be met, or the memory that this one needs.
Rescaled rescale(const Model& model, const RescaleOptions& options);

/// Draws graphs of another size from a valid model, which must outlive it. Near the model's size,
/// and where a flat network grows large, each faithful sample is resized from a sample of its own.
/// All others come from one rescaled model.
class RescaledSampler {
 public:
  /// What all samples are to have.
  struct Aim {
    /// As in Rescaled.
    int dimension = 0;
    std::size_t edges = 0;
    Targets targets;
  };

  /// The size is as in RescaleOptions, and is refused as by rescale().
  RescaledSampler(const Model& original, NodeId nodes, std::size_t edges,
                  const SampleOptions& options);

  [[nodiscard]] const Aim& aim() const { return aim_; }
  [[nodiscard]] Sample draw(Seed seed) const;

 private:
  const Model& original_;
  RescaleOptions size_;
  SampleOptions options_;
  Aim aim_;
  /// Either this, or the other two.
  std::shared_ptr<const ScalingLaw> law_;
  std::unique_ptr<const Model> model_;
  std::optional<Sampler> sampler_;
};

}  // namespace topoforge
