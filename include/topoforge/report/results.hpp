#pragma once

#include <string>
#include <vector>

#include "topoforge/blockmodel/model.hpp"
#include "topoforge/generate/sampler.hpp"
#include "topoforge/measure/metrics.hpp"
#include "topoforge/report/record.hpp"
#include "topoforge/shatter/permutation_test.hpp"

namespace topoforge {

/// One line on the blocks, their sizes and how well they fit.
std::string summarise_fit(const FittedModel& fitted);

/// One line on what a sample lost or missed, or nothing if there is nothing to tell.
std::string summarise_sample(const Sample& sample);

Record metrics_record(const std::string& file, const GraphMetrics& metrics);

/// The mean and sd of each measure, over the runs that have a shattering point.
Record shatter_record(const std::string& file, const ShatterResult& result,
                      const std::optional<ShatterComparison>& comparison);

/// One record for each stage of each run.
std::vector<Record> curve_records(const std::string& file, const ShatterResult& result);

}  // namespace topoforge
