#pragma once

#include <string>
#include <vector>

#include "topoforge/shatter/shatter.hpp"

namespace topoforge {

/// Real graphs in the paper keep less than this share of their nodes at the shattering point.
inline constexpr double real_node_ratio = 0.37;
/// And random graphs 1 - 1/e.
inline constexpr double random_node_ratio = 0.632;
inline constexpr double usual_nodes_per_edge = 1.3;

/// One of the nine patterns of Appel et al., as a graph shows it.
struct Pattern {
  std::string name;
  /// The mean over the runs that have a peak. Undefined if none has.
  double value;
  /// The paper's expectation, with the margin that is allowed here.
  std::string expected;
  bool holds;
};

/// In the paper's order.
std::vector<Pattern> find_patterns(const ShatterResult& result);

/// A plain sentence on what kind of graph shatters as this one does.
std::string describe_resemblance(const ShatterResult& result);

}  // namespace topoforge
