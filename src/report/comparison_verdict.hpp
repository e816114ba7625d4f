#pragma once

#include <string>

#include "topoforge/compare.hpp"

namespace topoforge {

/// One sentence that names the ensemble's outliers, the largest misses first.
std::string verdict(const Ensemble& ensemble);

}  // namespace topoforge
