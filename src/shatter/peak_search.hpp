#pragma once

#include <cstddef>
#include <functional>
#include <map>

namespace topoforge {

/// The effective diameter by the number of edges inserted.
using DiameterCurve = std::map<std::size_t, double>;

/// Measures `diameter_at` for stages from 1 to `total_edges`, densely where it peaks.
///
/// The forward pass is Algorithm 1 of Appel et al., "ShatterPlots" (SDM 2009): it begins at
/// `first_stage`, halves the step when the diameter rises by a hop and doubles it when it falls by
/// one. Here the step is also held between two shares of the edges inserted so far, so that the
/// pass takes O(log m) stages and always ends, and a long level tail is only sampled at each
/// doubling. Then the search goes back if the peak may lie before the first stage, and bisects the
/// intervals that may hide it.
DiameterCurve search_peak(std::size_t total_edges, std::size_t first_stage,
                          const std::function<double(std::size_t)>& diameter_at);

/// The earliest of the highest stages.
DiameterCurve::const_iterator peak_of(const DiameterCurve& curve);

}  // namespace topoforge
