#pragma once

#include <span>
#include <vector>

#include "report/draw/svg.hpp"
#include "topoforge/graph.hpp"

namespace topoforge {

/// Places discs of the given radii in a rectangle of that `size`, apart from each other, with
/// linked ones near. It takes O(discs^2) time, and so suits up to some hundreds of discs.
std::vector<Point> lay_out_discs(std::span<const double> radii, std::span<const CountedEdge> links,
                                 Point size);

}  // namespace topoforge
