#pragma once

#include "base/groups.hpp"
#include "base/random.hpp"
#include "model/attributes/geography.hpp"
#include "topoforge/model.hpp"

namespace topoforge {

/// The places of some of a sample's nodes, each drawn from its area.
class Locations {
 public:
  /// Of the model's nodes with these numbers. The geography must outlive the locations.
  Locations(const Geography& geography, std::span<const NodeId> ids, Seed seed);

  [[nodiscard]] const Geography& geography() const { return geography_; }
  [[nodiscard]] const Places& places() const { return places_; }
  Place& operator[](NodeId node) { return places_.of_node[node]; }

  /// Another place in the node's area.
  [[nodiscard]] Place draw_place(NodeId node, Random& random) const;
  /// A node of the same area, perhaps the node itself.
  [[nodiscard]] NodeId draw_in_area(NodeId node, Random& random) const {
    return random.pick(by_area_[area_of_[node]]);
  }
  /// A node of the same area or one nearby.
  [[nodiscard]] NodeId draw_nearby(NodeId node, Random& random) const;

 private:
  const Geography& geography_;
  std::vector<Count> area_of_;
  Groups<NodeId> by_area_;
  Places places_;
};

}  // namespace topoforge
