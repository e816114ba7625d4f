#pragma once

#include <string>
#include <vector>

#include "report/record.hpp"
#include "topoforge/metrics.hpp"
#include "topoforge/shatter.hpp"

namespace topoforge {

Record metrics_record(const std::string& file, const GraphMetrics& metrics);

/// The mean and sd of each measure, over the runs that have a shattering point.
Record shatter_record(const std::string& file, const ShatterResult& result,
                      const std::optional<ShatterComparison>& comparison);

/// One record for each stage of each run.
std::vector<Record> curve_records(const std::string& file, const ShatterResult& result);

}  // namespace topoforge
