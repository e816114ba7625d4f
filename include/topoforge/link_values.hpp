#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "topoforge/types.hpp"

namespace topoforge {

/// The attributes of edges that a model learns.
inline constexpr std::array<std::string_view, 6> learned_link_attributes{
    "relationship", "latency_ms", "capacity_mbps", "weight", "bytes", "packets"};

/// A row of a table that holds a histogram for each of several conditions. Rows are in the order
/// of all their members.
struct ValueBin {
  enum Kind : Count {
    missing,
    number,
    /// The value of the opposite arc.
    same,
  };

  /// The condition. Each table says what it is.
  Count given;
  Count kind;
  /// One value that many share, or else a cell of a fixed grid.
  double low;
  double high;
  Count count;

  auto operator<=>(const ValueBin&) const = default;
};

using Histograms = std::vector<ValueBin>;

/// The links of one tier between two blocks. Tier 0 has the links without a value, and the others
/// are equal slices of the rest by rising value.
struct TierCount {
  /// 1 for links of two opposite arcs, of which that from source to target has the larger value.
  Count paired;
  BlockId source;
  BlockId target;
  Count tier;
  Count links;

  auto operator<=>(const TierCount&) const = default;
};

/// What a model keeps of one attribute of edges. docs/model.md describes each table.
struct LinkValues {
  std::string name;
  bool is_whole = false;
  /// Given 0, the values of single edges; given 1, the larger values of two opposite arcs.
  Histograms values;
  /// The smaller of two opposite arcs, given the larger's row in `values`.
  Histograms replies;
  /// Leaves out the pairs of blocks that have few links.
  std::vector<TierCount> tiers;
  /// The mean over a node's links, given the class of its degree.
  Histograms node_means;
  /// For each of the highest rows of `values`, from the top: the links of at least that value that
  /// form one component. Empty for attributes that have no backbone.
  std::vector<Count> backbone;
  /// Only for packets that come with bytes, which then have no other table: the bytes in a packet,
  /// given the grid cell of the edge's bytes.
  Histograms sizes;

  bool operator==(const LinkValues&) const = default;
};

}  // namespace topoforge
