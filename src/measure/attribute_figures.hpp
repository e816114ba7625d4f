#pragma once

#include <span>

#include "topoforge/metrics.hpp"

namespace topoforge {

/// The rows of figure_table() that rest on attributes.
std::span<const Figure> attribute_figures();

}  // namespace topoforge
