#pragma once

#include <span>

#include "topoforge/metrics.hpp"

namespace topoforge {

/// The attribute that each group rests on. Coordinates give latencies too.
inline constexpr Names<FigureGroup, 4> attributes_of_groups{
    {{"latency_ms", FigureGroup::latency},
     {"capacity_mbps", FigureGroup::capacity},
     {"relationship", FigureGroup::policy},
     {"bytes", FigureGroup::traffic}}};

/// The rows of figure_table() that rest on attributes.
std::span<const Figure> attribute_figures();

}  // namespace topoforge
