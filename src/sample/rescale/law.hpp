#pragma once

#include "sample/rescale/network.hpp"

namespace topoforge {

/// How the figures of one connected network depend on its size. docs/sizes.md describes the law.
class ScalingLaw {
 public:
  /// The network's own figures stand in for those that the original's targets lack.
  ScalingLaw(const Network& network, const Targets& original);

  /// As far as the targets alone can tell.
  static bool may_be_flat(const Targets& original);

  /// 0 for a small world.
  [[nodiscard]] int dimension() const { return dimension_; }
  /// The mean hops that lengthening() is a factor on.
  [[nodiscard]] double own_hops() const { return hops_; }
  /// The mean hops of a flat network.
  [[nodiscard]] double flat_hops(NodeId nodes) const;
  /// The targets of a flat network, or of a small world near its own size.
  [[nodiscard]] Targets flat_targets(const Targets& original, NodeId nodes) const;
  /// The factor on the mean hops of any network, given its resized form.
  [[nodiscard]] double lengthening(const Network& resized) const;

 private:
  double nodes_;
  double hops_;
  double branching_;
  int dimension_ = 0;
};

/// Gives the targets of a rescaled model the original's clustering, and its mean hops so
/// lengthened.
void apply_law(Model& scaled, const Targets& original, double lengthening);

}  // namespace topoforge
