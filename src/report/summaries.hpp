#pragma once

#include <string>

#include "topoforge/model.hpp"
#include "topoforge/sample.hpp"

namespace topoforge {

/// One line on the blocks, their sizes and how well they fit.
std::string summarise_fit(const FittedModel& fitted);

/// One line that names the members of the model's file that were ignored.
std::string summarise_ignored(const Model& model);

/// One line on what a sample lost or missed, or nothing if there is nothing to tell.
std::string summarise_sample(const Sample& sample);

}  // namespace topoforge
