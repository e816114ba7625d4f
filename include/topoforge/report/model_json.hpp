#pragma once

#include <string>

#include "topoforge/blockmodel/model.hpp"
#include "topoforge/io/input.hpp"

namespace topoforge {

/// The model file, with a line for each member. docs/formats.md describes it.
std::string format_model(const Model& model);

/// Reads and validates a model file. Throws a DataError that names the file and the cause.
Model read_model(Input& input);

}  // namespace topoforge
