#pragma once

#include <span>
#include <vector>

#include "topoforge/metrics.hpp"

namespace topoforge {

/// Of values from 0 up. Those that are `undefined` are left out.
Histogram histogram_of(std::span<const double> values);

double count_of(const Histogram& histogram);
double sum_of(const Histogram& histogram);

/// The least value that at least this share of the items do not exceed. Undefined without items.
double quantile(const Histogram& histogram, double share);

/// The largest gap between the two cumulative distributions. Undefined if either is empty.
double kolmogorov_smirnov_distance(const Histogram& first, const Histogram& second);

/// The largest gap between the two shares of any one value.
double largest_share_gap(const Histogram& first, const Histogram& second);

}  // namespace topoforge
