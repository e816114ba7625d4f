#pragma once

#include <tsl/robin_map.h>

#include "sample/steer/energy.hpp"

namespace topoforge {

/// Steers the number of twins, such as the access routers of one site that are all homed to the
/// same two core routers.
class TwinEnergy : public EnergyBase {
 public:
  explicit TwinEnergy(SteeringState& state);

  /// O(1).
  double evaluate(const Swap& swap, Evaluation& evaluation) const;
  void apply(const Swap& swap);
  void recount(SteeringState& state);
  void report(Misses& misses) const;
  void adapt(Feedback& feedback);
  void prefetch(NodeId node) const { prefetch_line(&hashes_[node]); }

 private:
  /// Calls `visit(node, hash)` with the new hash of each of the swap's nodes that can be a twin.
  template <class Visit>
  void for_each_change(const Swap& swap, const Visit& visit) const;
  [[nodiscard]] double twins() const {
    return static_cast<double>(counted_nodes_ - nodes_with_.size());
  }

  SteeringState& state_;
  SumId twins_;
  /// Of each node's neighbours, and 0 for a node that does not count.
  Buffer<std::uint64_t> hashes_;
  tsl::robin_map<std::uint64_t, Count> nodes_with_;
  std::size_t counted_nodes_ = 0;
};

}  // namespace topoforge
