#pragma once

#include <string>

#include "common/batch.hpp"
#include "topoforge/metrics.hpp"

namespace topoforge::app {

/// Drops the attributes that have a bad value, with a warning, for a job that can do without them.
void drop_faulty_attributes(LoadedGraph& loaded);

/// Compares the batch's inputs with an original: a directory as one ensemble, and any other input
/// as an ensemble of one. Returns the exit status.
int compare_ensembles(Batch& batch, const std::string& reference_path,
                      const std::string& report_path, const DistanceOptions& distances);

}  // namespace topoforge::app
