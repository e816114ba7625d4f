#pragma once

#include "sample/attributes/locations.hpp"
#include "sample/rescale/law.hpp"

namespace topoforge {

/// Whether a flat network that is cut or padded to the new size still covers its map evenly.
constexpr bool is_near_size(double own_nodes, double nodes) {
  return nodes >= std::min(0.9 * own_nodes, own_nodes - 1) &&
         nodes <= std::max(1.02 * own_nodes, own_nodes + 1);
}

/// What becomes of each component at some size. Large ones change their size, and small ones their
/// number.
struct Plan {
  struct Piece {
    NodeId nodes;
    std::size_t edges;
    Count copies;
  };

  Plan(std::span<const Network> components, NodeId old_nodes, NodeId nodes);

  std::vector<Piece> pieces;
  /// Outside the largest component.
  std::size_t other_edges = 0;
  bool keeps_mean_degree;
};

/// A sample at the original's size, which can be resized.
class Source {
 public:
  enum class Use {
    /// All samples will share its faults, so a small model gives the best of a few.
    for_a_model,
    /// It makes one sample.
    for_a_sample,
  };

  /// The model must outlive it. Throws a UsageError if the size is too small for the mean degree.
  Source(const Model& model, const RescaleOptions& options, Use use);

  [[nodiscard]] const EdgeList& graph() const { return sample_.graph; }
  [[nodiscard]] const Network& largest() const { return components_[0]; }
  [[nodiscard]] const Plan& plan() const { return plan_; }

  /// The largest component at its new size.
  [[nodiscard]] Network resize_largest(const ScalingLaw& law, Random& random) const;
  /// Adds the other components to that, and sets the edges that were asked for. Throws a UsageError
  /// if it cannot.
  void complete(Network& scaffold, bool is_flat, Random& random) const;

 private:
  [[nodiscard]] bool is_near() const { return is_near_size(model_.nodes, options_.nodes); }
  Sample draw(Use use);
  Network resize(const Network& network, const ScalingLaw& law, const Plan::Piece& piece,
                 const Locations* locations, Random& random) const;

  const Model& model_;
  RescaleOptions options_;
  /// Of the sample's nodes, if it is steered and has places.
  std::optional<Locations> locations_;
  Sample sample_;
  std::vector<Network> components_;
  Plan plan_;
};

}  // namespace topoforge
