#pragma once

#include <span>
#include <string>

#include "graph/places.hpp"

namespace topoforge {

inline constexpr std::size_t most_drawn_nodes = 100'000;
inline constexpr std::size_t most_drawn_edges = 1'000'000;

struct DrawingOptions {
  /// In pixels.
  double width = 1000;
  double height = 750;
  /// Cuts the picture down to what it shows, so that the size is only an upper bound.
  bool is_cropped = false;
  /// Empty, or each node's block, which gives its colour.
  std::span<const BlockId> blocks;
  /// Null, or each node's name. All show on hovering, and some of those that have room are printed.
  const Labels* labels = nullptr;
  /// The places are taken from these.
  std::span<const Attribute> node_attributes;
  /// Further places that the picture must take in. Maps that are all given the places of all have
  /// one frame and scale.
  std::span<const Place> shared_frame;
};

/// Throws a DataError if a graph of this size is past the limits.
void check_drawable(std::size_t nodes, std::size_t edges);

/// An `<svg>` element that shows the graph at its places, or else by a layout. It has no ids or
/// style sheets, so a page may hold several. It takes about 100 bytes a node and 40 an edge.
/// Throws a DataError if the graph is past the limits, or a coordinate has a fault.
std::string draw_graph(const EdgeList& graph, const DrawingOptions& options);

}  // namespace topoforge
